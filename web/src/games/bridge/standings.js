/** What can be read off a bridge round: who is ahead, and how they got there. */

/** @import { BridgeRound, Racer, RoundSummary } from "sadari/protocol" */
/** @typedef {{ lane: number, racer: Racer, place: number }} Placing */

/** @param {Racer} racer */
export const isOut = ({ status }) => status === "crossed" || status === "quit";

/** Whether the last step of a racer's present attempt broke. @param {Racer} racer */
export const hasFallen = ({ trail, position }) => trail.length > position;

/** Whether a racer in survival has a life left. @param {Racer} racer */
export const isStillIn = ({ status }) => status === "walking" || status === "crossed";

/** Whether a racer in a relay has yet to walk. @param {Racer} racer */
export const awaitsFirstTurn = ({ status, attempt }) => status === "waiting" && attempt === 1;

/** Whether anyone has made a step. Until then all would be shown as first. @param {BridgeRound} round */
export const hasLeader = ({ racers }) => racers.some(({ best }) => best > 0);

/**
 * Whether a relay ended before the racer's first turn.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export const hadNoTurn = (round, racer) => round.status !== "running" && awaitsFirstTurn(racer);

/** @param {Racer} racer */
const crossingOrder = ({ status, rank }) => (status === "crossed" && rank) || Number.MAX_SAFE_INTEGER;

/** @type {(one: Racer, other: Racer) => number} */
const inRace = (one, other) =>
  crossingOrder(one) - crossingOrder(other) || other.best - one.best || one.attempt - other.attempt;

/** @type {(one: Racer, other: Racer) => number} */
const inSurvival = (one, other) => other.best - one.best || (other.lives ?? 0) - (one.lives ?? 0);

/** @param {BridgeRound} round */
const orderOf = ({ mode }) => (mode === "survival" ? inSurvival : inRace);

/**
 * The ranks that the round would give if it ended now. Ties go 1, 1, 3.
 * @param {BridgeRound} round
 * @returns {Placing[]}
 */
export function standingsOf(round) {
  return ranked(round, unranked(round));
}

/**
 * The standings as screens show them. The place 0 is no place: those without a turn so far have it and come
 * last, and everyone has it until someone has made a step or won.
 * @param {BridgeRound} round
 * @returns {Placing[]}
 */
export function shownStandings(round) {
  const rows = unranked(round);
  const played = rows.filter(({ racer }) => !awaitsFirstTurn(racer));
  const hasPlaces = hasLeader(round) || winnersOf(round).length > 0;
  const waiting = rows.filter(({ racer }) => awaitsFirstTurn(racer));
  return [...(hasPlaces ? ranked(round, played) : played), ...waiting];
}

/**
 * The first across, or those who lead and are still in when a survival has been played out.
 * A cancelled round has none.
 * @param {BridgeRound} round
 */
export function winnersOf(round) {
  if (round.status === "cancelled") return [];
  const leaders = standingsOf(round).filter(({ place }) => place === 1);
  if (round.mode !== "survival") return leaders.filter(({ racer }) => racer.status === "crossed");
  return round.end_reason === "complete" ? leaders.filter(({ racer }) => isStillIn(racer)) : [];
}

/** @param {BridgeRound} round */
const unranked = ({ racers }) => racers.map((racer, lane) => ({ lane, racer, place: 0 }));

/**
 * Sorts and numbers the rows in place.
 * @param {BridgeRound} round
 * @param {Placing[]} rows
 */
function ranked(round, rows) {
  const compare = orderOf(round);
  rows.sort((one, other) => compare(one.racer, other.racer));
  for (const [index, row] of rows.entries()) {
    const ahead = rows[index - 1];
    row.place = ahead && compare(ahead.racer, row.racer) === 0 ? ahead.place : index + 1;
  }
  return rows;
}

/**
 * One racer's place, without sorting the rest.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export function placeOf(round, racer) {
  const compare = orderOf(round);
  return round.racers.reduce((place, other) => place + Number(compare(other, racer) < 0), 1);
}

/**
 * This attempt as text: `O` or `X` on each chosen panel, the upper row first.
 * @param {Racer} racer
 */
export function mapOf({ trail, position }) {
  /** @param {string} side */
  const row = (side) =>
    [...trail].map((chosen, step) => (chosen !== side ? " " : step < position ? "O" : "X"));
  return ["U", "D"].map((side) => `[ ${row(side).join(" | ") || " "} ]`).join("\n");
}

/** As in History's totals, a cancelled round counts for nobody. @param {RoundSummary[]} rounds */
export function winsOf(rounds) {
  /** @type {Map<string, { player: string, name: string, wins: number }>} */
  const tally = new Map();
  for (const { winner, status } of rounds) {
    if (winner && status !== "cancelled")
      tally.set(winner.player, { ...winner, wins: (tally.get(winner.player)?.wins ?? 0) + 1 });
  }
  return [...tally.values()].sort((one, other) => other.wins - one.wins);
}
