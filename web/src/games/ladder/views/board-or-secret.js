/** A secret draw has nothing to show on a board until it ends, so another view stands in until then. */

import { h } from "../../../ui/dom.js";
import { slot } from "../../../ui/slot.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @template {RoomContext} Context
 * @param {Scope} scope
 * @param {Context} context
 * @param {() => Promise<(scope: Scope, context: Context) => HTMLElement>} loadSecret
 * @param {(scope: Scope) => HTMLElement} board
 */
export function boardUnlessSecret(scope, context, loadSecret, board) {
  const round = () => /** @type {LadderRound} */ (context.state.round);
  const isSecret = () => Boolean(round().secret) && round().status === "running";
  if (!isSecret()) return board(scope);
  const waiting = scope.child(isSecret);
  const node = slot(waiting, h("div", { class: "ladder-waiting" }), () => true, loadSecret, context);
  scope.bind(isSecret, (isStillSecret) => {
    if (isStillSecret) return;
    const hadFocus = node.contains(document.activeElement) || document.querySelector("dialog[open]");
    waiting.close();
    node.replaceWith(board(scope.child()));
    if (hadFocus) document.querySelector("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  return node;
}
