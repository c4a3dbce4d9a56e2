/** A series' table, one row at a time. */

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Row } from "./table.js" */

import { needStyles, needWords } from "../../../ui/assets.js";
import { h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shownName } from "../../../ui/players.js";
import { nameTag } from "../views/names.js";

needWords("series");
needStyles("games/bridge/series/series.css");

/** @param {RoomContext} context */
export function seriesRow(context) {
  const [place, moved, gained, points] = [h("b"), h("span"), h("span", { class: "gained" }), h("b")];
  const [name, note] = [nameTag(), h("span", { class: "hint" })];
  const node = h("li", {}, place, moved, name.node, note, gained, points);
  return {
    node,
    /** @param {Row} row */
    fill(row) {
      const { state, you } = context;
      const [way, count] = [row.moved > 0 ? "up" : "down", Math.abs(row.moved)];
      node.classList.toggle("own", row.player === you.player);
      setText(place, row.points > 0 ? String(row.rank) : "–");
      moved.className = `moved ${way}`;
      moved.replaceChildren(...(count > 0 ? movement(way, count) : []));
      name.set(shownName(state, row.player, row.name), row.player);
      const hasLeft =
        !state.removed.includes(row.player) && !state.players.some(({ id }) => id === row.player);
      const wins = row.leadsOnWins ? t("bridge.win_count", { count: row.wins }) : "";
      setText(note, hasLeft ? t("series.gone") : wins);
      setText(gained, row.gained > 0 ? `+${row.gained}` : "");
      setText(points, t("series.points", { count: row.points }));
    },
  };
}

/**
 * @param {string} way
 * @param {number} count
 */
function movement(way, count) {
  const sign = h("span", { "aria-hidden": "true" }, `${way === "up" ? "▲" : "▼"}${count}`);
  return [sign, h("span", { class: "sr-only" }, t(`series.${way}`, { count }))];
}
