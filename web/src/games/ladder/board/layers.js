/** Two canvases, so that most frames repaint little: one that is only added to, and one for what changes. */

import { h } from "../../../ui/dom.js";
import { Painter } from "./painter.js";
import { lastStep, stepOf } from "./paths.js";
import { Runners, reachOf } from "./runners.js";

/** @import { Spot } from "../ladder.js" */
/** @import { Cast } from "./cast.js" */
/** @import { Scene } from "./painter.js" */
/** @import { Pose } from "./poses.js" */
/** @import { Moment, Run } from "./timeline.js" */

/**
 * @typedef {object} Picture
 * @property {Cast} cast
 * @property {Moment} moment
 * @property {Pose[]} poses
 * @property {number} focus The lane whose path stands out, or -1.
 * @property {string} tag Follows the viewer's own character.
 * @property {Spot} [cursor]
 */

// More bold paths than this would hide one another.
const MAX_BOLD = 6;
// In pixels. The still canvas reaches this far past the window, so that a scroll mostly just slides it.
const OVERSCAN = 160;
// In pixels. The moving canvas has this much to spare above and below, so that it seldom has to move.
const SLACK = 16;

export class Layers {
  still = h("canvas");
  moving = h("canvas");
  runners = new Runners();
  /** How far the still canvas begins before the window. */
  lead = { x: 0, y: 0 };
  /** The part of the window that the moving canvas covers. A browser copies all of a canvas that has changed. */
  strip = { top: 0, height: 0 };
  #density = 1;
  #overscan = { x: 0, y: 0 };
  /** What the still canvas was begun for. Empty makes the next frame begin it again. */
  #basis = "";
  /** The point of the ladder that is at the still canvas's corner. */
  #origin = { left: 0, top: 0 };
  /** @type {Map<number[], number>} The whole step up to which each run is on the still canvas. */
  #painted = new Map();

