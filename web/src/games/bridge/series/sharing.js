/** A series' table as it leaves the page: in lines for a chat, and in brief for a picture. */

/** @import { State } from "sadari/protocol" */
/** @import { Summary } from "../../../ui/record/summary.js" */
/** @import { Row, Series } from "./table.js" */

import { t } from "../../../ui/i18n.js";
import { shownName } from "../../../ui/players.js";
import { championText } from "./champion.js";
import { championsOf, tableTitle } from "./table.js";

/** @param {Row} row */
function scoreText({ points, wins }) {
  const parts = [t("series.points", { count: points }), wins > 0 && t("bridge.win_count", { count: wins })];
  return parts.filter(Boolean).join(" · ");
}

/**
 * @param {Series} series
 * @param {Row[]} rows
 * @param {State} state
 */
export function seriesLines(series, rows, state) {
  const lines = rows.map(
    (row) =>
      `${row.points > 0 ? `${row.rank}.` : "-"} ${shownName(state, row.player, row.name)} : ${scoreText(row)}`,
  );
  return [...(series.is_over ? [championText(series, state)] : []), tableTitle(series), ...lines].join("\n");
}

/**
 * A podium once there is a champion, and a list until then. Null while nobody has scored.
 * @param {Series} series
 * @param {Row[]} rows
 * @param {State} state
 * @returns {Summary | null}
 */
export function seriesSummary(series, rows, state) {
  const groups = rows
    .filter(({ points }) => points > 0)
    .map((row) => ({
      title: String(row.rank),
      people: [{ player: row.player, name: shownName(state, row.player, row.name) }],
      note: scoreText(row),
    }));
  if (groups.length === 0) return null;
  if (championsOf(series).length === 0) return { kind: "order", groups, caption: tableTitle(series) };
  return { kind: "podium", groups, caption: championText(series, state) };
}
