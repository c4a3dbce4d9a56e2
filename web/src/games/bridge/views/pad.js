/** A racer's controls. Each keeps its place whatever happens, so that a quick thumb never hits another. */

/** @import { BridgeMoveCommand, BridgeRound, Racer } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Step } from "./tap-queue.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { errorText, Refusal } from "../../../net/refusal.js";
import { announce, toast } from "../../../ui/announce.js";
import { needStyles } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { play } from "../../../ui/sound.js";
import { backersBadge } from "../crowd/backers-badge.js";
import { isOut } from "../standings.js";
import { listenForKeys, quitButton, targetButton } from "./controls.js";
import { createTapQueue } from "./tap-queue.js";
import { tapLine } from "./taps.js";
import { crossingTime } from "./text.js";
import { timedOut } from "./timed-out.js";

needStyles("games/bridge/views/pad.css");

const DOUBLED_SHOWN_MS = 1500;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 * @param {number} lane
 * @param {() => void} acted The racer chose a step, or asked to retry.
 */
export function racerPad(scope, context, round, lane, acted) {
  const racer = () => round().racers[lane];
  const isPlaying = () => round().status === "running" && !isOut(racer());
  const ranOut = timedOut(scope, context, round, lane);

  /** @type {Step[]} Shown until the racer goes on. */
  let unplayed = [];
  /** @type {Step[]} Second taps, shown for a moment even while the racer goes on. */
  let doubled = [];

  const taps = tapLine();
  const tapQueue = createTapQueue({
    now: context.now,
    send: context.send,
    changed(refusal) {
      // A stale move was already made from another tab of this seat, and the board shows it.
      if (refusal && !(refusal instanceof Refusal && refusal.code === "stale_move"))
        toast(errorText(refusal));
      acted();
    },
    dropped(steps) {
      unplayed = steps;
      const text = t("bridge.taps.dropped", { count: steps.length });
      if (scope.closed) toast(text);
      else announce(text);
    },
    doubled(step) {
      doubled = [...doubled, step];
      announce(t("bridge.taps.dropped", { count: 1 }));
      scope.update();
      setTimeout(() => {
        doubled = doubled.slice(1);
        scope.update();
      }, DOUBLED_SHOWN_MS);
    },
  });

  const [up, down] = [stepTo("U"), stepTo("D")];
  const targets = { U: targetButton("up", up), D: targetButton("down", down) };
  const again = targetButton("retry", retry);
  const giveUp = quitButton(scope, context, round().number, isPlaying);
  const status = h("p");
  const keys = h("div", { class: "bridge-targets" }, targets.U, targets.D, again);
  const node = h(
    "section",
    { class: "bridge-pad", "aria-label": t("bridge.controls") },
    taps.node,
    keys,
    status,
    backersBadge(scope, context),
    giveUp,
  );

  /** @param {BridgeMoveCommand} direction */
  function stepTo(direction) {
    return (/** @type {Event} */ { timeStamp }) => {
      if (!tapQueue.tap(direction, timeStamp)) toast(statusText(round(), racer(), ranOut()));
    };
  }

  function retry() {
    if (!tapQueue.retry()) toast(t("bridge.retry_needs_fall"));
  }

  function render() {
    const { status: now } = racer();
    const [waiting, retrying] = [tapQueue.waiting(), tapQueue.isRetrying()];
    if (unplayed.length > 0 && (retrying || waiting.length > 0)) unplayed = [];
    taps.show(waiting, [...doubled, ...unplayed]);
    for (const [direction, key] of Object.entries(targets)) {
      mark(key, !isPlaying() || (now !== "walking" && !retrying), waiting.at(-1)?.direction === direction);
    }
    mark(again, !isPlaying() || now !== "fallen", retrying);
    giveUp.disabled = !isPlaying();
  }

  const sync = () => tapQueue.sync(round(), racer());
  scope.bind(round, sync);
  scope.bind(
    () => [racer(), isPlaying(), tapQueue.waiting(), tapQueue.isRetrying(), unplayed, doubled],
    render,
  );
  const report = memo(
    () => [racer(), round().status, round().relay, ranOut()],
    () => statusText(round(), racer(), ranOut()),
  );
  scope.text(status, report);
  scope.bind(report, announce);
  scope.onClose(() => {
    sync();
    tapQueue.stop();
  });

  context.subscribe(scope, (event) => {
    if (event.type === "turn_passed" && event.player === racer().player) play("go");
    if (event.type === "moved" && event.player === racer().player && !event.safe) navigator.vibrate?.(120);
  });
  listenForKeys(scope, isPlaying, { up, down, retry, quit: () => giveUp.click() });
  return {
    node,
    /** The step that the racer is taking, while it awaits its verdict. */
    aim: () => (racer().status === "walking" && tapQueue.waiting()[0]) || null,
  };
}

/**
 * Marks a button as idle or chosen.
 * @param {HTMLElement} key
 * @param {boolean} idle
 * @param {boolean} chosen
 */
function mark(key, idle, chosen) {
  key.ariaDisabled = String(idle);
  key.classList.toggle("chosen", chosen);
}

/**
 * What has just happened to a racer, and what they can do now.
 * @param {BridgeRound} round
 * @param {Racer} racer
 * @param {boolean} ranOut Whether their turn's clock put them out.
 */
function statusText(round, racer, ranOut) {
  const { status, position, attempt, rank, player } = racer;
  if (status === "crossed")
    return t("bridge.you.crossed", { place: rank ?? 1, time: crossingTime(round, racer) });
  if (ranOut) return t("bridge.you.timed_out", { seconds: round.turn_limit_s });
  if (status === "quit") return t("bridge.you.quit");
  if (round.status !== "running") return t("bridge.you.over");
  if (status === "fallen") return t("bridge.you.fell", { step: position + 1 });
  if (status === "waiting")
    return t("bridge.you.wait", { count: (round.relay?.queue.indexOf(player) ?? 0) + 1 });
  const step = { step: position + 1, length: round.length };
  const known = round.relay?.known[position];
  const side = known && t(known === "U" ? "bridge.up" : "bridge.down");
  const choose = side ? t("bridge.you.known", { ...step, side }) : t("bridge.you.choose", step);
  if (position > 0) return `${t("bridge.you.safe")} ${choose}`;
  return `${round.relay ? t("bridge.you.turn") : t("bridge.you.attempt", { number: attempt })} ${choose}`;
}
