/** A ladder round, running and ended, for a host, a player, a spectator and the Big screen. */

import { button, h, isGameKey } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { checkMark } from "../record/check.js";
import { exportBar } from "../record/exports.js";
import { endButton, nextSteps } from "./ending.js";
import { roundFacts } from "./facts.js";
import { resultsList } from "./results.js";
import { revealControls } from "./reveals.js";
import { rungWindow } from "./rung.js";
import { keepFocus, roomSource, Stage } from "./stage.js";

/** @import { RoomContext, View } from "../context.js" */

// With more lanes than this the ladder needs the whole width.
const MAX_LANES_BESIDE_LIST = 14;
const TICK_MS = 200;

/**
 * @param {RoomContext} context
 * @returns {View}
 */
export function ladderRound(context) {
  const isScreen = context.mode === "screen";
  const stage = new Stage({
    ...roomSource(context),
    onChange() {
      results.update();
      refresh();
    },
    onPick: (lane) => reveals.reveal(lane),
    onSpot: (spot) => rungs.add(spot),
  });
  const facts = roundFacts(stage.subject.round);
  const results = resultsList(stage);
  const rungs = rungWindow(context, stage);
  const reveals = revealControls(context, stage);
  const end = endButton(context, stage);
  const isWide = stage.subject.names.length > MAX_LANES_BESIDE_LIST;
  const flip = button(t("ladder.results"), flipToList, "small");
  const tools = stage.tools();
  if (isScreen && isWide) tools.append(Object.assign(flip, { ariaPressed: "false", onmousedown: keepFocus }));
  const bar = h("div", { class: "ladder-bar" }, stage.caption, rungs.node, reveals.node, end.node);
  const live = h(
    "div",
    { class: "ladder-live" },
    h("div", { class: "ladder-top" }, facts.node, tools),
    stage.node,
    bar,
  );
  const node = h(
    "div",
    { class: `ladder-round ${isWide ? "wide" : "narrow"}`, "data-mode": context.mode },
    live,
    results.node,
  );
  /** @type {{ node: HTMLElement, basis: string } | undefined} */
  let steps;

  function flipToList() {
    flip.ariaPressed = String(node.classList.toggle("listing"));
  }

  /** Time alone changes these too: the window for rungs closes, and paths arrive. */
  function refresh() {
    facts.update(stage.subject.round);
    reveals.update(rungs.update());
    end.update();
    if (stage.isOver) showEnding();
  }

  function showEnding() {
    const { round, names } = stage.subject;
    if (!steps) {
      clearInterval(ticking);
      facts.node.append(checkMark(round, context.seen(round.number)));
      if (!isScreen) results.node.append(exportBar(round, results.lines));
    }
    const basis = `${context.you.host} ${names}`;
    if (steps?.basis === basis) return;
    steps?.node.remove();
    steps = { node: bar.appendChild(nextSteps(context, stage, results.lines)), basis };
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    rungs.onKey(event);
    if (event.defaultPrevented || !isClicker(event, isScreen) || !context.you.host) return;
    if (stage.isOver && !flip.isConnected) return;
    event.preventDefault();
    if (event.repeat) return;
    const lane = reveals.nextLane();
    if (lane >= 0) reveals.reveal(lane);
    else if (stage.isOver) flipToList();
    else stage.board.skip();
  }

  const ticking = setInterval(refresh, TICK_MS);
  addEventListener("keydown", onKey);
  return {
    node,
    update() {
      stage.update();
      refresh();
    },
    dispose() {
      clearInterval(ticking);
      removeEventListener("keydown", onKey);
      stage.board.dispose();
    },
  };
}

/**
 * Whether a key means "next", as on a presenter's clicker, and not something for what has the focus.
 * @param {KeyboardEvent} event
 * @param {boolean} isScreen
 */
function isClicker(event, isScreen) {
  const { code, target } = event;
  if (!isGameKey(event) || !(target instanceof Element)) return false;
  if (code === "Space") return !target.closest("button, summary");
  const isArrow = code === "ArrowRight" || (isScreen && code === "ArrowDown");
  return code === "PageDown" || (isArrow && !target.matches("[tabindex='0']:focus-visible"));
}