  /**
   * @param {Scene["layout"]} layout
   * @param {number} density
   */
  resize({ window: { width, height }, scrolls }, density) {
    const [x, y] = [scrolls.x ? OVERSCAN : 0, scrolls.y ? OVERSCAN : 0];
    [this.#overscan, this.#density, this.#basis] = [{ x, y }, density, ""];
    this.#setSize(this.still, width + x, height + y);
    this.strip.height = 0;
  }

  /**
   * @param {Scene} scene
   * @param {Picture} picture
   */
  paint(scene, picture) {
    const running = new Set(picture.moment.runs.flatMap(({ lanes }) => lanes));
    const settled = [...picture.moment.landed.keys()].filter((lane) => !running.has(lane));
    this.#paintStill(this.#slide(scene), picture, settled);
    this.#paintMoving(scene, picture, settled);
  }

  /**
   * @param {Scene} scene
   * @param {Picture} picture
   * @param {number[]} settled The lanes whose runs are over.
   */
  #paintStill(scene, { cast, moment: { sketched, landed, runs }, cursor }, settled) {
    const { round, own, characters } = cast;
    const [colorOf, end] = [colorsOf(scene, cast), lastStep(scene.ladder)];
    const hasLeft = landed.has(own) || runs.some(({ lanes, climbs }) => !climbs && lanes.includes(own));
    const basis = [sketched, hasLeft, settled.length, round.fingerprint, !cursor].join();
    const still = new Painter(this.still, scene);
    const stale = basis === this.#basis && sketched === 1 ? still.shiftFrom(this.#origin) : [still.area];
    if (basis !== this.#basis) this.#painted.clear();
    [this.#basis, this.#origin] = [basis, still.area];
    for (const area of stale) {
      still.repaint(area, () => {
        still.ladder(sketched, hasLeft ? -1 : own, settled.length === characters.length ? 0.25 : 1);
        if (cursor && sketched === 1) still.freeSpots();
        for (const rung of round.extra_rungs)
          still.addedRung(rung, colorOf(Math.max(0, round.players.indexOf(rung.player))), true);
        still.paths(settled, [0, end], { colorOf, alpha: 0.45 });
        for (const run of runs) {
          const start = run.climbs ? end : 0;
          still.paths(run.lanes, [start, this.#painted.get(run.lanes) ?? start], styleOf(scene, cast, run));
        }
      });
    }
    for (const run of runs) {
      const { whole } = placeOf(scene, run);
      const from = this.#painted.get(run.lanes) ?? (run.climbs ? end : 0);
      still.paths(run.lanes, [from, whole], styleOf(scene, cast, run));
      this.#painted.set(run.lanes, whole);
    }
  }

  /**
   * @param {Scene} scene
   * @param {Picture} picture
   * @param {number[]} settled The lanes whose runs are over.
   */
  #paintMoving(scene, { cast, moment, poses, focus, tag, cursor }, settled) {
    const { own, outcomes, stakes } = cast;
    const deciding = settled.filter((lane) => stakes.decides(outcomes[lane]?.result ?? ""));
    const bold = [own, ...(deciding.length > MAX_BOLD ? [] : deciding), focus];
    const standing = settled.filter((lane) => bold.includes(lane));
    const levels = standing.length || cursor ? [0, scene.layout.window.height] : reachOf(scene, poses);
    const covered = this.#cover(scene, levels);
    const [moving, colorOf] = [new Painter(this.moving, covered).clear(), colorsOf(scene, cast)];
    if (cursor) moving.addedRung(cursor, colorOf(own), false);
    moving.paths(standing, [0, lastStep(scene.ladder)], { colorOf, own, weight: 1.3 });
    for (const run of moment.runs) {
      const { whole, step } = placeOf(scene, run);
      moving.paths(run.lanes, [whole, step], { ...styleOf(scene, cast, run), own: -1 });
    }
    this.runners.paint(moving.context, covered, poses, { lane: own, tag });
  }

  /**
   * Slides the still canvas to where the scene is scrolled, and returns the scene that it holds.
   * @param {Scene} scene
   */
  #slide(scene) {
    const { layout, left, top } = scene;
    const spare = this.#overscan;
    const [x, y] = [spare.x && Math.max(0, left) % spare.x, spare.y && Math.max(0, top) % spare.y];
    if (x !== this.lead.x || y !== this.lead.y) this.still.style.transform = `translate(${-x}px, ${-y}px)`;
    this.lead = { x, y };
    const window = { width: layout.window.width + spare.x, height: layout.window.height + spare.y };
    return { ...scene, left: Math.round(left - x), top: Math.round(top - y), layout: { ...layout, window } };
  }

  /**
   * Makes the moving canvas cover the window between two levels, and returns the scene that it holds.
   * @param {Scene} scene
   * @param {number[]} levels
   */
  #cover(scene, [from, to]) {
    const { strip } = this;
    const { width, height } = scene.layout.window;
    const wanted = Math.min(height, Math.ceil((to - from) / SLACK + 3) * SLACK);
    const isResized = !strip.height || strip.height < to - from || strip.height > 2 * wanted;
    if (isResized) {
      strip.height = wanted;
      this.#setSize(this.moving, width, wanted);
    }
    if (isResized || (from < to && (from < strip.top || to > strip.top + strip.height))) {
      // A multiple of the slack is a whole number of device pixels, so nothing is blurred.
      strip.top = strip.height === height ? 0 : Math.max(0, Math.floor(from / SLACK - 1) * SLACK);
      if (strip.top + strip.height < to) strip.top = Math.ceil(to - strip.height);
      this.moving.style.transform = `translateY(${strip.top}px)`;
    }
    const layout = { ...scene.layout, window: { width, height: strip.height } };
    return { ...scene, top: scene.top + strip.top, layout };
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} width
   * @param {number} height
   */
  #setSize(canvas, width, height) {
    Object.assign(canvas, { width: width * this.#density, height: height * this.#density });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  }
}

/** @type {(scene: Scene, cast: Cast) => (lane: number) => string} */
const colorsOf =
  ({ colors }, { characters }) =>
  (lane) =>
    colors.lane(characters[lane]);

/**
 * A climb has nobody's colour until it arrives.
 * @param {Scene} scene
 * @param {Cast} cast
 * @param {Run} run
 */
const styleOf = (scene, cast, { climbs }) =>
  climbs
    ? { colorOf: () => scene.colors.line, weight: 1.3 }
    : { colorOf: colorsOf(scene, cast), own: cast.own };

/**
 * The step that a run has reached, and the last whole one behind it.
 * @param {Scene} scene
 * @param {Run} run
 */
function placeOf({ ladder }, run) {
  const step = stepOf(ladder, run);
  return { step, whole: run.climbs ? Math.ceil(step) : Math.floor(step) };
}
