/** The time in which each player may add one rung. */

import { nearestSpot } from "../../boards/ladder/paths.js";
import { announce } from "../../lib/announce.js";
import { button, h, isGameKey, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";

/** @import { Spot } from "../../verify/ladder.js" */
/** @import { RoomContext } from "../context.js" */
/** @import { Stage } from "./stage.js" */

/** @type {Record<string, (spot: Spot, from: Spot) => boolean>} */
const DIRECTIONS = {
  ArrowUp: (spot, from) => spot.row < from.row,
  ArrowDown: (spot, from) => spot.row > from.row,
  ArrowLeft: (spot, from) => spot.gap < from.gap,
  ArrowRight: (spot, from) => spot.gap > from.gap,
};
const ROWS_PER_GAP = 3;

/**
 * @param {RoomContext} context
 * @param {Stage} stage
 */
export function rungWindow(context, stage) {
  /** @type {Spot | null} */
  let cursor = null;
  let isSending = false;
  const adder = button(t("ladder.add_rung"), () => cursor && add(cursor), "primary");
  const [hint, clock] = [h("span"), h("strong", { role: "timer" })];
  const node = h("div", { class: "row ladder-controls" }, adder, h("p", { class: "hint" }, hint, " ", clock));

  /** @param {Spot | null} spot */
  function moveTo(spot) {
    if (spot !== cursor) stage.board.setCursor(spot);
    cursor = spot;
  }

  /** @param {Spot} spot */
  async function add(spot) {
    if (isSending) return;
    isSending = true;
    moveTo(spot);
    if (await context.attempt({ type: "add_rung", round: stage.subject.round.number, ...spot }))
      announce(t("ladder.rung_added"));
    isSending = false;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const [from, isOnward] = [cursor, DIRECTIONS[event.code]];
    if (!from || !isOnward || !isGameKey(event)) return;
    event.preventDefault();
    const spot = nearestSpot(stage.board.ladder, from, ROWS_PER_GAP, (spot) => isOnward(spot, from)) ?? from;
    const [left, right] = stage.subject.names.slice(spot.gap);
    moveTo(spot);
    adder.focus({ preventScroll: true });
    announce(t("ladder.rung_at", { row: spot.row + 1, left, right }));
  }

  /** Returns whether rungs may still be added. */
  function update() {
    const { round, own } = stage.subject;
    const { ladder } = stage.board;
    const seconds = Math.ceil((round.rungs_close_at - context.now()) / 1000);
    const hasWindow = round.rungs_close_at > round.started_at;
    const isOpen = hasWindow && seconds > 0 && round.status === "running" && !round.reveals.length;
    const mayAdd =
      isOpen && own >= 0 && !round.extra_rungs.some(({ player }) => player === round.players[own]);
    const near = cursor ?? { row: Math.min(round.height / 2, 8), gap: own - 0.5 };
    if (!mayAdd) moveTo(null);
    else if (!cursor || !ladder.hasRoom(cursor)) moveTo(nearestSpot(ladder, near, ROWS_PER_GAP));
    node.hidden = !isOpen;
    adder.hidden = !cursor;
    const waiting = mayAdd ? t("ladder.no_room") : t("ladder.rungs", { count: round.extra_rungs.length });
    setText(hint, cursor ? t("ladder.rung_hint") : waiting);
    setText(clock, t("ladder.seconds", { count: seconds }));
    return isOpen;
  }

  return { node, update, add, onKey };
}
