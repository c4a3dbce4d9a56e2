/** Everything that shows a race or a relay in motion, live or replayed. It sends nothing. */

/** @import { BridgeRound, Panel, RoomEvent } from "sadari/protocol" */
/** @import { Motion } from "../board/motion.js" */
/** @import { Child } from "../../../ui/dom.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { needStyles, needWords } from "../../../ui/assets.js";
import { h, reducedMotion } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { closeUp } from "../board/close-up.js";
import { nextMotions } from "../board/motion.js";
import { caption } from "./caption.js";
import { finishCountdown, roundClock } from "./clock.js";
import { darkStage } from "./dark-stage.js";
import { walkerOf } from "./director.js";
import { feedList } from "./feed.js";
import { createFeedItems } from "./feed-items.js";
import { followMenu } from "./follow.js";
import { makeRoomFor } from "./names.js";
import { raceTrack } from "./race-track.js";
import { raceSound } from "./soundtrack.js";
import { standingsPanel } from "./standings.js";
import { createTicker } from "./ticker.js";
import { queueList, turnClock } from "./turns.js";

needWords("bridge");
needStyles("games/bridge/views/parts.css", "games/bridge/views/arena.css");

/**
 * A spectator's main view is the track. A racer's is their own bridge, with the track below.
 * @param {Scope} scope
 * @param {object} viewer
 * @param {() => BridgeRound} viewer.round
 * @param {() => number} viewer.now The round's clock.
 * @param {() => string[]} viewer.names
 * @param {number} viewer.own The viewer's lane, or -1.
 * @param {() => number} [viewer.backed] The lane that the viewer backs, or -1.
 * @param {() => string} [viewer.title]
 * @param {() => Panel | null} [viewer.aim] The viewer's own step, while it awaits its verdict.
 * @param {Child} [viewer.pad] Set beside the close-up.
 * @param {Child} [viewer.over] Laid over the main view.
 * @param {Child[]} viewer.tools Set in the row below the board.
 */
export function createArena(scope, viewer) {
  const { round, now, names, own, backed, title, aim = () => null, pad, over, tools } = viewer;
  const first = round();
  const count = first.racers.length;
  const isWatching = own < 0 && count > 1;

  /** @type {Motion[] | null} */
  let motions = null;
  let [chosen, directed, followed] = [-1, 0, 0];
  let ticks = 0;
  let still = reducedMotion();

  // Text changes at the ticker's pace, to be readable. The lists take turns, to spare any one frame.
  const text = scope.manualChild();
  const lists = Array.from({ length: 3 }, () => scope.manualChild());

  const clock = roundClock(text, round, now, title);
  const turn = turnClock(text, round, names, now);
  const words = caption(text, round, names, () => followed);
  const hear = raceSound(text, round, now, own);
  const feedItems = createFeedItems();
  const standings = count > 1 && standingsPanel(lists[0], round, names, own, follow);
  const feed = feedList(lists[1], feedItems.read, names, first.players);
  const queue = first.relay && count > 1 && queueList(lists[2], round, names, own);
  const menu = followMenu(scope, first, names, own, follow);
  const onpick = isWatching && !first.relay ? follow : undefined;
  const course = count > 1 ? raceTrack(scope, { round, now, names, own, backed, onpick }) : null;
  // A relay's track has the one real bridge, so a spectator needs no second picture of it.
  const close = isWatching && first.relay ? null : closeUp(scope, first);
  const main = isWatching ? course : close;
  main?.node.append(finishCountdown(text, round, now), clock.countdown, over || "");
  text.show(words.map, () => !isWatching || chosen >= 0);

  const featured = h(
    "div",
    { class: "bridge-night bridge-featured" },
    turn,
    words.node,
    close?.node,
    words.map,
  );
  const field = course && h("div", { class: "bridge-night bridge-field" }, course.node, queue);
  const latest = h("section", { class: "card bridge-latest" }, h("h3", {}, t("bridge.feed")), feed);
  const node = h(
    "div",
    { class: `bridge-arena ${first.mode}`, "data-view": isWatching ? "track" : "bridge" },
    clock.node,
    h("div", { class: "bridge-main" }, featured, field),
    h("div", { class: "bridge-side" }, pad, standings, latest),
    h("div", { class: "row bridge-tools" }, menu.node, ...tools),
  );
  node.style.setProperty("--racers", String(count));
  darkStage(scope, node);

  /** @param {number} lane */
  function follow(lane) {
    menu.choose(lane);
    refresh([]);
  }

  function draw() {
    const [current, choice] = [round(), aim()];
    const step = choice && now() >= current.starts_at ? { ...choice, lane: own } : null;
    motions = nextMotions(still ? null : motions, current, step, performance.now());
    chosen = menu.chosen(current, performance.now());
    followed = current.relay ? walkerOf(current) : chosen >= 0 ? chosen : directed;
    close?.show({ round: current, motions, lane: followed, own: followed === own, choice });
    course?.show(current, motions);
  }

  /** @param {Scope[]} due The lists to update with the board and the text. */
  function refresh(due) {
    draw();
    const next = course?.direct(chosen) ?? 0;
    if (next !== directed) {
      directed = next;
      draw();
    }
    for (const paced of [text, ...due]) paced.update();
  }

  const ticker = createTicker(scope, () => {
    still = reducedMotion();
    refresh([lists[++ticks % lists.length]]);
  });

  feedItems.reset(first);
  scope.bind(names, (all) => {
    makeRoomFor(node, all);
    refresh(lists);
  });
  scope.bind(
    () => [round(), aim()],
    () => {
      draw();
      ticker.nudge();
    },
  );
  // The viewer's own step does not wait for the ticker.
  scope.bind(() => round().racers[own], text.update);

  return {
    node,
    follow,

    /** @param {RoomEvent} event */
    report(event) {
      feedItems.add(round(), event);
      hear(event);
    },

    /** Shows the round as it now is, with nothing since the last moment played. */
    jump() {
      motions = null;
      feedItems.reset(round());
      refresh(lists);
    },
  };
}
