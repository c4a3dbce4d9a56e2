/** What follows an ending: when the next draw is and who is left for it, and the controls that start it. */

import { h } from "../../../ui/dom.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { nextDrawNotes } from "../lobby/notes.js";
import { drawsWithoutHost } from "../state.js";

/** @import { RoundContext } from "../../game.js" */
/** @import { LadderView } from "./ladder-view.js" */
/** @import { Scope } from "../../../ui/scope.js" */

const READING_MS = 8000;
const READING_ROW_MS = 400;
const LONGEST_READING_MS = 90_000;

/**
 * How long an ending of so many names takes to read.
 * @param {number} rows
 */
export const readingTime = (rows) => Math.min(READING_MS + READING_ROW_MS * rows, LONGEST_READING_MS);

/**
 * It loads while the draw plays, so that it appears with the ending.
 * @param {Scope} scope
 * @param {RoundContext} context
 * @param {LadderView | null} view Null after a pick that needed no ladder.
 * @param {() => boolean} isOver
 */
export function nextDraw(scope, context, view, isOver) {
  const mayStart = () => context.you.host || (context.state.members_start && context.you.player !== null);
  const loadAgain = async () => (await import("../host/again.js")).againControls;
  const again = slot(scope, placeholder(), mayStart, loadAgain, context, view);
  const loadSitOut = async () => (await import("../../../ui/sit-out.js")).sitOutButton;
  const sitOut = slot(scope, placeholder(), () => offersSitOut(context), loadSitOut, context);
  const node = h("div", { class: "slot" }, again, nextDrawNotes(scope, context), sitOut);
  return scope.show(node, () => isOver() && !context.show.isOutdated());
}

/**
 * Where the next draw may begin without the host, a player can sit it out.
 * @param {RoundContext} context
 */
function offersSitOut({ state, you, mode }) {
  const seat = state.players.find(({ id }) => id === you.player);
  return mode === "room" && seat && (seat.out || drawsWithoutHost(state));
}
