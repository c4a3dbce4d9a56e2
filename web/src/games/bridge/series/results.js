/** An ended round of a series: the table beside the podium, the way on, and at last the champion. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { Series } from "./table.js" */

import { announce } from "../../../ui/announce.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { clickerStep } from "../../../ui/keyboard.js";
import { play } from "../../../ui/sound.js";
import { endSeriesButton } from "../setup/end-series.js";
import { pagedList } from "../views/paged-list.js";
import { rematchButton, resultsWith } from "../views/room-results.js";
import { championPodium, championText } from "./champion.js";
import { seriesRow } from "./rows.js";
import { seriesLines, seriesSummary } from "./sharing.js";
import { championsOf, listed, rowsOf, tableTitle } from "./table.js";

/** A key that was meant for the last step must not take the table away. */
const SETTLE_MS = 1500;

/**
 * Built anew whenever the series changes.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {BridgeRound} round
 * @param {HTMLElement} mark
 */
export function seriesResults(scope, context, round, mark) {
  const series = /** @type {Series} */ (context.state.series);
  const { is_over: isOver, played, rounds } = series;
  const isScreen = context.mode === "screen";
  const rows = listed(rowsOf(series, round));
  const table = pagedList(scope, tableTitle(series), () => seriesRow(context), isScreen);
  table.node.classList.add("series-table");
  const scoreless = series.table.length - rows.length;
  if (scoreless > 0)
    table.node.append(h("p", { class: "hint" }, t("series.scoreless", { count: scoreless })));
  const champion = isOver && championPodium(scope, context, series);
  const next = rematchButton(context, round, t(isOver ? "series.again" : "series.next"));
  const waiting = h("p", { class: "hint" }, t("series.waiting", { number: played + 1, rounds }));
  const own = series.table.find(({ player }) => player === context.you.player);
  const points = t("series.points", { count: own?.points ?? 0 });
  const standing = own && t(own.points ? "series.you" : "series.you.none", { place: own.rank, points });

  let showsRound = false;
  const results = resultsWith(scope, context, round, {
    mark,
    actions: [next, endSeriesButton(scope, context)],
    tally: scope.show(waiting, () => !isOver && !context.you.host),
    standing,
    // Share and Save give what the open tab shows.
    sharing: {
      lines: () => (showsRound ? null : seriesLines(series, rows, context.state)),
      summary: () => (showsRound ? null : seriesSummary(series, rows, context.state)),
    },
  });

  const tabs = [false, true].map((isRound) => {
    const tab = button(t(isRound ? "series.this_round" : "series.table"), () => show(isRound), "small");
    return scope.set(tab, "ariaPressed", () => String(showsRound === isRound));
  });
  results.table.before(h("div", { class: "row series-tabs" }, ...tabs), table.node);
  if (champion) results.podium.before(champion);

  /** @param {boolean} isRound */
  function show(isRound) {
    showsRound = isRound;
    scope.update();
  }

  /** @param {number} step */
  const turnPage = (step) => (showsRound ? show(false) : table.turnByHand(step));
  const settlesAt = performance.now() + SETTLE_MS;

  /** "Next" starts the next round. Where there is none to start, it turns the page as "back" does. */
  function onKey(/** @type {KeyboardEvent} */ event) {
    const step = clickerStep(event, true);
    if (!step || !tabs[0].offsetParent) return;
    event.preventDefault();
    if (event.repeat) return;
    if (step < 0 || isOver || !context.you.host) turnPage(step);
    else if (event.timeStamp > settlesAt) next.click();
  }

  scope.show(next, () => context.you.host);
  scope.show(table.node, () => !showsRound);
  scope.show(results.table, () => showsRound);
  scope.show(results.podium, () => showsRound || !champion);
  if (champion) scope.show(champion, () => !showsRound);
  scope.bind(
    () => [context.state.players, context.state.removed],
    () => table.show(rows),
  );
  if (isScreen) scope.listen(window, "keydown", onKey);
  if (isOver) announce(championText(series, context.state));
  if (standing) announce(standing);
  if (championsOf(series).length > 0) play("win");
  return results.node;
}
