import { h, keyedList, setText } from "../../lib/dom.js";
import { language, t } from "../../lib/i18n.js";
import { paintLane } from "../../lib/players.js";
import { linesOf, prizeOf, sorted } from "./outcomes.js";

/** @import { Row, SortOrder } from "./outcomes.js" */
/** @import { Stage } from "./stage.js" */

const LAG_MS = 120;

/**
 * The outcomes that have arrived on the stage, as a list.
 * @param {Stage} stage
 */
export function resultsList(stage) {
  const { results } = stage.subject.round;
  const prize = prizeOf(results);
  const order = h(
    "select",
    { "aria-label": t("ladder.sort"), onchange: update },
    h("option", { value: "result" }, t("ladder.by_result")),
    h("option", { value: "name" }, t("ladder.by_name")),
    h("option", { value: "lane" }, t("ladder.by_lane")),
  );
  const rows = () => sorted(stage.rows, /** @type {SortOrder} */ (order.value), results, language());
  let isDue = false;
  const count = h("span", { class: "hint" });
  const list = h("ul", { class: "ladder-list" });
  const showRows = keyedList(list, (/** @type {Row} */ { lane }) => String(lane), buildRow);
  /** @param {readonly string[]} texts */
  const ems = (texts) => Math.min(12, Math.max(...texts.map((text) => text.length)));
  const sizes = { count: results.length, name: ems(stage.subject.names), result: ems(results) };
  for (const [name, size] of Object.entries(sizes)) list.style.setProperty(`--${name}`, String(size));

  /** @param {Row} first */
  function buildRow({ lane }) {
    const [name, result] = [h("span"), h("strong")];
    const node = paintLane(h("li", { onclick: () => stage.board.spotlight(lane) }, name, " ", result), lane);
    /** @param {Row} row */
    const update = (row) => {
      setText(name, lane === stage.subject.own ? `${row.name} (${t("player.you")})` : row.name);
      setText(result, row.result);
      result.classList.toggle("marked", row.result === prize);
    };
    return { node, update };
  }

  function update() {
    isDue = false;
    setText(count, `${stage.rows.length} / ${results.length}`);
    showRows(rows());
  }

  /** A frame in which a card flips has enough to do. Only the last row cannot wait: the check mark follows it. */
  function updateSoon() {
    if (stage.rows.length === results.length) return update();
    if (!isDue) setTimeout(update, LAG_MS);
    isDue = true;
  }

  const heading = h("div", { class: "row spread" }, h("h2", {}, `${t("ladder.results")} `, count), order);
  const label = { "aria-label": t("ladder.results"), tabindex: 0 };
  const node = h("section", { class: "card stack ladder-results", ...label }, heading, list);
  return { node, update: updateSoon, lines: () => linesOf(rows()) };
}
