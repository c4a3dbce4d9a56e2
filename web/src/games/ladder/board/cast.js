/** Who is on a ladder and what awaits them, by lane. */

import { characterOf } from "../../../ui/players.js";
import { Ladder } from "../ladder.js";
import { stakesOf } from "../stakes.js";
import { outcomesByLane } from "./timeline.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { Card } from "./bands.js" */
/** @import { Moment } from "./timeline.js" */
/** @typedef {ReturnType<typeof castOf>} Cast */

/**
 * `outcomes` runs ahead of the paths, so show one only once its lane has landed.
 * @param {LadderRound} round
 * @param {number} own The viewer's lane, or -1.
 * @param {ReadonlySet<number>} found The lanes that are reached by a climb.
 */
export const castOf = (round, own, found) => ({
  round,
  own,
  found,
  characters: round.players.map(characterOf),
  outcomes: outcomesByLane(round),
  stakes: stakesOf(round),
});

/**
 * All that may be shown of the cards at a moment, by column. Any other is simply covered.
 * @param {Cast} cast
 * @param {Moment} moment
 */
export function cardsOf({ outcomes, stakes }, { landed, runs, finalists }) {
  /** @type {Map<number, Omit<Card, "owner"> & { lane?: number }>} */
  const cards = new Map();
  const sought = runs.flatMap(({ lanes, climbs }) => (climbs ? lanes : []));
  outcomes.forEach((outcome, lane) => {
    if (!outcome) return;
    const { column, result } = outcome;
    if (landed.has(lane))
      cards.set(column, { state: stakes.decides(result) ? "prize" : "landed", result, lane });
    else if (sought.includes(lane)) cards.set(column, { state: "sought", result });
    else if (finalists.includes(lane)) cards.set(column, { state: "final" });
  });
  return cards;
}

/**
 * How a name is shown at a moment. One that a path is climbing to looks like any other.
 * @param {Cast} cast
 * @param {Moment} moment
 * @param {number} lane
 * @returns {"covered" | "running" | "landed" | "prize"}
 */
export function laneStateOf({ outcomes, stakes }, { landed, runs }, lane) {
  if (landed.has(lane)) return stakes.decides(outcomes[lane]?.result ?? "") ? "prize" : "landed";
  return runs.some(({ lanes, climbs }) => !climbs && lanes.includes(lane)) ? "running" : "covered";
}

/** @param {LadderRound} round */
export function ladderOf(round) {
  const ladder = new Ladder(round.ladder_key, round.names.length, round.height);
  for (const rung of round.extra_rungs) ladder.add(rung);
  return ladder;
}
