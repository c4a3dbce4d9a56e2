/** A ladder round, running and ended, for a host, a player, a spectator and the Big screen. */

import { toast } from "../../../ui/announce.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { proofMark } from "../../../ui/record/check-mark.js";
import { memo } from "../../../ui/scope.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { ownLine } from "../ending/card.js";
import { ladderStage } from "../ending/stage.js";
import { endingOf, isClimbedTo } from "../ending.js";
import { takesRungs } from "../state.js";
import { nextDraw, readingTime } from "./after.js";
import { boardUnlessSecret } from "./board-or-secret.js";
import { roundHeading } from "./heading.js";
import { keepFocus, LadderView, roomSource } from "./ladder-view.js";
import { resultsList } from "./results.js";

/** @import { RoundContext } from "../../game.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @typedef {object} Draw What the host's controls work on.
 * @property {LadderView} view
 * @property {(lane: number) => boolean} isCovered
 * @property {() => boolean} isTakingRungs
 * @property {(lane: number) => unknown} reveal Also closes the time for rungs.
 */

// With more lanes than this the ladder needs the whole width.
const MAX_LANES_BESIDE_LIST = 14;
const TICK_MS = 200;

/**
 * @param {Scope} scope
 * @param {RoundContext} context
 * @param {typeof import("../screen/round.js") | null} bigScreen Code that only the Big screen loads.
 */
export function ladderRound(scope, context, bigScreen) {
  const loadSecret = async () => (await import("../secret/round.js")).secretRound;
  return boardUnlessSecret(scope, context, loadSecret, (part) => boardRound(part, context, bigScreen));
}

/**
 * @param {Scope} outer
 * @param {RoundContext} context
 * @param {typeof import("../screen/round.js") | null} bigScreen
 */
