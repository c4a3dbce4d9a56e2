/** The card of an ending: the answer, as large as the space allows, over the board. */

import { needStyles, needWords } from "../../../ui/assets.js";
import { characterNode } from "../../../ui/character.js";
import { confetti } from "../../../ui/confetti.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { rulerFor } from "../board/extent.js";
import { isCelebrated } from "../ending.js";
import { sheetOf } from "./sheet.js";

/** @import { Ending } from "../ending.js" */
/** @import { RowPages } from "../screen/row-pages.js" */
/** @import { Row } from "../outcomes.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @typedef {object} Answer
 * @property {Ending} ending
 * @property {readonly string[]} players Their ids, by lane.
 * @property {number} own The viewer's lane, or -1.
 * @property {string} label What the draw was for.
 * @property {string} [note]
 * @property {readonly { player: string, name: string, result: string }[]} [kept] Winners of the draw before,
 *   who stand while an absent one is replaced.
 */

needWords("ladder");
needStyles("games/ladder/ending/ending.css");

// Type sizes in rem.
const [SMALLEST, LARGEST_LIST, LARGEST_NAME] = [1.15, 3.4, 11];
const MAX_MEASURED = 60;

/**
 * @param {Scope} scope
 * @param {object} source `answer` and `ownRow` are read only while it is shown.
 * @param {() => boolean} source.isShown
 * @param {() => Answer} source.answer
 * @param {() => Row | undefined} source.ownRow
 * @param {RowPages} [source.pages]
 */
export function endingCard(scope, { isShown, answer, ownRow, pages }) {
  const box = h("div", { class: "ending-box", role: "group", "aria-label": t("ladder.answer") });
  const foot = h("div", { class: "ladder-part" });
  const node = h(
    "div",
    { class: "ladder-ending" },
    box,
    h("div", { class: `ending-foot ${pages ? "paged" : ""}` }, foot, pages?.controls),
  );
  scope.show(node, isShown);
  const shown = scope.child(isShown);

  const size = () => `${box.clientWidth} ${box.clientHeight}`;
  let fittedTo = "";
  /** Measuring collapses the list, which would take a reader back to its top. */
  let scrolledTo = 0;
  scope.listen(box, "scroll", () => (scrolledTo = box.scrollTop));

  function fit() {
    const sheet = box.firstElementChild;
    if (!(sheet instanceof HTMLElement)) return;
    const fits = () => sheet.offsetWidth <= box.clientWidth && sheet.offsetHeight <= box.clientHeight;
    pages?.join();
    sheet.classList.remove("tight");
    sheet.style.removeProperty("--teams");
    sheet.style.fontSize = `${SMALLEST}rem`;
    // Reading any size before this would lay a long list out one more time.
    measureRows(sheet);
    fittedTo = size();
    if (!box.clientHeight) return;
    // A row that is wider than the screen wraps, where it would otherwise make the type smaller.
    const isTight = sheet.classList.toggle("tight", sheet.offsetWidth > box.clientWidth);
    const isWhole = fits();
    const { kind } = answer().ending;
    pages?.split(sheet, fits);
    if (isWhole && !isTight) enlarge(sheet, fits, kind === "picked" ? LARGEST_NAME : LARGEST_LIST);
    if (isWhole && kind === "teams") evenOutTeams(sheet);
    box.tabIndex = isWhole || pages ? -1 : 0;
    if (scrolledTo) box.scrollTop = scrolledTo;
    // A guest wants to know who is with them. A list that scrolls opens there.
    const ownTeam = kind === "teams" && sheet.querySelector("[aria-current]")?.closest("section");
    if (ownTeam && !box.scrollTop) box.scrollTop = ownTeam.offsetTop - sheet.offsetTop;
  }

  shown.bind(
    () => [ownRow()?.result, answer()],
    ([result, current]) => {
      const lines = result === undefined ? [] : ownLines(current, result);
      foot.replaceChildren(...lines, ...(current.note ? [h("p", { class: "hint" }, current.note)] : []));
    },
  );
  shown.bind(answer, (current, before) => {
    node.dataset.kind = current.ending.kind;
    node.classList.toggle("entering", !before);
    const isFestive = node.classList.toggle("festive", isCelebrated(current.ending));
    box.replaceChildren(sheetOf(current));
    fit();
    if (!before && isFestive) node.append(confetti());
  });
  // Showing it again would otherwise start its animations again.
  scope.bind(isShown, (isUp) => isUp || node.classList.remove("entering"));
  // Fitting a long list is slow, so the resize that showing it causes does not do it again.
  scope.onResize(box, () => size() !== fittedTo && fit());
  return node;
}

