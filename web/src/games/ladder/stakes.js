/** What a round's results mean to the people who get them. */

import { formOf } from "./ending.js";
import { PAYS_MARK, WIN_MARK } from "./outcomes.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { Mood } from "../../ui/character.js" */

/**
 * @typedef {object} Stakes
 * @property {(result: string) => boolean} decides Whether a result is what the draw is about.
 * @property {(result: string) => Mood} moodOf How a runner takes a result.
 */

/**
 * @param {LadderRound} round
 * @returns {Stakes}
 */
export function stakesOf(round) {
  const { kind, prizes } = formOf(round);
  // A bill's shares are listed from the largest down.
  const deciding = new Set(kind === "bill" ? round.results.slice(0, 1) : prizes);
  const isWin = prizes.some((prize) => prize.startsWith(WIN_MARK));
  const isCost = prizes.some((prize) => prize.startsWith(PAYS_MARK));
  // A host's own prize may be a treat or a chore, so it gets a look of surprise.
  /** @type {Mood[]} */
  const [chosen, spared] = isWin
    ? ["cheer", "calm"]
    : ["scream", isCost || !deciding.size ? "cheer" : "calm"];
  return {
    decides: (result) => deciding.has(result),
    moodOf: (result) => (deciding.has(result) ? chosen : spared),
  };
}
