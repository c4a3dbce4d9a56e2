/** A bridge round over a video: its track, its leaders and its falls, each on a solid plate. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Motion } from "../board/motion.js" */
/** @import { RoomContext, View } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { needStyles, needWords } from "../../../ui/assets.js";
import { h, reducedMotion } from "../../../ui/dom.js";
import { nextMotions } from "../board/motion.js";
import { cheerLayer } from "../crowd/cheer-layer.js";
import { finishCountdown, roundClock } from "./clock.js";
import { endedPlates } from "./ended-plates.js";
import { feedList } from "./feed.js";
import { createFeedItems } from "./feed-items.js";
import { makeRoomFor } from "./names.js";
import { raceTrack } from "./race-track.js";
import { titleIn } from "./series-title.js";
import { shownRound } from "./shown-round.js";
import { raceSound } from "./soundtrack.js";
import { leaderList } from "./standings.js";
import { createTicker } from "./ticker.js";
import { turnClock } from "./turns.js";

needWords("bridge");
needStyles(
  "games/bridge/views/parts.css",
  "games/bridge/views/results.css",
  "games/bridge/views/overlay.css",
);

const LEADERS = 3;
const FEED_LINES = 4;
const TICKS_A_RANKING = 4;

/** @type {View} */
export function bridgeOverlay(scope, context) {
  const { round, names, ending } = shownRound(scope, context);
  const plates = h("div", { class: "bridge-plates" });
  const node = h("div", { class: "bridge-overlay" }, plates);
  node.style.setProperty("--racers", String(round().racers.length));

  scope.bind(names, (all) => makeRoomFor(node, all));
  scope.rebuild(ending, (part, hasEnded) => {
    plates.classList.toggle("running", !hasEnded);
    if (hasEnded) plates.replaceChildren(endedPlates(part, context, round(), names));
    else plates.replaceChildren(...runningPlates(part, context, round, names));
  });
  return node;
}

/**
 * The track along the foot of the picture, above it the leaders and the feed, and above those the cheers.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 */
function runningPlates(scope, context, round, names) {
  const { now } = context;
  const [text, ranking] = [scope.manualChild(), scope.manualChild()];
  const clock = roundClock(text, round, now, () => titleIn(context.state, round()));
  const turn = turnClock(text, round, names, now);
  const hear = raceSound(text, round, now, -1);
  const feedItems = createFeedItems();
  const feed = feedList(ranking, () => feedItems.read().slice(0, FEED_LINES), names, round().players);
  const leaders = leaderList(ranking, round, names, LEADERS);
  const course = raceTrack(scope, { round, now, names, own: -1 });
  course.node.append(finishCountdown(text, round, now), clock.countdown);
  /** @type {Motion[] | null} */
  let motions = null;
  let ticks = 0;

  function draw() {
    motions = nextMotions(reducedMotion() ? null : motions, round(), null, performance.now());
    course.show(round(), motions);
  }

  /** @param {Scope[]} due */
  function refresh(due) {
    draw();
    course.direct(-1);
    for (const paced of due) paced.update();
  }

  const ticker = createTicker(scope, () => refresh(++ticks % TICKS_A_RANKING ? [text] : [text, ranking]));

  feedItems.reset(round());
  context.subscribe(scope, (event) => {
    if (event.type !== "retried") feedItems.add(round(), event);
    hear(event);
  });
  scope.bind(names, () => refresh([text, ranking]));
  scope.bind(round, () => {
    draw();
    ticker.nudge();
  });
  return [
    cheerLayer(scope, context),
    h("div", { class: "bridge-news" }, leaders, feed),
    h("section", { class: "bridge-night bridge-strip" }, clock.node, turn, course.node),
  ];
}
