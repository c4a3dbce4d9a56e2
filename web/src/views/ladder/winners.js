/** @import { LadderRound, LadderSetup } from "sadari/protocol" */

/**
 * The players who got the first result, if the set-up can be drawn again without them.
 * @param {LadderRound} round
 * @param {LadderSetup | null} setup
 */
export function winnersOf({ status, outcomes, results }, setup) {
  const winners = outcomes.filter(({ result }) => result === results[0]).map(({ player }) => player);
  const needed = { last: setup?.results.length ?? 0, numbers: 0, cycle: Infinity, none: Infinity };
  const stillFits = outcomes.length - winners.length >= Math.max(2, needed[setup?.fill ?? "none"]);
  return status === "finished" && stillFits ? winners : [];
}
