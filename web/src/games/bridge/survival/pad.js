/** A racer's two buttons. Once one is pressed a plate covers both, so that not even this screen shows the side. */

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { Scene, SurvivalRound } from "./scene.js" */

import { errorText } from "../../../net/refusal.js";
import { announce, toast } from "../../../ui/announce.js";
import { needStyles } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { DOUBLE_TAP_MS } from "../../../ui/double-tap.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { play } from "../../../ui/sound.js";
import { backersBadge } from "../crowd/backers-badge.js";
import { isStillIn } from "../standings.js";
import { listenForKeys, quitButton, targetButton } from "../views/controls.js";
import { createChoice } from "./choice.js";
import { secondsLeft, URGENT_S } from "./scene.js";
import { hearts, ownStatus } from "./words.js";

needStyles("games/bridge/survival/pad.css");

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => SurvivalRound} round
 * @param {() => Scene} scene
 * @param {number} lane
 */
export function survivalPad(scope, context, round, scene, lane) {
  const racer = () => scene().round.racers[lane];
  const isPlaying = () => isStillIn(racer()) && scene().phase !== "over";
  let choseAt = -Infinity;
  const choice = createChoice({
    round,
    lane,
    send: context.send,
    changed(problem) {
      if (problem) toast(problem === "late" ? t("survival.late") : errorText(problem));
      scope.update();
    },
  });

  /** @type {Record<"up" | "down", (event: Event) => void>} */
  const steps = { up: (event) => choose("U", event), down: (event) => choose("D", event) };
  const [up, down] = [targetButton("up", steps.up), targetButton("down", steps.down)];
  const [status, lives, plate] = [h("p", { tabindex: -1 }), h("b", { role: "img" }), h("div")];
  const targets = h("div", { class: "survival-targets" }, up, down, plate);
  const line = h("div", { class: "survival-status" }, status, backersBadge(scope, context), lives);
  const node = h("section", { class: "survival-pad", "aria-label": t("bridge.controls") }, line, targets);
  const giveUp = quitButton(scope, context, round().number, isPlaying);

  /** @type {(direction: "U" | "D", event: Event) => void} */
  function choose(direction, { timeStamp }) {
    // A press so soon after a choice is the second half of a double tap, even if the next step has opened.
    if (timeStamp - choseAt < DOUBLE_TAP_MS) return;
    scope.update();
    if (choice.status() !== "none") toast(t("survival.final"));
    else if (!scene().isOpen) toast(t("survival.not_open"));
    else {
      choseAt = timeStamp;
      choice.choose(direction);
      play("step");
    }
  }

  /** The plate stays until the break, so a late tap finds nothing new under it. */
  function cover() {
    const { phase, reveal } = scene();
    if (phase !== "split") return choice.status();
    return reveal?.lanes["-"].includes(lane) ? "none" : "stored";
  }

  listenForKeys(scope, isPlaying, { ...steps, quit: () => giveUp.click() });
  scope.bind(cover, (state) => {
    plate.hidden = state === "none";
    plate.className = state;
    plate.textContent = state === "none" ? "" : t(`survival.choice.${state}`);
    if (state === "stored") announce(plate.textContent);
  });
  for (const key of [up, down])
    scope.set(key, "ariaDisabled", () => String(!scene().isOpen || cover() !== "none"));
  scope.bind(isPlaying, (playing) => {
    if (!playing && targets.contains(document.activeElement)) status.focus({ preventScroll: true });
    targets.hidden = giveUp.hidden = !playing;
  });
  scope.toggleClass(node, "out", () => !isStillIn(racer()));
  const report = memo(
    () => [scene().phase, scene().isOpen, racer(), choice.status()],
    () => ownStatus(scene(), lane, choice.status() !== "none"),
  );
  scope.text(status, report);
  scope.bind(report, announce);
  scope.bind(
    () => racer().lives ?? 0,
    (count, before) => {
      lives.textContent = hearts(racer(), round().lives);
      Object.assign(lives, { hidden: !lives.textContent, ariaLabel: t("survival.lives", { count }) });
      if (before === undefined || racer().status === "quit") return;
      navigator.vibrate?.(120);
      if (count > 0) announce(t("survival.lives", { count }));
    },
  );
  scope.bind(
    () =>
      isPlaying() && scene().isOpen && cover() === "none" && secondsLeft(scene(), context.now()) === URGENT_S,
    (isUrgent) => isUrgent && announce(t("survival.hurry", { count: URGENT_S })),
  );
  return { node, giveUp };
}
