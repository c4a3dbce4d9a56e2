/** One draw of a quick ladder: each tap runs a lane. */

/** @import { LadderRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { proofMark } from "../../../ui/record/check-mark.js";
import { endingTime, ladderEnding } from "../ending/stage.js";
import { arePrizesFound } from "../ending.js";
import { LadderView, roomSource } from "../views/ladder-view.js";

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => unknown} drawAgain
 * @returns {{ nodes: HTMLElement[], mark: HTMLElement, isUnderWay: () => boolean }}
 */
export function quickRound(scope, context, drawAgain) {
  let round = /** @type {LadderRound} */ (context.state.round);
  const { number, players, names, commitment } = round;
  const isCurrent = () =>
    context.state.round?.commitment === commitment && context.state.round.status !== "cancelled";
  scope.onUpdate(() => {
    if (isCurrent()) round = /** @type {LadderRound} */ (context.state.round);
  });
  const view = new LadderView(scope, {
    ...roomSource(context),
    round: () => round,
    nameless: true,
    onPick: (lane) => run([lane]),
  });
  /** Lanes that were sent and are not yet answered. */
  const asked = new Set();

  /** @param {number} lane */
  const isCovered = (lane) =>
    !asked.has(lane) && !round.outcomes.some(({ player }) => player === players[lane]);
  const runRest = () => run([...players.keys()]);

  /** @param {number[]} wanted */
  async function run(wanted) {
    const lanes = wanted.filter(isCovered);
    if (!lanes.length || !isCurrent()) return;
    for (const lane of lanes) asked.add(lane);
    scope.update();
    await context.attempt({ type: "reveal", round: number, players: lanes.map((lane) => players[lane]) });
    for (const lane of lanes) asked.delete(lane);
    scope.update();
  }

  const isEnding = endingTime(scope, view);
  view.node.append(ladderEnding(scope, view, { isShown: isEnding }));
  scope.bind(
    () => [arePrizesFound(round, view.rows), round.status],
    ([isKnown, status]) => isKnown && (status === "running" ? runRest() : view.board.skip()),
  );

  // The board is for pointers. These come into view when the keyboard reaches them.
  const keys = names.map((name, lane) => {
    const key = button(t("quick.run", { name }), () => run([lane]), "small");
    return scope.set(key, "ariaDisabled", () => String(!isCovered(lane)));
  });
  const lanes = h("div", { class: "row quick-keys" }, ...keys);
  const hint = h("p", { class: "ladder-caption" }, t("quick.hint"));
  const hasBegun = () => asked.size > 0 || round.reveals.length > 0;
  const next = button("", () => (isEnding() ? drawAgain() : runRest()));
  const mark = proofMark(scope, context, isEnding);

  scope.show(hint, () => !view.rows.length);
  scope.show(view.caption, () => view.rows.length && !isEnding());
  scope.show(lanes, () => !isEnding());
  scope.text(next, () => t(isEnding() ? "quick.again" : "quick.rest"));
  scope.set(next, "ariaDisabled", () => String(!isEnding() && !players.some((_, lane) => isCovered(lane))));
  scope.toggleClass(next, "primary", isEnding);
  scope.bind(isEnding, (isUp) => isUp && lanes.contains(document.activeElement) && next.focus());

  const bar = h("div", { class: "quick-bar" }, hint, view.caption, next);
  return { nodes: [view.node, lanes, bar], mark, isUnderWay: () => hasBegun() && !isEnding() };
}
