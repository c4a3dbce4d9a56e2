/** When a round's ending takes the place of its board, and the button that goes between the two. */

import { button } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shownNames } from "../../../ui/players.js";
import { memo } from "../../../ui/scope.js";
import { endingOf, formOf, isDecided, keptIn } from "../ending.js";
import { endingCard } from "./card.js";

/** @import { RowPages } from "../screen/row-pages.js" */
/** @import { LadderView } from "../views/ladder-view.js" */
/** @import { Scope } from "../../../ui/scope.js" */

// Long enough to see the last card turn, and whose it is.
const LAST_CARD_MS = 900;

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

/**
 * Tells whether a draw's ending is due: the answer has arrived, and its last card has been seen.
 * @param {Scope} scope
 * @param {LadderView} view
 */
export function endingTime(scope, view) {
  let [wasWatched, isDue] = [false, false];
  const hasAnswer = memo(
    () => [view.subject.round, view.rows],
    ([round, rows]) => round.status !== "cancelled" && (view.isOver || isDecided(round, rows)),
  );
  scope.onUpdate(() => (wasWatched ||= view.isBusy));
  scope.bind(hasAnswer, (isAnswered) => {
    isDue = isAnswered && !wasWatched;
    if (!isAnswered || isDue) return;
    setTimeout(() => {
      isDue = hasAnswer();
      scope.update();
    }, LAST_CARD_MS);
  });
  // Once the winners are known, the other paths run behind the ending, and nobody should wait for them.
  scope.bind(
    () => isDue && view.isBusy,
    (isIdle) => isIdle && view.board.skip(),
  );
  return () => isDue;
}

/**
 * The ending of a view's draw. It belongs in `view.node`, whose board it covers.
 * @param {Scope} scope
 * @param {LadderView} view
 * @param {{ isShown?: () => boolean, pages?: RowPages }} [options] Without `pages`, a long list scrolls.
 */
export function ladderEnding(scope, view, { isShown = endingTime(scope, view), pages } = {}) {
  const { kind } = formOf(view.subject.round);
  const standing = keptIn(view.subject.round);
  const people = { players: standing.map(({ player }) => player), names: standing.map(({ name }) => name) };
  const keptNames = shownNames(people, view.roster);
  const answer = memo(
    () => [view.subject.names, view.subject.own, keptNames()],
    ([names, own, keptNames]) => {
      const { round } = view.subject;
      const kept = standing.map((winner, at) => ({ ...winner, name: keptNames[at] }));
      const note = view.hasRenamed ? t("ladder.renamed") : "";
      const { players } = round;
      return { ending: endingOf(round, names), players, own, label: String(round.label ?? ""), note, kept };
    },
  );
  /** Once all who are picked are known, so is the rest, though their paths have not been run. */
  function ownRow() {
    const { round, names, own } = view.subject;
    const filler = kind === "picked" && round.results.find((result) => !isPrize(result));
    const result = view.rows.find(({ lane }) => lane === own)?.result ?? filler;
    return own >= 0 && result ? { lane: own, name: names[own], result } : undefined;
  }
  /** @param {string} result */
  const isPrize = (result) => answer().ending.picked.some((row) => row.result === result);
  scope.toggleClass(view.node, "covered", isShown);
  return endingCard(scope, { isShown, answer, ownRow, pages });
}
