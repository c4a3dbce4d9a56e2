/** The time in which each player may add one rung. */

import { announce } from "../../../ui/announce.js";
import { needWords } from "../../../ui/assets.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { isGameKey } from "../../../ui/keyboard.js";
import { nearestSpot } from "../board/spots.js";

/** @import { Spot } from "../ladder.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { LadderView } from "./ladder-view.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needWords("draw");

/** @type {Record<string, (spot: Spot, from: Spot) => boolean>} */
const DIRECTIONS = {
  ArrowUp: (spot, from) => spot.row < from.row,
  ArrowDown: (spot, from) => spot.row > from.row,
  ArrowLeft: (spot, from) => spot.gap < from.gap,
  ArrowRight: (spot, from) => spot.gap > from.gap,
};
const ROWS_PER_GAP = 3;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {LadderView} view
 */
export function rungWindow(scope, context, view) {
  /** @type {Spot | null} */
  let cursor = null;
  let isSending = false;
  const adder = button(t("draw.add_rung"), () => cursor && add(cursor), "primary");
  const [hint, clock] = [h("span"), h("strong", { role: "timer" })];
  const node = h("div", { class: "ladder-part" }, adder, h("p", { class: "hint" }, hint, " ", clock));

  /** @param {Spot | null} spot */
  function moveTo(spot) {
    if (spot !== cursor) view.board.setCursor(spot && { spot, onTap });
    cursor = spot;
  }

  /** @type {(near: Spot, rowsPerGap: number) => void} */
  function onTap(near, rowsPerGap) {
    const spot = nearestSpot(view.board.ladder, near, rowsPerGap);
    if (spot) add(spot);
  }

  /** @param {Spot} spot */
  async function add(spot) {
    if (isSending) return;
    isSending = true;
    moveTo(spot);
    if (await context.attempt({ type: "add_rung", round: view.subject.round.number, ...spot }))
      announce(t("draw.rung_added"));
    isSending = false;
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const [from, isOnward] = [cursor, DIRECTIONS[event.code]];
    if (!from || !isOnward || !isGameKey(event)) return;
    event.preventDefault();
    const spot = nearestSpot(view.board.ladder, from, ROWS_PER_GAP, (spot) => isOnward(spot, from)) ?? from;
    const [left, right] = view.subject.names.slice(spot.gap);
    moveTo(spot);
    adder.focus({ preventScroll: true });
    announce(t("draw.rung_at", { row: spot.row + 1, left, right }));
  }

  function render() {
    const { round, own } = view.subject;
    const { ladder } = view.board;

    const mayAdd = own >= 0 && !round.extra_rungs.some(({ player }) => player === round.players[own]);
    const near = cursor ?? { row: Math.min(round.height / 2, 8), gap: own - 0.5 };
    if (!mayAdd) moveTo(null);
    else if (!cursor || !ladder.hasRoom(cursor)) moveTo(nearestSpot(ladder, near, ROWS_PER_GAP));
    adder.hidden = !cursor;
    const waiting = mayAdd ? t("draw.no_room") : t("draw.rungs", { count: round.extra_rungs.length });
    setText(hint, cursor ? t("draw.rung_hint") : waiting);
  }

  scope.bind(() => [view.subject, cursor], render);
  scope.text(clock, () =>
    t("draw.seconds", { count: Math.ceil((view.subject.round.rungs_close_at - context.now()) / 1000) }),
  );
  scope.listen(window, "keydown", onKey);
  scope.onClose(() => moveTo(null));
  announce(t("draw.rungs", { count: view.subject.round.extra_rungs.length }));
  return node;
}