function boardRound(outer, context, bigScreen) {
  context.show.begin();
  outer.bind(
    () => node.offsetTop,
    (top) => node.style.setProperty("--above", `${top}px`),
  );
  // The animation updates this scope too. Reading `offsetTop` there would lay the page out within a frame.
  const scope = outer.child();
  const playFromStart = context.show.isLate;
  const source = roomSource(context);
  const view = new LadderView(scope, { ...source, onPick: pick, playFromStart });
  const round = () => view.subject.round;
  const { number, players } = round();
  const [isScreen, isWide] = [context.mode === "screen", players.length > MAX_LANES_BESIDE_LIST];
  const node = h("div", { class: `ladder-round ${isWide ? "wide" : "narrow"}`, "data-mode": context.mode });
  const pages = bigScreen?.rowPages(scope);
  const stage = ladderStage(scope, node, view, pages);
  const results = resultsList(scope, view, stage.isOver, bigScreen?.listPages);
  /** Sent and perhaps not yet answered, so that two quick presses reveal two people. */
  const asked = new Set();

  /**
   * One whom a path is still climbing to counts as covered, or a button would tell who it is.
   * @param {number} lane
   */
  function isCovered(lane) {
    if (lane < 0 || asked.has(lane)) return false;
    if (isClimbedTo(round(), players[lane])) return !view.rows.some((row) => row.lane === lane);
    return !round().outcomes.some(({ player }) => player === players[lane]);
  }

  function isTakingRungs() {
    return takesRungs(round(), context.state.players, context.now());
  }

  /** @param {number} lane */
  function mayReveal(lane) {
    const isAllowed = context.you.host || (lane === view.subject.own && !context.state.host_reveals);
    return isAllowed && isRunning() && isCovered(lane) && !isTakingRungs();
  }

  /** @param {number} lane */
  function pick(lane) {
    if (mayReveal(lane)) reveal(lane);
  }

  /** @param {number} lane */
  async function reveal(lane) {
    if (!isCovered(lane)) return;
    asked.add(lane);
    // Where the host's page has stopped waiting for rungs, the hub's clock may not quite have.
    await context.attempt({
      type: "reveal",
      round: number,
      players: [players[lane]],
      skip_rungs: context.you.host,
    });
    asked.delete(lane);
  }

  const isRunning = () => round().status === "running";
  const isHosting = () => context.you.host && isRunning();
  const mayRevealOwn = () => mayReveal(view.subject.own);
  const ownResult = () => view.rows.find(({ lane }) => lane === view.subject.own)?.result;

  const hasSeatWithoutLane = memo(
    () => context.state.players,
    (seats) => seats.some(({ id }) => !players.includes(id)),
  );
  const loadAbsent = async () => (await import("./absent.js")).absentNote;
  const absent = slot(scope, placeholder(), hasSeatWithoutLane, loadAbsent, context, round());
  const loadHost = async () => (await import("../host/controls.js")).hostControls;
  const host = slot(scope, placeholder(), () => context.you.host, loadHost, context, {
    view,
    isCovered,
    isTakingRungs,
    reveal,
  });
  const loadRungs = async () => (await import("./rung.js")).rungWindow;
  const rungs = slot(scope, placeholder(), isTakingRungs, loadRungs, context, view);
  const sharing = { lines: results.lines, order: results.lanes, room: () => context.state };
  const loadShare = async () => {
    const { shareBar } = await import("../../../ui/record/share-bar.js");
    return (/** @type {Scope} */ part) => shareBar(part, source.round(), sharing);
  };
  // A restore can turn a finished round into a cancelled one, which is shared as such.
  const share = slot(scope, placeholder(), () => !isScreen && !isRunning() && round().status, loadShare);
  scope.show(share, stage.isOver);
  const loadLooks = async () => (await import("../secret/looks-list.js")).looksButton;
  const looks = slot(scope, placeholder(), () => round().secret, loadLooks, round(), source.roster);
  scope.show(looks, stage.isOver);

  const mine = button(t("ladder.reveal_mine"), () => pick(view.subject.own));
  scope.show(mine, mayRevealOwn);
  scope.toggleClass(mine, "primary", () => !context.you.host);
  const own = scope.show(placeholder(), () => !(stage.isShown() || isHosting()));
  scope.bind(ownResult, (result) =>
    own.replaceChildren(...(result === undefined ? [] : [ownLine(players[view.subject.own], result)])),
  );
  const hint = h("p", { class: "hint" });
  scope.show(
    hint,
    () => isRunning() && !(isTakingRungs() || mayRevealOwn() || isHosting() || stage.isShown()),
  );
  scope.bind(
    () => [view.rows.length, isCovered(view.subject.own)],
    ([count, awaitsOwn]) => {
      const progress = t("ladder.progress", { count, all: players.length });
      hint.textContent = awaitsOwn ? `${t("ladder.host_reveals")} ${progress}` : progress;
    },
  );

  const heading = roundHeading(scope, round, () => context.state);
  const mark = heading.appendChild(proofMark(scope, context, stage.isOver));
  // On a phone, the notice of a failed check needs a line of its own, as stamps do.
  scope.bind(
    () => mark.dataset.holds === "false",
    (hasFailed) => hasFailed && heading.classList.add("stamped"),
  );
  const list = bigScreen && pages && bigScreen.screenKeys(scope, node, { view, stage, pages, results });
  const top = h(
    "div",
    { class: "ladder-top", onmousedown: keepFocus },
    heading,
    view.tools(),
    list,
    stage.toggle,
  );
  const controls = h("div", { class: "row ladder-controls", onmousedown: keepFocus });
  controls.append(rungs, mine, own, host, hint, share, looks, nextDraw(scope, context, view, stage.isOver));
  const bar = h("div", { class: "ladder-bar" }, view.caption, controls);
  node.append(h("div", { class: "ladder-live" }, top, absent, view.node, bar), results.node);

  // Time alone closes the window for rungs, and finishes the sketch.
  const stopTicking = scope.every(TICK_MS, scope.update);
  scope.bind(stage.isOver, (isOver) => {
    if (!isOver) return;
    stopTicking();
    const { picked, rows } = endingOf(round());
    context.show.end(readingTime(picked.length || rows.length));
  });
  // A race does not wait for this screen's paths, so a player whom it takes away is told their result.
  scope.onClose(() => {
    const result = round().outcomes.find(({ player }) => player === context.you.player)?.result;
    if (result && !view.isOver && context.show.isOutdated()) toast(`${t("ladder.yours")} ${result}`);
  });
  return node;
}
