/** @import { LadderSetup } from "sadari/protocol" */

/**
 * Each distinct result, and how often it would lie under the ladder if the draw began now.
 * @param {Pick<LadderSetup, "results" | "fill">} setup
 * @param {number} players
 * @returns {[result: string, times: number][]}
 */
export function tally({ results, fill }, players) {
  if (fill === "numbers") return [[`1 … ${Math.max(2, players)}`, 1]];
  const counts = new Map();
  const places = fill === "none" || results.length === 0 ? results.length : Math.max(players, results.length);
  for (let place = 0; place < places; place += 1) {
    const result = results[fill === "cycle" ? place % results.length : Math.min(place, results.length - 1)];
    counts.set(result, (counts.get(result) ?? 0) + 1);
  }
  return [...counts];
}