/**
 * The viewer's own result. Where people draw each other, also who drew the viewer.
 * @param {Answer} answer
 * @param {string} result
 */
function ownLines({ ending: { pairs }, players, own }, result) {
  const [from, to] = [pairs.find(({ drew }) => drew === own), pairs.find(({ lane }) => lane === own)];
  if (!from || !to) return [ownLine(players[own], result)];
  /** @type {(lead: string, name: string) => HTMLElement} */
  const line = (lead, name) => h("p", {}, h("small", {}, lead), " ", h("strong", {}, name));
  const both = [line(t("ladder.you_drew"), to.result), line(t("ladder.drew_you"), from.name)];
  return [h("div", { class: "ending-both" }, ...both)];
}

/**
 * The viewer's own result.
 * @param {string} player
 * @param {string} result
 */
export function ownLine(player, result) {
  const words = [h("span", {}, t("ladder.yours")), " ", h("strong", {}, result)];
  return h("p", { class: "ladder-own" }, characterNode(player, "calm", 40), ...words);
}

/**
 * Tells the style sheet how wide the widest row is, so that columns are no narrower.
 * @param {HTMLElement} sheet
 */
function measureRows(sheet) {
  const rows = likeliestWidest([...sheet.querySelectorAll("li")]);
  for (const row of rows) row.classList.add("measured");
  sheet.classList.add("measuring");
  const em = Number.parseFloat(getComputedStyle(sheet).fontSize);
  const widest = Math.max(...rows.map((row) => row.offsetWidth));
  sheet.classList.remove("measuring");
  // Text does not scale quite evenly, so a little is added.
  sheet.style.setProperty("--row", `${widest / em + 0.3}em`);
}

/**
 * The rows of a long list that have the most text. Measuring text is much faster than laying every row out.
 * @param {HTMLElement[]} rows
 */
function likeliestWidest(rows) {
  if (rows.length <= MAX_MEASURED) return rows;
  const measure = rulerFor(getComputedStyle(document.body).fontFamily);
  // In an order every place takes the same width, so there the name alone counts.
  const textOf = (/** @type {Element} */ row) =>
    (row.querySelector(":scope > bdi:last-child") ?? row).textContent;
  const sized = rows.map((row) => ({ row, width: measure(textOf(row)) }));
  return sized
    .sort((one, other) => other.width - one.width)
    .slice(0, MAX_MEASURED)
    .map(({ row }) => row);
}

/**
 * Shares the teams evenly among the lines that they take, so that seven stand as four and three, not six and one.
 * @param {HTMLElement} sheet
 */
function evenOutTeams(sheet) {
  const tops = [...sheet.querySelectorAll("section")].map((team) => team.offsetTop);
  sheet.style.setProperty("--teams", String(Math.ceil(tops.length / new Set(tops).size)));
}

/**
 * Sets the largest type that fits.
 * @param {HTMLElement} sheet
 * @param {() => boolean} fits
 * @param {number} largest
 */
function enlarge(sheet, fits, largest) {
  let [size, spills] = [SMALLEST, largest];
  while (spills - size > 0.04) {
    const middle = (size + spills) / 2;
    sheet.style.fontSize = `${middle}rem`;
    if (fits()) size = middle;
    else spills = middle;
  }
  sheet.style.fontSize = `${size}rem`;
}
