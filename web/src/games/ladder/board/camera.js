/** Decides what a board that scrolls should show, and scrolls there until the viewer takes over. */

import { clamp } from "./layout.js";

/** @import { Pose } from "./poses.js" */
/** @import { Moment } from "./timeline.js" */

/**
 * The point to keep in view: a climber, the last covered cards, or else the character in focus.
 * Its x is NaN when a crowd runs and nobody is in focus, since then only its level matters.
 * @param {import("./layout.js").Layout} layout
 * @param {Pose[]} poses
 * @param {Moment} moment
 * @param {number} focus
 */
export function aimOf({ foot, field }, poses, { runs, finalists, landed }, focus) {
  const lane = finalists.length && !finalists.includes(focus) ? finalists[0] : focus;
  /** @param {number | undefined} wanted */
  const poseOf = (wanted) => poses.find((pose) => pose.lane === wanted);
  const followed = poseOf(-1) ?? poseOf(lane);
  const level = (followed ?? poseOf(runs[0]?.lanes[0] ?? [...landed.keys()].at(-1)))?.y;
  if (level === undefined) return null;
  // Towards the end it looks further ahead, to take in the cards.
  return [followed?.x ?? NaN, level + (foot * level) / field.height / 2];
}

/**
 * A scroll position that is part of the way towards centring a point, and at least far enough to show it.
 * @type {(from: number, to: number, size: number, part: number) => number}
 */
export const towards = (from, to, size, part) =>
  Number.isNaN(to) ? from : clamp(from + (to - size / 2 - from) * part, to - size * 0.8, to - size * 0.2);

export class Camera {
  #scroller;
  #isHeld = false;

  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.#scroller = scroller;
    for (const type of ["wheel", "touchmove", "pointerdown", "keydown"])
      scroller.addEventListener(type, () => (this.#isHeld = true), { passive: true });
  }

  /** Takes the scrolling back from the viewer, because something new is worth seeing. */
  release() {
    this.#isHeld = false;
  }

  /**
   * @param {number[]} point
   * @param {{ width: number, height: number }} window
   * @param {number[]} parts Across, and down.
   */
  approach([x, y], { width, height }, [across, down]) {
    if (this.#isHeld) return;
    const { scrollLeft, scrollTop } = this.#scroller;
    const [left, top] = [towards(scrollLeft, x, width, across), towards(scrollTop, y, height, down)];
    if (Math.hypot(left - scrollLeft, top - scrollTop) >= 0.5) this.#scroller.scrollTo(left, top);
  }

  /**
   * Goes where the viewer asks.
   * @param {number[]} point
   * @param {{ width: number, height: number }} window
   */
  centre([x, y], { width, height }) {
    this.#scroller.scrollTo(x - width / 2, y - height / 2);
  }
}
