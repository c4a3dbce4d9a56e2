/** @import { BridgeRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { Series } from "./table.js" */

import { h } from "../../../ui/dom.js";
import { championPodium } from "./champion.js";
import { seriesRow } from "./rows.js";
import { listed, rowsOf, tableTitle } from "./table.js";

const LEADERS = 5;

/**
 * A series on the overlay: its leaders between rounds, and then its champion.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {BridgeRound} round
 */
export function seriesPlate(scope, context, round) {
  const series = /** @type {Series} */ (context.state.series);
  if (series.is_over) return championPodium(scope, context, series);
  const leaders = listed(rowsOf(series, round)).slice(0, LEADERS);
  const rows = leaders.map(() => seriesRow(context));
  const list = h("ol", { class: "bridge-rows" }, ...rows.map(({ node }) => node));
  list.style.setProperty("--count", String(rows.length));
  scope.bind(
    () => [context.state.players, context.state.removed],
    () => {
      for (const [index, row] of rows.entries()) row.fill(leaders[index]);
    },
  );
  const plate = { class: "bridge-night series-table series-plate", "data-theme": "dark" };
  return h("section", plate, h("h3", {}, tableTitle(series)), list);
}
