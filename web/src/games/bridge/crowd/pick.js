/** The racer whom a spectator backs: who can be picked, how they did, and the memory of it across a reload. */

/** @import { BridgeRound, Racer } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */

import { readStored, writeStored } from "../../../ui/storage.js";
import { isOut, shownStandings, winnersOf } from "../standings.js";
import { laneOf } from "../state.js";

/**
 * The lane that the viewer backs, or -1.
 * @param {RoomContext} context
 * @param {BridgeRound} round
 */
export const backedLane = ({ state, crowd }, round) => laneOf(round, state.crowd ? crowd.pick : null);

/**
 * Whether a racer has anything left to play.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export const isPlaying = ({ mode }, racer) =>
  mode === "survival" ? racer.status === "walking" : !isOut(racer);

/**
 * How a pick did in an ended round. `place` is 0 where it would mislead: no turn, or first with no win.
 * @param {BridgeRound} round
 * @param {string | null} player
 */
export function outcomeOf(round, player) {
  const row = shownStandings(round).find(({ racer }) => racer.player === player);
  if (!row) return null;
  const hasWon = winnersOf(round).some(({ lane }) => lane === row.lane);
  return { lane: row.lane, hasWon, place: hasWon || row.place > 1 ? row.place : 0 };
}

/**
 * Only the latest pick is kept. A commitment belongs to one round of one room.
 * @param {BridgeRound} round
 * @param {string | null} player
 */
export function rememberPick({ commitment }, player) {
  writeStored("pick", player && { commitment, player });
}

/** @param {BridgeRound} round */
export function rememberedPick({ commitment, players }) {
  const kept = readStored("pick", { commitment: "", player: "" });
  return kept.commitment === commitment && players.includes(kept.player) ? kept.player : null;
}
