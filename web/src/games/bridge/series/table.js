/** What can be read off a series' table: its title, who moved, and who is the champion. */

/** @import { BridgeRound, State } from "sadari/protocol" */

import { t } from "../../../ui/i18n.js";
import { winnersOf } from "../standings.js";

/**
 * @typedef {NonNullable<State["series"]>} Series
 * @typedef {Series["table"][number] & { moved: number, leadsOnWins?: boolean }} Row
 *   `moved` is the places gained in the last round.
 */

/** @param {Series} series */
export function tableTitle({ is_over, played, rounds }) {
  // A cancelled round does not count, so a table can come before any that does.
  if (played === 0) return t("series.table");
  if (!is_over) return t("series.after", { played, rounds });
  return played < rounds ? t("series.ended_early", { played, rounds }) : t("series.final");
}

const SMALL_TABLE = 10;

/**
 * The table with each one's movement. Whoever had no points before had no place to move from.
 * @param {Series} series
 * @param {BridgeRound} round The one that has just ended. A cancelled one changed nothing.
 * @returns {Row[]}
 */
export function rowsOf({ table }, round) {
  if (round.status !== "finished") return table.map((row) => ({ ...row, gained: 0, moved: 0 }));
  const winners = new Set(winnersOf(round).map(({ racer }) => racer.player));
  const before = table.map(({ player, points, gained, wins }) => ({
    points: points - gained,
    wins: winners.has(player) ? wins - 1 : wins,
  }));
  const scorers = before.filter(({ points }) => points > 0);
  return table.map((row, index) => {
    const { points, wins } = before[index];
    const ahead = scorers.filter((other) => (other.points - points || other.wins - wins) > 0);
    const leadsOnWins = table.some((other) => other.points === row.points && other.wins < row.wins);
    return { ...row, moved: points > 0 ? ahead.length + 1 - row.rank : 0, leadsOnWins };
  });
}

/**
 * The rows worth listing. A large table leaves out those without points, who would fill page after page.
 * @param {Row[]} rows
 */
export const listed = (rows) => (rows.length > SMALL_TABLE ? rows.filter(({ points }) => points > 0) : rows);

/** @param {Series} series */
export function championsOf({ is_over, table }) {
  return is_over ? table.filter(({ rank, points }) => rank === 1 && points > 0) : [];
}

/** Whether the title went by wins, among those level on points. @param {Series} series */
export function isWonOnWins(series) {
  const champions = championsOf(series);
  return champions.length > 0 && series.table[champions.length]?.points === champions[0].points;
}
