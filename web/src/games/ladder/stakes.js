/** What a round's results mean to the people who get them. */

import { areNumberedTeams, formOf } from "./ending.js";
import { moodOfPrize } from "./outcomes.js";

/** @import { Terms } from "./ending.js" */
/** @import { Mood } from "../../ui/character.js" */

/**
 * @typedef {object} Stakes
 * @property {string | undefined} headline The result whose owners answer the draw's question, if there is one.
 * @property {(result: string) => boolean} decides Whether a result is what the draw is about.
 * @property {(result: string) => Mood} moodOf How a runner takes a result.
 */

/**
 * Nobody cheers or screams at a result that the host wrote, since it may be a treat or a chore.
 * @param {Terms} round
 * @returns {Stakes}
 */
export function stakesOf(round) {
  const { kind, prizes } = formOf(round);
  // A bill's shares are listed from the largest down.
  const deciding = new Set(kind === "bill" ? round.results.slice(0, 1) : prizes);
  const [headline] = deciding;
  const isHarmless =
    kind === "order" || round.fill === "names" || (kind === "teams" && areNumberedTeams(round.results));
  const isSpared = prizes.length > 0 && prizes.every((prize) => moodOfPrize(prize) === "scream");
  return {
    headline,
    decides: (result) => deciding.has(result),
    moodOf(result) {
      if (deciding.has(result)) return kind === "bill" ? "scream" : moodOfPrize(result);
      return isHarmless || isSpared ? "cheer" : "calm";
    },
  };
}
