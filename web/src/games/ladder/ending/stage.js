/** A round's board, its ending and its list, and the button that goes between them. */

import { button } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { endingTime, ladderEnding } from "./card.js";

/** @import { RowPages } from "../screen/row-pages.js" */
/** @import { LadderView } from "../views/ladder-view.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @param {Scope} scope
 * @param {HTMLElement} round It has the class `answered` while the ending is up.
 * @param {LadderView} view
 * @param {RowPages} [pages]
 */
export function ladderStage(scope, round, view, pages) {
  let wantsLadder = false;
  const isDue = endingTime(scope, view);
  const isShown = () => isDue() && !wantsLadder;
  const toggle = button("", flip, "small");

  function flip() {
    wantsLadder = !wantsLadder;
    scope.update();
  }

  scope.show(toggle, isDue);
  scope.text(toggle, () => t(wantsLadder ? "ladder.show_answer" : "ladder.show_ladder"));
  scope.toggleClass(round, "answered", isShown);
  view.node.append(ladderEnding(scope, view, { isShown, pages }));
  return {
    toggle,
    flip,
    isShown,
    /** Whether there is nothing more to wait for. A cancelled draw has no ending. */
    isOver: () => view.isOver && (isDue() || view.subject.round.status === "cancelled"),
  };
}
