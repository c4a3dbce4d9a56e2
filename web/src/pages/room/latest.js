/** What a room last played: its round, or a result that needed none. */

/** @import { State } from "sadari/protocol" */

import { games } from "../../games/registry.js";

/**
 * A game's result without a round, unless a round has begun since.
 * @param {State} state
 */
export const instantResultOf = (state) =>
  Object.values(games)
    .map(({ instantResult }) => instantResult)
    .find((result) => (result?.at(state) ?? -1) >= (state.round?.started_at ?? 0));

/**
 * When the latest of them ended, if it has.
 * @param {State} state
 */
export const latestEnd = (state) => instantResultOf(state)?.at(state) ?? state.round?.ended_at;

/**
 * Whether the latest of them, once ended, comes before the name field for someone who missed it.
 * @param {State} state
 */
export const isShownToLatecomers = (state) =>
  Boolean(instantResultOf(state) || (state.round && games[state.round.game].replaysForLatecomers));

/**
 * What tells the room's round from any other. A round's number can be issued again after a restore.
 * Its commitment cannot, and a public draw, which has none, is the same draw for as long as its fingerprint is.
 * @param {State} state
 */
export const roundKey = ({ round }) => round?.commitment || round?.fingerprint || "";

/**
 * What tells the latest round or result from any other, or nothing before the first.
 * @param {State} state
 */
export function latestKey(state) {
  const result = instantResultOf(state);
  return result ? `at ${result.at(state)}` : roundKey(state);
}
