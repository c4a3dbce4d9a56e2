import { h, keyedList, setText } from "../../../ui/dom.js";
import { language, t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { rulerFor } from "../board/extent.js";
import { formOf, ranking } from "../ending.js";
import { linesOf, rowsOf, sorted } from "../outcomes.js";

/** @import { Row, SortOrder } from "../outcomes.js" */
/** @import { LadderView } from "./ladder-view.js" */
/** @import { Scope } from "../../../ui/scope.js" */

const LAG_MS = 120;
// Out of view, the list waits for a pause of this length between cards.
const PAUSE_MS = 1000;
// In ems. Anything wider wraps.
const WIDEST = { name: 18, result: 11 };

/**
 * The outcomes that have arrived on the board, as a list. Copied or printed, an ended round's list is whole.
 * @param {Scope} scope
 * @param {LadderView} view
 * @param {() => boolean} isOver Whether there is nothing more to wait for, so that the list has to be whole.
 * @param {typeof import("../screen/list-pages.js").listPages} [paginate] For the Big screen, which nobody scrolls.
 */
export function resultsList(scope, view, isOver, paginate) {
  const { results, players } = view.subject.round;
  const [{ prizes }, ranked] = [formOf(view.subject.round), ranking(view.subject.round)];
  const order = h(
    "select",
    { "aria-label": t("ladder.sort"), onchange: sort, onpointerdown: () => (isClicked = true) },
    h("option", { value: "result" }, t("ladder.by_result")),
    h("option", { value: "name" }, t("ladder.by_name")),
    h("option", { value: "lane" }, t("ladder.by_lane")),
  );
  const count = h("span", { class: "hint" });
  const list = h("ul", { class: "ladder-list" });
  const note = h("p", { class: "hint", hidden: true }, t("ladder.renamed"));
  const pages = paginate?.(scope, list);
  const showRows = keyedList(list, (/** @type {Row} */ { lane }) => String(lane), buildRow);
  const measure = rulerFor(getComputedStyle(document.body).fontFamily);

  let [timer, isClicked, isInView] = [0, false, true];

  /** @param {readonly Row[]} rows */
  const inOrder = (rows) => sorted(rows, /** @type {SortOrder} */ (order.value), ranked, language());
  /** @type {(name: string, lane: number) => string} */
  const labelOf = (name, lane) => (lane === view.subject.own ? `${name} (${t("player.you")})` : name);

  function allRows() {
    const { round, names } = view.subject;
    return round.status === "running" ? view.rows : rowsOf(round, names, [...names.keys()]);
  }

  /** @param {Row} first */
  function buildRow({ lane }) {
    const [name, result] = [h("span"), h("strong")];
    const node = paintPlayer(
      h("li", { onclick: () => view.board.spotlight(lane) }, name, " ", result),
      players[lane],
    );
    /** @param {Row} row */
    const fill = (row) => {
      setText(name, labelOf(row.name, lane));
      setText(result, row.result);
      result.classList.toggle("marked", prizes.includes(row.result));
    };
    return { node, fill };
  }

  /** @type {(column: keyof typeof WIDEST, texts: readonly string[]) => void} */
  function setWidth(column, texts) {
    list.style.setProperty(`--${column}`, `${Math.min(WIDEST[column], Math.max(...texts.map(measure)))}em`);
  }

  function render(rows = view.rows) {
    clearTimeout(timer);
    timer = 0;
    note.hidden = !view.hasRenamed;
    setText(count, `${rows.length} / ${results.length}`);
    showRows(inOrder(rows));
    pages?.fit();
  }

  /** A frame in which a card flips has enough to do, and a long list takes several frames to lay out. */
  function renderSoon() {
    if (isOver()) return render();
    if (!isInView) clearTimeout(timer);
    if (!isInView || !timer) timer = setTimeout(() => render(), isInView ? LAG_MS : PAUSE_MS);
  }

  function sort() {
    render();
    // While the menu has the focus, a clicker's keys would change the order instead of the page.
    if (pages && isClicked) order.blur();
    isClicked = false;
  }

  setWidth("result", results);
  scope.bind(
    () => view.subject.names,
    (names) => setWidth("name", names.map(labelOf)),
  );
  scope.bind(() => [view.rows, view.subject.names, isOver()], renderSoon);
  scope.listen(window, "beforeprint", () => render(allRows()));
  scope.listen(window, "afterprint", () => render());
  scope.onClose(() => clearTimeout(timer));
  const title = h("h2", {}, `${t("ladder.results")} `, count);
  const heading = h("div", { class: "row spread" }, title, !pages && order);
  const label = { "aria-label": t("ladder.results"), tabindex: !pages && 0 };
  const node = h(
    "section",
    { class: "card stack ladder-results", ...label },
    heading,
    pages?.frame ?? list,
    note,
  );
  const observer = new IntersectionObserver((entries) => {
    isInView = entries[entries.length - 1].isIntersecting;
    if (isInView && timer) render();
  });
  observer.observe(node);
  scope.onClose(() => observer.disconnect());
  if (pages) heading.append(pages.controls, order);
  return {
    node,
    lanes: () => inOrder(allRows()).map(({ lane }) => lane),
    lines: () => linesOf(inOrder(allRows())) + (view.hasRenamed ? `\n${t("ladder.renamed")}` : ""),
    turnPage: (/** @type {number} */ step) => pages?.turn(step),
  };
}
