/** What the Big screen adds to a round: pages in place of scrolling, and a clicker to turn them. */

import { button } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { clickerStep, isGameKey } from "../../../ui/keyboard.js";

/** @import { RowPages } from "./row-pages.js" */
/** @import { Scope } from "../../../ui/scope.js" */

export { listPages } from "./list-pages.js";
export { rowPages } from "./row-pages.js";

// A press that was meant to skip the paths must not take away the ending that has just come.
const SETTLE_MS = 2000;

/**
 * Follows the keys, and returns the button that swaps a wide board for the list.
 * @param {Scope} scope
 * @param {HTMLElement} round Its class `wide` says that the list has no room beside the board.
 * @param {object} parts
 * @param {import("../views/ladder-view.js").LadderView} parts.view
 * @param {ReturnType<typeof import("../ending/stage.js").ladderStage>} parts.stage
 * @param {RowPages} parts.pages
 * @param {{ turnPage: (step: number) => unknown }} parts.results
 */
export function screenKeys(scope, round, { view, stage, pages, results }) {
  const isWide = round.classList.contains("wide");
  const isListing = () => round.classList.contains("listing");
  const flip = button(t("ladder.results"), () => setListing(!isListing()), "small");

  let settlesAt = 0;

  /** @param {boolean} isWanted */
  function setListing(isWanted) {
    flip.ariaPressed = String(round.classList.toggle("listing", isWanted));
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (stage.isShown())
      return stage.isOver() && event.timeStamp > settlesAt && pressNext(event, round, pages);
    if (event.code === "Escape" && isGameKey(event)) setListing(false);
    const step = clickerStep(event, true);
    // Until the end, "next" is the host's, to reveal with.
    if (!step || (step > 0 && !stage.isOver())) return;
    event.preventDefault();
    if (event.repeat || ((!isWide || isListing()) && results.turnPage(step)) || step < 0) return;
    if (view.subject.round.status === "cancelled") setListing(isWide);
    else stage.flip();
  }

  scope.bind(stage.isShown, (isShown) => {
    flip.hidden = isShown || !isWide;
    setListing(false);
  });
  scope.bind(
    () => view.isBusy,
    (_, wasBusy) => {
      if (wasBusy) settlesAt = performance.now() + SETTLE_MS;
    },
  );
  scope.listen(window, "keydown", onKey);
  return flip;
}

/**
 * At an ending a clicker turns the page. With one page it goes on to the next pick, where there is one.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} round
 * @param {RowPages} pages
 */
export function pressNext(event, round, pages) {
  const step = clickerStep(event, true);
  if (!step) return;
  event.preventDefault();
  if (event.repeat || pages.turn(step) || step < 0) return;
  const next = round.querySelector("[data-clicker]");
  if (next instanceof HTMLElement && next.offsetParent) next.click();
}
