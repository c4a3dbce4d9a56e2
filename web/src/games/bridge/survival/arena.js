/** Everything that shows a survival in motion: live, over a video or replayed. It sends nothing. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { Scene, SurvivalRound } from "./scene.js" */

import { needStyles, needWords } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { isStillIn } from "../standings.js";
import { verdictText } from "../views/outcome.js";
import { survivalRoster } from "./roster.js";
import { closesAt, sceneReader, secondsLeft, URGENT_S } from "./scene.js";
import { survivalStage } from "./stage.js";
import { headline, subline } from "./words.js";

needWords("bridge");
needWords("survival");
needStyles("games/bridge/views/parts.css", "games/bridge/survival/arena.css");

const TICK_MS = 50;
const NAMES = 24;

/**
 * @param {Scope} parent
 * @param {object} viewer
 * @param {() => BridgeRound} viewer.round
 * @param {() => number} viewer.now The round's clock.
 * @param {() => string[]} viewer.names
 * @param {() => string} viewer.title
 * @param {number} [viewer.own] The viewer's lane.
 * @param {() => number} [viewer.backed] The lane that the viewer backs, or -1.
 * @param {number} [viewer.mostNames]
 */
export function survivalArena(parent, viewer) {
  const { round, now, names, title, own = -1, backed = () => -1, mostNames = NAMES } = viewer;
  // The scene moves on with the clock as well as with the state.
  const scope = parent.child();
  let readScene = sceneReader();
  const sceneNow = () => readScene(/** @type {SurvivalRound} */ (round()), now());
  let current = sceneNow();
  const scene = () => current;
  scope.onUpdate(() => (current = sceneNow()));
  scope.every(TICK_MS, scope.update);

  const stage = survivalStage(scope, sceneNow, names, own, backed);
  const moment = () => [current.phase, current.round, names()];
  scope.bind(moment, stage.redraw);
  scope.bind(backed, stage.redraw);
  const news = memo(moment, () => {
    // A replay has played its last step a moment before it has its ending.
    if (current.phase !== "over") return headline(current);
    return current.round.status === "running" ? "" : verdictText(current.round, names());
  });
  const left = memo(
    () => current.round.racers,
    (racers) => racers.filter(isStillIn).length,
  );

  const board = h(
    "section",
    { class: "bridge-night survival-board", "data-theme": "dark" },
    scope.text(h("h2"), title),
    scoreLine(scope, scene, now, left),
    h(
      "div",
      { class: "survival-news" },
      scope.text(h("b"), news),
      scope.text(
        h("span"),
        memo(moment, () => subline(current)),
      ),
    ),
    stage.node,
  );
  const roster = survivalRoster(scope, () => current.round, names, mostNames);
  const side = h("div", { class: "survival-side" }, roster);
  const node = h("div", { class: "survival" }, board, side);
  scope.bind(
    () => (current.phase === "broken" && current.reveal?.spared ? "spared" : current.phase),
    (phase) => (node.dataset.phase = phase),
  );

  return {
    node,
    stage: stage.node,
    /** The column for a viewer's controls, which holds the roster. */
    side,
    /** Is updated as the scene moves on. */
    scope,
    scene,
    news,
    left,

    /** Shows the round as it now is, with nothing since the last moment played. */
    jump() {
      readScene = sceneReader();
      scope.update();
    },
  };
}

/**
 * The step, its clock, and how many are left.
 * @param {Scope} scope
 * @param {() => Scene} scene
 * @param {() => number} now
 * @param {() => number} left
 */
function scoreLine(scope, scene, now, left) {
  const [step, count, bar] = [h("span"), h("span"), h("i")];
  const clock = h("b", { role: "timer", "aria-label": t("bridge.time_left") });
  const node = h("div", { class: "survival-score" }, step, clock, count, bar);
  const seconds = () => secondsLeft(scene(), now());

  scope.bind(
    () => {
      const { phase, round, reveal } = scene();
      const isShowing = reveal && (phase === "broken" || phase === "over");
      return Math.min(round.length, (isShowing ? reveal.step : round.survival.step) + 1);
    },
    (number) => (step.textContent = t("survival.step", { step: number, length: scene().round.length })),
  );
  scope.bind(left, (number) => (count.textContent = t("survival.left", { count: number })));
  scope.text(clock, () => String(seconds() ?? ""));
  scope.toggleClass(node, "urgent", () => scene().isOpen && (seconds() ?? 0) <= URGENT_S);
  scope.bind(
    () => {
      const { isOpen, round } = scene();
      const share = (closesAt(round) - now()) / (round.turn_limit_s * 1000);
      return isOpen ? Math.max(0, Math.min(1, share)).toFixed(3) : 0;
    },
    (share) => (bar.style.transform = `scaleX(${share})`),
  );
  return node;
}
