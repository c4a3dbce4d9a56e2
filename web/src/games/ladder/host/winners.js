/** Who has won, and what the host can do about them in the next draw. */

import { MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { playersNeeded } from "../state.js";
import { peopleIn, seatsOf } from "../views/people.js";

/** @import { LadderRound, LadderSetup, State } from "sadari/protocol" */

/**
 * The seats of those whom the round picked, and of the earlier winners who stand beside a redrawn one.
 * @param {State} state
 * @param {LadderRound} round
 */
function winnersOf({ players }, round) {
  if (round.status !== "finished") return [];
  const drawn = peopleIn(round).filter(({ id }) => round.picked?.includes(id));
  return seatsOf([...round.kept.map(({ player, name }) => ({ id: player, name })), ...drawn], players);
}

/**
 * Whom "Again without" would leave out: this round's winners, and the earlier ones that the room remembers
 * unless too few would be left. It is empty where that is not on offer, as when no repeats is on already.
 * @param {State} state
 * @param {LadderRound} round
 */
export function winnersToLeaveOut(state, round) {
  const { ladder, players, picked } = state;
  const latest = winnersOf(state, round);
  if (ladder?.fill !== "last" || ladder.no_repeats || latest.length === 0) return [];
  const all = players.filter((seat) => latest.includes(seat) || picked.includes(seat.id));
  const leavesEnough = (/** @type {typeof all} */ leftOut) =>
    players.filter((seat) => !seat.out && !leftOut.includes(seat)).length >= playersNeeded(ladder);
  return [all, latest].find(leavesEnough) ?? [];
}

/**
 * The winners whose one result could be drawn anew. For the only winner of an ordinary draw,
 * "Again without" does that.
 * @param {State} state
 * @param {LadderRound} round
 */
export function replaceable(state, round) {
  // The hub knows a round's players by their ids, so whoever has rejoined since is not among them.
  const ids = new Set([...round.players, ...round.kept.map(({ player }) => player)]);
  const winners = winnersOf(state, round).filter(({ id }) => ids.has(id));
  const passedOver = new Set([...winners.map(({ id }) => id), ...(round.no_repeats ? state.picked : [])]);
  const others = state.players.filter(({ id, out }) => ids.has(id) && !out && !passedOver.has(id));
  const isOffered = (round.picked?.length ?? 0) > 1 || round.no_repeats || round.replaces;
  return isOffered && others.length >= MIN_LADDER_PLAYERS ? winners : [];
}

/**
 * The fields of a `set_ladder` that turns no repeats on, and changes nothing else.
 * @param {LadderSetup} setup
 */
export function withNoRepeats({ auto_height, height, ...others }) {
  return { ...others, height: auto_height ? "auto" : height, no_repeats: true };
}
