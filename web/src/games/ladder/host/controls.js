/** The host's controls while a draw runs: revealing, and ending it. */

import { needWords } from "../../../ui/assets.js";
import { confirmWithin } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { oneAtATime } from "../../../ui/double-tap.js";
import { t } from "../../../ui/i18n.js";
import { clickerStep } from "../../../ui/keyboard.js";
import { SKETCH_MS } from "../board/timeline.js";
import { formOf, isDecided, prizesToSeek } from "../ending.js";
import { moodOfPrize, PAYS_MARK } from "../outcomes.js";

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Draw } from "../views/round.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needWords("draw");

// A press that comes twice must not skip what the first one began.
const SECOND_PRESS_MS = 1000;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {Draw} draw
 */
export function hostControls(scope, context, { view, isCovered, isTakingRungs, reveal }) {
  const round = () => view.subject.round;
  const { number, players, started_at } = round();
  const { kind, prizes } = formOf(round());
  const isScreen = context.mode === "screen";
  const nextLane = () => players.findIndex((_, lane) => isCovered(lane));
  const isSketched = () => context.now() >= started_at + SKETCH_MS;
  /** An order and the host's own results go name by name. Winners do so once the host has begun to. */
  const goesOneByOne = () =>
    kind === "picked"
      ? round().reveals.some(({ by_result }) => by_result)
      : kind === "order" || kind === "list";
  const next = button("", revealNext);
  const all = button(t("draw.reveal_all"), revealAll);
  const openChooser = async () => (await import("./choose.js")).openChooser(scope, context, view);
  const choose = button(t("draw.choose"), oneAtATime(openChooser));
  const stopWaiting = button(t("draw.stop_waiting"), goOn);
  const end = button("", confirmEnd, "small quiet");
  let [hasAskedAll, isSeeking, pressedAt] = [false, false, 0];

  /** @param {{ all: true } | { results: number[] }} whom */
  const revealOf = (whom) =>
    /** @type {const} */ ({ type: "reveal", round: number, skip_rungs: true, ...whom });

  async function revealAll() {
    if (hasAskedAll) return;
    hasAskedAll = true;
    hasAskedAll = await context.attempt(revealOf({ all: true }));
  }

  /** Nothing tells which of several equal prizes has been revealed, so each is tried until one is new. */
  async function seekWinner() {
    if (isSeeking) return;
    isSeeking = true;
    const known = () => context.state.round?.game === "ladder" && context.state.round.outcomes.length;
    const before = known();
    for (const index of prizesToSeek(round())) {
      if (!(await context.attempt(revealOf({ results: [index] }))) || known() !== before) break;
    }
    isSeeking = false;
  }

  function revealNext() {
    return kind === "picked" ? seekWinner() : reveal(nextLane());
  }

  /** It also closes the time for rungs, which only a reveal can do early. */
  function goOn() {
    return goesOneByOne() && !round().auto_reveal ? revealNext() : revealAll();
  }

  async function confirmEnd() {
    if (await confirmWithin(scope, end.textContent, t("draw.end_warning"), t("draw.keep")))
      context.attempt({ type: "end_round", round: number });
  }

  const hasNext = () => (kind === "picked" ? prizesToSeek(round()).length > 0 : nextLane() >= 0);
  const isRunning = () => round().status === "running";
  const mayReveal = () => isRunning() && !isTakingRungs();
  for (const control of [next, all, choose]) scope.show(control, mayReveal);
  scope.show(stopWaiting, isTakingRungs);
  scope.show(end, isRunning);
  scope.toggleClass(next, "primary", goesOneByOne);
  scope.toggleClass(all, "primary", () => !goesOneByOne());
  scope.set(
    next,
    "disabled",
    () => kind === "picked" && !prizesToSeek({ ...round(), outcomes: view.rows }).length,
  );
  scope.text(next, () => {
    if (kind !== "picked") return t("draw.next", { name: view.subject.names.at(nextLane()) ?? "" });
    if (prizes.every((prize) => moodOfPrize(prize) === "cheer")) return t("draw.next_winner");
    return t(prizes[0].startsWith(PAYS_MARK) ? "draw.who_pays" : "draw.next_one");
  });
  scope.text(end, () => t(round().reveals.length ? "draw.end" : "draw.cancel"));

  // With the last winner found, the round has only to be closed. Another host's page may be first to do so.
  scope.bind(
    () => isRunning() && isDecided(round(), view.rows),
    (isDue) => isDue && context.send(revealOf({ all: true })).catch(() => {}),
  );

  /**
   * A clicker does what the main button does. With nothing left to reveal, it skips to the end.
   * @param {KeyboardEvent} event
   */
  function onKey(event) {
    if (clickerStep(event, isScreen) !== 1) return;
    const isWaiting = isTakingRungs();
    // The arrows move a rung, for a host who plays.
    if (isWaiting && !isScreen && event.code === "ArrowRight") return;
    if (view.isOver) return;
    event.preventDefault();
    // The press that began the draw, if it comes twice, must not take everyone's rung away.
    if (event.repeat || (isWaiting && !isSketched())) return;
    if (isRunning() && (hasNext() || !goesOneByOne())) goOn();
    else if (isSketched() && event.timeStamp - pressedAt > SECOND_PRESS_MS) view.board.skip();
    pressedAt = event.timeStamp;
  }

  scope.listen(window, "keydown", onKey);
  const reveals = kind === "order" || kind === "list" ? [next, all] : [all, next];
  return h("div", { class: "ladder-part" }, ...reveals, choose, stopWaiting, end);
}
