/** Lists that were drawn before, kept in this browser to be used again with one tap. */

import { keysOf, recentRooms, rosterOf } from "../../net/keys.js";
import { button, h } from "../dom.js";
import { t } from "../i18n.js";
import { readStored, writeStored } from "../storage.js";

const LISTS_KEPT = { rosters: 12, results: 4 };

/** @typedef {"rosters" | "results"} Kind */

/** @type {(kind: Kind) => string[][]} */
const stored = (kind) => readStored(kind, []);

/** @param {string[]} entries */
const signature = (entries) => [...entries].sort().join("\n");

/**
 * @param {Kind} kind
 * @param {string[]} list
 * @returns {string[][]} The remembered lists, but for this one in any order.
 */
function others(kind, list) {
  return stored(kind).filter((old) => signature(old) !== signature(list));
}

/**
 * @param {Kind} kind
 * @param {string[]} list
 */
export function rememberList(kind, list) {
  // A roster that has only grown replaces its earlier self, which would otherwise crowd out other classes.
  const names = new Set(list);
  const kept = others(kind, list).filter((old) => kind !== "rosters" || old.some((name) => !names.has(name)));
  writeStored(kind, [list, ...kept].slice(0, LISTS_KEPT[kind]));
}

/** @param {string[]} names Taken out of every remembered roster, as a host has hidden them. */
export function forgetNames(names) {
  const rosters = stored("rosters").map((roster) => roster.filter((name) => !names.includes(name)));
  writeStored(
    "rosters",
    rosters.filter((roster) => roster.length > 0),
  );
}

/**
 * A list's first entries, and how many more it has.
 * @param {string[]} list
 */
export function startOf(list) {
  const start = list.slice(0, 3).join(", ");
  return list.length > 3 ? `${start} +${list.length - 3}` : start;
}

/** The titles that hosts gave their rooms, by the signature of each room's roster. */
function rosterTitles() {
  const rooms = recentRooms().map((room) => ({ ...keysOf(room), roster: rosterOf(room) }));
  const named = rooms.filter(({ title, stockTitle }) => title && title !== stockTitle);
  return new Map(named.reverse().map(({ roster, title }) => [signature(roster), title]));
}

/**
 * @param {Kind} kind
 * @param {(list: string[]) => unknown} use
 * @param {string[]} [present] Not offered, since it is there already.
 */
export function rememberedLists(kind, use, present = []) {
  const titles = kind === "rosters" ? rosterTitles() : new Map();
  const rows = others(kind, present).map((list) => {
    const label = [titles.get(signature(list)), startOf(list)].filter(Boolean).join(": ");
    const forget = button(
      "✕",
      () => {
        writeStored(kind, others(kind, list));
        row.remove();
        lists.hidden = !lists.querySelector("li");
      },
      "small quiet",
    );
    forget.ariaLabel = t("remembered.forget", { list: label });
    const row = h(
      "li",
      {},
      button(label, () => use(list), "small"),
      forget,
    );
    return row;
  });
  const heading = h("p", { class: "hint" }, t("remembered"));
  const lists = h(
    "div",
    { class: "remembered", hidden: !rows.length },
    heading,
    h("ul", { class: "row" }, ...rows),
  );
  // A caller that shows this node does not show a heading with nothing under it.
  return h("div", { class: "slot" }, lists);
}
