/** The line under a ladder: what is at stake, then who got what, and at the end the answer. */

import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { firstFew, isUndecided, tallyWords } from "../outcomes.js";
import { stakesOf } from "../stakes.js";

/** @import { Row } from "../outcomes.js" */
/** @import { LadderView } from "./ladder-view.js" */

const MAX_STAKES = 4;
const MAX_FINALISTS = 3;
const MAX_CHARACTERS = 120;
// A longer name is set smaller, or it would take the board's room.
const SHORT_NAME = 16;

/**
 * @param {Pick<LadderView, "subject" | "rows" | "isOver" | "isBusy" | "sought" | "finalists">} view
 * @param {number} lane The one to tell of, or -1.
 * @param {boolean} isPointedAt Whether the viewer chose it, in which case it takes the answer's place.
 * @returns {(Node | string)[]}
 */
export function captionOf(view, lane, isPointedAt) {
  const { subject, rows, isOver, isBusy, sought, finalists } = view;
  const { round, names } = subject;
  if (round.status === "cancelled") return [t("record.cancelled")];
  if (sought) return [h("strong", { class: "marked" }, sought), "→ ?"];
  // They are named in lane order, which tells nothing.
  const last = [...finalists].sort((one, other) => one - other);
  if (last.length > 1 && last.length <= MAX_FINALISTS && !isPointedAt)
    return [...last.map((lane) => chip(round.players[lane], names[lane])), "→ ?"];
  if (isOver && !isPointedAt) {
    const prize = stakesOf(round).headline;
    if (prize !== undefined)
      return whoGot(
        round.players,
        rows.filter(({ result }) => result === prize),
      );
    // Of many who were revealed together, the last to arrive is no more the answer than any other.
    const endedOnOne = round.reveals.at(-1)?.players.length === 1 && round.end_reason === "complete";
    if (!endedOnOne || isUndecided(round.results)) return [t("ladder.all_revealed", { count: rows.length })];
  }
  const told = rows.filter((row) => row.lane === lane);
  if (told.length) return whoGot(round.players, told);
  if (lane >= 0 && isBusy) return [chip(round.players[lane], names[lane]), "→ ?"];
  return [h("span", { class: "hint" }, t("ladder.stakes", { results: resultsText(round.results) }))];
}

/** @type {(player: string, name: string) => HTMLElement} */
const chip = (player, name) =>
  paintPlayer(h("span", { class: "chip solid", "data-long": name.length > SHORT_NAME }, name), player);

/**
 * @param {readonly string[]} players
 * @param {Row[]} rows With one result among them.
 */
function whoGot(players, rows) {
  const few = firstFew(rows, MAX_CHARACTERS);
  const more =
    few.length < rows.length ? [h("span", {}, t("ladder.more", { count: rows.length - few.length }))] : [];
  return [
    ...few.map(({ lane, name }) => chip(players[lane], name)),
    ...more,
    "→",
    h("strong", { class: "marked" }, rows[0].result),
  ];
}

/** @param {readonly string[]} results */
function resultsText(results) {
  const kinds = tallyWords(results);
  return kinds.length > MAX_STAKES ? `${kinds.slice(0, 3).join(" · ")} … ${kinds.at(-1)}` : kinds.join(" · ");
}
