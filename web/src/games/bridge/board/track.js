/** The track: every racer on one course, with one finish line. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Motion } from "./motion.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { h } from "../../../ui/dom.js";
import { FALL_MS, isMoving, poseOf, sharedGlass } from "./motion.js";
import { animate, layers, pixelScale, wipe } from "./surface.js";
import { TrackFigures } from "./track-figures.js";
import { columnEdges, layOutTrack, placeTags, xOf, yOf } from "./track-layout.js";
import { drawCourse } from "./track-scenery.js";
import { trackTags } from "./track-tags.js";

/**
 * @typedef {object} Billing Who stands out. It changes at a pace that can be read.
 * @property {number[]} order The lanes most worth naming, in that order.
 * @property {number} notable How many of those are drawn large and named in a crowd.
 * @property {number[]} lit Who is in the spotlight.
 * @property {number} front
 * @property {number} own
 * @property {number} backed
 * @property {number | null} focus The step that the camera closes in on.
 * @property {string[]} names
 * @property {number[]} ems The width of each name.
 */

const CAMERA_MS = 220;
const OTHER_FRAME_MS = 25;

/**
 * @param {Scope} scope
 * @param {BridgeRound} first
 * @param {(lane: number) => void} [onpick]
 */
export function trackBoard(scope, { length, players, relay }, onpick) {
  const canvases = layers();
  const tags = trackTags();
  const node = h("div", { class: "bridge-track", onclick: onpick && pick }, canvases.node, tags.node);
  /** @type {{ round: BridgeRound, motions: Motion[] } | undefined} */
  let scene;
  /** @type {Billing | undefined} */
  let billing;
  /** @type {TrackFigures | undefined} */
  let figures;
  /** @type {Set<number>} */
  let large = new Set();
  const camera = { step: 0, zoom: 0, at: 0 };
  let painted = "";
  let staged = "";
  let slowPartsAt = 0;

  function resized() {
    const [width, height] = [node.clientWidth, node.clientHeight];
    const rem = Number.parseFloat(getComputedStyle(node).fontSize);
    const layout = layOutTrack({
      width,
      height,
      rem,
      count: players.length,
      length,
      isRelay: Boolean(relay),
    });
    canvases.resize(width, height);
    figures = new TrackFigures(canvases.racers, layout, players);
    figures.edges = columnEdges(layout, camera);
    painted = "";
    chooseTags();
  }

  /**
   * Where a racer is in this frame. One who fell is where the glass broke.
   * @param {TrackFigures} figures
   * @param {Motion} motion
   * @param {number} lane
   * @param {number} now
   */
  function pointOf({ layout, edges }, motion, lane, now) {
    const spot = poseOf(motion, length, now) ?? motion.to;
    return { x: xOf(layout, edges, lane, spot.x), y: yOf(layout, lane, spot) };
  }

  function chooseTags() {
    if (!figures || !scene || !billing) return;
    const [drawn, { round, motions }, { order, notable, lit, ems }] = [figures, scene, billing];
    const { layout } = drawn;
    const named = layout.hasLanes ? order : order.slice(0, notable);
    large = new Set(layout.hasLanes || relay ? lit : named);
    const now = performance.now();
    const at = (/** @type {number} */ lane) => pointOf(drawn, motions[lane], lane, now);
    const wearers = named.map((lane) => {
      const reach = (large.has(lane) ? layout.featured : layout.figure) * 0.55;
      return { lane, reach, ems: ems[lane], ...at(lane) };
    });
    tags.show(placeTags(layout, wearers), round.racers, billing);
    tags.move(at);
    const next = JSON.stringify([[...large], lit, billing.focus]);
    if (next !== staged) redraw();
    staged = next;
  }

  /**
   * Moves the camera, and says whether it has further to go.
   * @param {number | null} focus
   * @param {number} now
   */
  function moveCamera(focus, now) {
    if (camera.zoom === 0) camera.step = focus ?? 0;
    const goal = { step: focus ?? camera.step, zoom: focus === null ? 0 : 1 };
    const isThere = Math.abs(goal.zoom - camera.zoom) + Math.abs(goal.step - camera.step) < 0.01;
    const share = 1 - Math.exp(-Math.min(now - camera.at, 50) / CAMERA_MS);
    camera.step = isThere ? goal.step : camera.step + (goal.step - camera.step) * share;
    camera.zoom = isThere ? goal.zoom : camera.zoom + (goal.zoom - camera.zoom) * share;
    camera.at = now;
    return !isThere;
  }

  /**
   * @param {TrackFigures} figures
   * @param {{ round: BridgeRound, motions: Motion[] }} scene
   * @param {number} now
   */
  function paintCourse(figures, { round, motions }, now) {
    const best = round.racers.reduce((most, racer) => Math.max(most, racer.best), 0);
    const glass = sharedGlass(round.relay, motions, now);
    const picture = JSON.stringify([camera.step, camera.zoom, best, glass]);
    if (picture === painted) return;
    painted = picture;
    figures.edges = columnEdges(figures.layout, camera);
    wipe(canvases.glass);
    canvases.glass.scale(pixelScale(), pixelScale());
    drawCourse(canvases.glass, figures.layout, figures.edges, best, glass);
  }

  /** @param {number} now */
  function draw(now) {
    if (!figures || !scene || !billing) return false;
    const [drawn, { motions }] = [figures, scene];
    const { layout } = drawn;
    const at = (/** @type {number} */ lane) => pointOf(drawn, motions[lane], lane, now);
    const isZooming = moveCamera(billing.focus, now);
    const isBusy = isZooming || motions.some((motion) => isMoving(motion, now));
    // Moving the text and the course costs half of a frame, so in a crowd they take every other one.
    if (layout.hasLanes || !isBusy || !painted || now - slowPartsAt > OTHER_FRAME_MS) {
      slowPartsAt = now;
      paintCourse(drawn, scene, now);
      tags.move(at);
    }
    wipe(canvases.racers);
    if (layout.hasLanes)
      for (const [lane, motion] of motions.entries()) drawn.drawProgress(lane, motion, at(lane).x);
    for (const lane of billing.lit) {
      // The light stays on a fall, though the racer may be back at the start already.
      const { fall } = motions[lane];
      const isFalling = fall && now >= fall.at && now < fall.at + FALL_MS;
      const { x, y } = isFalling
        ? { x: xOf(layout, drawn.edges, lane, fall.x), y: yOf(layout, lane, fall) }
        : at(lane);
      drawn.drawSpotlight(x, y);
    }
    for (let lane = 0; lane < motions.length; lane += 1)
      if (!large.has(lane)) drawn.drawRacer(lane, motions[lane], false, now);
    for (const lane of [...large].reverse()) drawn.drawRacer(lane, motions[lane], true, now);
    return isBusy;
  }

  /** Picks the racer nearest to a click. @param {MouseEvent} event */
  function pick({ clientX, clientY, target }) {
    if (!figures || !scene) return;
    const tagged = tags.laneAt(/** @type {Node} */ (target));
    const [drawn, { left, top }] = [figures, node.getBoundingClientRect()];
    const distances = scene.motions.map((motion, lane) => {
      const { x, y } = pointOf(drawn, motion, lane, performance.now());
      return Math.hypot(left + x - clientX, top + y - clientY);
    });
    const nearest = Math.min(...distances);
    if (tagged !== undefined || nearest < drawn.layout.featured)
      onpick?.(tagged ?? distances.indexOf(nearest));
  }

  const redraw = animate(scope, node, { resized, draw });
  return {
    node,

    /**
     * @param {BridgeRound} round
     * @param {Motion[]} motions
     */
    show(round, motions) {
      if (round !== scene?.round || motions.some((motion, lane) => motion !== scene?.motions[lane])) redraw();
      scene = { round, motions };
    },

    /** @param {Billing} next */
    bill(next) {
      billing = next;
      chooseTags();
    },
  };
}
