/** What can be read off a ladder round's results. */

/** @import { LadderRound } from "sadari/protocol" */
/** @typedef {{ lane: number, name: string, result: string }} Row */
/** @typedef {"result" | "name" | "lane"} SortOrder */

/**
 * How often each result occurs, in the order entered.
 * @param {readonly string[]} results
 */
export function tally(results) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const result of results) counts.set(result, (counts.get(result) ?? 0) + 1);
  return counts;
}

/**
 * The first of two kinds of result, if it is the rare one: the one that pays, or the few that win.
 * @param {readonly string[]} results
 */
export function prizeOf(results) {
  const counts = [...tally(results).values()];
  return counts.length === 2 && (counts[0] === 1 || counts[0] < counts[1]) ? results[0] : null;
}

/**
 * @param {LadderRound} round
 * @param {readonly string[]} names
 * @param {readonly number[]} lanes
 * @returns {Row[]}
 */
export function rowsOf({ outcomes, players }, names, lanes) {
  const results = new Map(outcomes.map(({ player, result }) => [player, result]));
  return lanes.map((lane) => ({ lane, name: names[lane], result: results.get(players[lane]) ?? "" }));
}

/**
 * Results keep the order in which they were entered, which puts 2 before 10, and the prize first.
 * @param {readonly Row[]} rows
 * @param {SortOrder} order
 * @param {readonly string[]} results
 * @param {string} language
 */
export function sorted(rows, order, results, language) {
  const byLane = [...rows].sort((one, other) => one.lane - other.lane);
  if (order === "lane") return byLane;
  if (order === "result")
    return byLane.sort((one, other) => results.indexOf(one.result) - results.indexOf(other.result));
  const { compare } = new Intl.Collator(language, { numeric: true });
  return byLane.sort((one, other) => compare(one.name, other.name));
}

/** @param {readonly Row[]} rows */
export const linesOf = (rows) => rows.map(({ name, result }) => `${name} : ${result}`).join("\n");
