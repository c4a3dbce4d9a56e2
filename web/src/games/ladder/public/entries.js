/** A public draw's list: who is on it, what each got, and finding a name. */

import { nameKey } from "../../../ui/players.js";
import { endingOf } from "../ending.js";
import { drawsNames } from "../rules/odds.js";

/** @import { LadderRound, RoundSummary } from "sadari/protocol" */
/** @typedef {{ lane: number, name: string, result?: string }} Entry */

/**
 * In the list's order until the draw, and then by result, which ranks an order.
 * @param {LadderRound} round
 * @param {readonly string[]} names As shown: renamed and masked.
 * @returns {Entry[]}
 */
export function entriesOf(round, names) {
  if (round.status !== "finished") return names.map((name, lane) => ({ lane, name }));
  const { rows } = endingOf(round, names);
  if (!drawsNames(round)) return rows;
  return rows.map((row) => ({ ...row, result: names[round.results.indexOf(row.result)] }));
}

/**
 * Those whose name holds what was typed, an exact match first.
 * @param {readonly Entry[]} entries
 * @param {string} typed
 */
export function matching(entries, typed) {
  const key = searchKey(typed);
  const found = entries.filter(({ name }) => searchKey(name).includes(key));
  const exact = found.filter(({ name }) => searchKey(name) === key);
  return [...new Set([...exact, ...found])];
}

/** Syllables are taken apart, so that a name is found while its last one is half typed. @param {string} text */
const searchKey = (text) => nameKey(text).normalize("NFD").replaceAll(" ", "");

/**
 * The room's rounds before this one, by how they ended.
 * @param {readonly RoundSummary[]} rounds
 * @param {number} number
 */
export function roundsBefore(rounds, number) {
  const earlier = rounds.filter((round) => round.number < number).sort((a, b) => a.number - b.number);
  const cancelled = earlier.filter(({ status }) => status === "cancelled");
  return { cancelled, finished: earlier.length - cancelled.length };
}
