/** The names, results and rules that the next draw would have. It repeats what the hub does at a start. */

/** @import { LadderSetup, Player, State } from "sadari/protocol" */
/** @import { RuledDraw } from "../rules/odds.js" */

import { nameKey } from "../../../ui/players.js";
import { tallyFor } from "../lobby/tickets.js";
import { entrants } from "../state.js";
import { pickable } from "./rotation.js";

/**
 * Those in the next draw. Once all have had their turn, it starts over.
 * @param {Pick<State, "players" | "ladder" | "picked">} state
 */
export const nextSeats = (state) => entrants(pickable(state).length > 0 ? state : { ...state, picked: [] });

/**
 * @param {Pick<State, "players" | "ladder" | "picked">} state
 * @returns {RuledDraw}
 */
export function nextDrawTerms(state) {
  const { ladder } = state;
  if (!ladder) return { names: [], results: [] };
  const seats = nextSeats(state);
  const results = resultsFor(ladder, seats);
  return { names: seats.map(({ name }) => name), results, rules: rulesFor(ladder, seats, results) };
}

/**
 * @param {LadderSetup} setup
 * @param {Player[]} seats
 * @returns {string[]}
 */
export function resultsFor(setup, seats) {
  if (setup.fill_names) return seats.map(({ name }) => name);
  if (setup.fill === "numbers") return seats.map((_, place) => String(place + 1));
  return tallyFor(setup, seats.length).flatMap(([result, times]) => Array(times).fill(result));
}

/**
 * @param {LadderSetup} setup
 * @param {Player[]} seats
 * @param {string[]} results
 */
function rulesFor({ apart, never, fill_names }, seats, results) {
  const lanes = new Map(seats.map(({ id }, lane) => [id, lane]));
  const rules = fill_names ? seats.map((_, lane) => `never:${lane}:${lane}`) : [];
  for (const pair of apart.filter((players) => players.every((player) => lanes.has(player)))) {
    const [i, j] = pair.map((player) => Number(lanes.get(player))).sort((one, other) => one - other);
    rules.push(...(fill_names ? [`never:${i}:${j}`, `never:${j}:${i}`] : [`apart:${i}:${j}`]));
  }
  const keyOf = fill_names ? nameKey : String;
  const keys = results.map(keyOf);
  for (const [player, result] of never) {
    // One copy of a result stands for all, which is how `plainRules` counts them.
    const place = keys.indexOf(keyOf(result));
    if (lanes.has(player) && place >= 0) rules.push(`never:${lanes.get(player)}:${place}`);
  }
  return rules;
}
