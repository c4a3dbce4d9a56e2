/** What each kind of ending shows. Every size in it is in ems, so that one font size scales it all. */

import { characterNode } from "../../../ui/character.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { paintLane } from "../../../ui/players.js";
import { moodOfPrize } from "../outcomes.js";

/** @import { Group } from "../ending.js" */
/** @import { Answer } from "./card.js" */
/** @import { Row } from "../outcomes.js" */

// More winners than this stand beside their names, and not above them.
const MAX_PORTRAITS = 8;
// In a longer list the characters would be too small to tell apart.
const MAX_CHARACTERS = 60;
// A list gets a further column only if each would hold this many.
const ROWS_IN_COLUMN = 7;

/** @param {Answer} answer */
export function sheetOf(answer) {
  const { kind, groups, picked, rows } = answer.ending;
  const sheet = h(
    "div",
    { class: "ending-sheet" },
    answer.label && h("p", { class: "ending-label" }, answer.label),
  );
  if (kind === "picked") {
    const prizes = groups.filter((group) => picked.includes(group.rows[0]));
    sheet.classList.toggle("portraits", picked.length <= MAX_PORTRAITS);
    sheet.append(h("div", { class: "ending-prizes" }, ...prizes.map((group) => prize(answer, group))));
    sheet.classList.toggle("alone", picked.length === 1);
    if (answer.kept?.length) sheet.append(keptWinners(answer.kept));
  } else if (kind === "teams") {
    sheet.append(h("div", { class: "ending-teams" }, ...groups.map((group, at) => team(answer, group, at))));
  } else {
    sheet.style.setProperty("--columns", String(Math.ceil(rows.length / ROWS_IN_COLUMN)));
    sheet.append(answer.ending.pairs.length ? pairList(answer) : list(answer));
  }
  return sheet;
}

/**
 * @param {Answer} answer
 * @param {Group} group
 */
function prize(answer, { result, rows }) {
  const count = answer.ending.picked.length;
  const mood = moodOfPrize(result);
  const pixels = count <= 2 ? 360 : count <= MAX_PORTRAITS ? 220 : 72;
  const people = rows.map((row) =>
    person(answer, row, count <= MAX_CHARACTERS && characterNode(answer.players[row.lane], mood, pixels)),
  );
  return h("section", {}, h("h2", {}, result), h("ul", {}, ...people));
}

/** @param {NonNullable<Answer["kept"]>} kept */
function keptWinners(kept) {
  const people = kept.map(({ player, name, result }) =>
    h(
      "li",
      {},
      characterNode(player, moodOfPrize(result), 72),
      h("bdi", {}, name),
      " ",
      h("strong", {}, result),
    ),
  );
  return h("section", { class: "ending-kept" }, h("h2", {}, t("ladder.kept")), h("ul", {}, ...people));
}

/**
 * @param {Answer} answer
 * @param {Group} group
 * @param {number} index
 */
function team(answer, { result, rows }, index) {
  const people = rows.map((row) => person(answer, row, figure(answer, row)));
  return paintLane(h("section", {}, h("h2", {}, result), h("ul", {}, ...people)), index);
}

/** @param {Answer} answer */
function list(answer) {
  const { kind, rows, total } = answer.ending;
  const items = rows.map((row) => {
    const item = person(answer, row, figure(answer, row));
    const result = h("strong", {}, row.result);
    if (kind === "order") item.prepend(result, " ");
    else item.append(" ", result);
    return item;
  });
  const title = total
    ? t("ladder.total", { total })
    : t(kind === "order" ? "ladder.order" : "ladder.results");
  const node = h("ul", { class: "ending-rows" }, ...items);
  node.style.setProperty("--digits", String(String(rows.length).length));
  return h("section", {}, h("h2", {}, title), node);
}

/** @param {Answer} answer */
function pairList({ ending: { pairs }, players, own }) {
  /** @type {(lane: number, name: string, mood: "calm" | "cheer") => HTMLElement} */
  const side = (lane, name, mood) =>
    h(
      "span",
      {},
      pairs.length <= MAX_CHARACTERS && characterNode(players[lane], mood, 96),
      h("bdi", {}, name),
    );
  const items = pairs.map(({ lane, name, drew, result }) =>
    h(
      "li",
      { "aria-current": (lane === own || drew === own) && "true" },
      side(lane, name, "calm"),
      h("b", {}, " → "),
      side(drew, result, "cheer"),
    ),
  );
  // Those who were drawn appear one after another, along the chain.
  for (const [at, item] of items.entries()) item.style.setProperty("--turn", String(at / items.length));
  const node = h("ul", { class: "ending-rows ending-pairs" }, ...items);
  return h("section", {}, h("h2", {}, t("ladder.pairs")), node);
}

/**
 * @param {Answer} answer
 * @param {Row} row
 */
function figure({ ending: { kind, rows }, players }, { lane, result }) {
  const firstMood = kind === "bill" ? "scream" : kind === "order" ? "cheer" : "calm";
  const mood = result === rows[0].result ? firstMood : "calm";
  return rows.length <= MAX_CHARACTERS && characterNode(players[lane], mood, 96);
}

/**
 * @param {Answer} answer
 * @param {Row} row
 * @param {HTMLElement | false} character
 */
function person({ own }, { lane, name }, character) {
  return h("li", { "aria-current": lane === own && "true" }, character, h("bdi", {}, name));
}
