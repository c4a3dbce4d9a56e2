/** The results that a set-up holds, as a row of tickets. */

/** @import { LadderSetup } from "sadari/protocol" */

import { MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { tally } from "../outcomes.js";

/** @typedef {[result: string, times: number][]} Tally */

/** @param {Tally} results */
export function tickets(results) {
  const amount = results.length > 60 ? "very-many" : results.length > 8 ? "many" : "";
  const items = results.map(([result, times]) =>
    h("li", {}, h("bdi", {}, result), times > 1 && h("small", {}, ` ×${times}`)),
  );
  return h("ul", { class: `tickets ${amount}`, "aria-label": t("lobby.results") }, ...items);
}

/**
 * Each distinct result, and how often it would lie under the ladder if the draw began now.
 * @param {Pick<LadderSetup, "results" | "fill" | "group_size">} setup
 * @param {number} players
 * @returns {Tally}
 */
export function tallyFor({ results: entered, fill, group_size }, players) {
  if (fill === "numbers") return [[`1 … ${Math.max(MIN_LADDER_PLAYERS, players)}`, 1]];
  const results = group_size ? groups(entered[0], group_size, players) : entered;
  const length = fill === "none" || results.length === 0 ? results.length : Math.max(players, results.length);
  const indexAt = (/** @type {number} */ place) =>
    fill === "cycle" ? place % results.length : Math.min(place, results.length - 1);
  return [...tally(Array.from({ length }, (_, place) => results[indexAt(place)]))];
}

/**
 * The names of the groups, by the hub's rule: as few as keep to the size, unless that leaves someone alone.
 * @param {string} pattern
 * @param {number} size
 * @param {number} players
 */
function groups(pattern, size, players) {
  const length = Math.max(2, Math.min(Math.ceil(players / size), Math.floor(players / 2)));
  return Array.from({ length }, (_, group) => pattern.replaceAll("{number}", String(group + 1)));
}
