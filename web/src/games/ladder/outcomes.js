/** What can be read off a ladder round's results. */

/** @import { LadderRound } from "sadari/protocol" */
/** @typedef {{ lane: number, name: string, result: string }} Row */
/** @typedef {"result" | "name" | "lane"} SortOrder */

// The Winners preset begins its prize with this in every language. Nothing else tells it when most people win.
const WIN_MARK = "🎉";
// Likewise One pays, which between two people is a tie.
export const PAYS_MARK = "☕";
const MAX_NAMED = 4;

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
 * Each distinct result, with its count if it occurs more than once.
 * @param {readonly string[]} results
 */
export const tallyWords = (results) =>
  [...tally(results)].map(([result, count]) => (count > 1 ? `${result} ×${count}` : result));

/** Whether the results are the places from 1 on. @param {{ results: readonly string[] }} round */
export const isOrder = ({ results }) => results.every((result, at) => result === `${at + 1}`);

/**
 * How someone takes being picked for a result. A host's own may be a treat or a chore, so it is taken calmly.
 * @param {string} prize
 * @returns {import("../../ui/character.js").Mood}
 */
export function moodOfPrize(prize) {
  if (prize.startsWith(WIN_MARK)) return "cheer";
  return prize.startsWith(PAYS_MARK) ? "scream" : "calm";
}

/**
 * The result that a draw is about: of two, the one that is marked as a win, or else the rarer.
 * Teams, an order and an unmarked tie have none.
 * @param {readonly string[]} results
 */
export function prizeOf(results) {
  const counts = tally(results);
  if (counts.size !== 2 || areNumberedInTurn(results)) return null;
  const [[first, firstCount], [second, secondCount]] = counts;
  /** @param {string} mark */
  const onlyWith = (mark) =>
    first.startsWith(mark) === second.startsWith(mark) ? null : first.startsWith(mark) ? first : second;
  if (firstCount === secondCount) return onlyWith(WIN_MARK) ?? onlyWith(PAYS_MARK);
  return onlyWith(WIN_MARK) ?? (firstCount < secondCount ? first : second);
}

/**
 * Whether there are two results, and nothing tells which of them the draw is about.
 * @param {readonly string[]} results
 */
export const isUndecided = (results) =>
  tally(results).size === 2 && prizeOf(results) === null && !areNumberedInTurn(results);

/**
 * A record does not name its preset, but two teams or places are numbered 1 and 2, and dealt in turn.
 * @param {readonly string[]} results
 */
const areNumberedInTurn = (results) =>
  results[0].replace("1", "2") === results[1] && results.every((result, at) => result === results[at % 2]);

/**
 * As many people from the start of a list as one line can name. "And 1 more" would save no room.
 * @template {{ name: string }} Named
 * @param {readonly Named[]} people
 * @param {number} [characters] What the line holds.
 */
export function firstFew(people, characters = 60) {
  let length = 0;
  const few = people.slice(0, MAX_NAMED).filter(({ name }, index) => {
    length += name.length;
    return index === 0 || length <= characters;
  });
  return people.length - few.length === 1 ? [...people] : few;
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
 * Sorts rows.
 * @param {readonly Row[]} rows
 * @param {SortOrder} order
 * @param {readonly string[]} ranked The results, in the order in which they are shown.
 * @param {string} language
 */
export function sorted(rows, order, ranked, language) {
  const byLane = [...rows].sort((one, other) => one.lane - other.lane);
  if (order === "lane") return byLane;
  if (order === "result")
    return byLane.sort((one, other) => ranked.indexOf(one.result) - ranked.indexOf(other.result));
  const { compare } = new Intl.Collator(language, { numeric: true });
  return byLane.sort((one, other) => compare(one.name, other.name));
}

/** @param {readonly Row[]} rows */
export const linesOf = (rows) => rows.map(({ name, result }) => `${name} : ${result}`).join("\n");
