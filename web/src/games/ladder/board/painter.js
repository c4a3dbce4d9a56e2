/** Paints the part of a ladder that is in view: thin rails and rungs, and thick coloured paths. */

import { clamp, inView } from "./layout.js";
import { cornersOf, lanesOn } from "./paths.js";

/** @import { Ladder, Spot } from "../ladder.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @typedef {{ line: string, ground: string, highlight: string, lane: (character: number) => string }} Colors
 * @typedef {{ left: number, top: number, width: number, height: number }} Area Of the ladder, in pixels.
 * @typedef {{ ladder: Ladder, layout: Layout, colors: Colors, left: number, top: number }} Scene
 */

// With thinner lines, round corners and slants would hardly show, yet take most of a frame to paint.
const THIN_LINE = 3.5;

export class Painter {
  #ladder;
  #layout;
  #colors;
  #scale;
  #view;
  #sides;
  #color = "";

  /**
   * A painter lasts for one frame.
   * @param {HTMLCanvasElement} canvas
   * @param {Scene} scene
   */
  constructor(canvas, { ladder, layout, colors, left, top }) {
    this.#ladder = ladder;
    this.#layout = layout;
    this.#colors = colors;
    this.#view = inView(ladder, layout, { left, top });
    this.#sides = [left, left + layout.window.width];
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const scale = canvas.width / layout.window.width;
    this.#scale = scale;
    /** All that the canvas shows. @type {Area} */
    this.area = { left, top, ...layout.window };
    context.setTransform(scale, 0, 0, scale, -left * scale, -top * scale);
    context.lineCap = context.lineJoin = "round";
    this.context = context;
  }

  clear() {
    this.context.save();
    this.context.resetTransform();
    this.context.clearRect(0, 0, this.context.canvas.width, this.context.canvas.height);
    this.context.restore();
    return this;
  }

  /**
   * Moves a picture that was painted at another scroll position into place, and returns the areas that it lacks.
   * @param {{ left: number, top: number }} origin
   * @returns {Area[]}
   */
  shiftFrom(origin) {
    const { area, context } = this;
    const [x, y] = [origin.left - area.left, origin.top - area.top];
    if (!x && !y) return [];
    const isFar = Math.abs(x) >= area.width || Math.abs(y) >= area.height;
    // A shift by part of a pixel would blur it.
    if (isFar || ![x, y].every((length) => Number.isInteger(length * this.#scale))) return [area];
    context.save();
    context.resetTransform();
    Object.assign(context, { globalAlpha: 1, globalCompositeOperation: "copy" });
    context.drawImage(context.canvas, x * this.#scale, y * this.#scale);
    context.restore();
    const beside = { ...area, left: x > 0 ? area.left : origin.left + area.width, width: Math.abs(x) };
    const level = { ...area, top: y > 0 ? area.top : origin.top + area.height, height: Math.abs(y) };
    return [beside, level].filter(({ width, height }) => width && height);
  }

  /**
   * Clears an area, and keeps all that `paint` does within it.
   * @param {Area} area
   * @param {() => void} paint
   */
  repaint(area, paint) {
    const { left, top, width, height } = area;
    const [{ context }, view, sides] = [this, this.#view, this.#sides];
    this.#view = inView(this.#ladder, { ...this.#layout, window: area }, area);
    this.#sides = [left, left + width];
    context.save();
    if (area === this.area) this.clear();
    else {
      context.beginPath();
      context.rect(left, top, width, height);
      context.clip();
      context.clearRect(left, top, width, height);
    }
    paint();
    context.restore();
    [this.#view, this.#sides, this.#color] = [view, sides, ""];
  }

  /**
   * @param {number} sketched From 0 to 1: rails first, then rungs from the top down.
   * @param {number} own The lane to highlight, or -1.
   * @param {number} strength The opacity, which is lowered once the paths cover the ladder.
   */
  ladder(sketched, own, strength) {
    const { x, y, lineWidth, pitch, field } = this.#layout;
    const { firstColumn, endColumn, firstRow, endRow } = this.#view;
    const [top, bottom] = [
      firstRow ? y(firstRow - 1) : 0,
      endRow < this.#ladder.rows ? y(endRow) : field.height,
    ];
    const weight = clamp(lineWidth * 0.4, 1.25, 3);
    const railEnd = top + (bottom - top) * Math.min(1, sketched * 2.5);
    if (own >= 0)
      this.#line(
        [x(own), top, x(own), railEnd],
        this.#colors.highlight,
        Math.min(pitch / 2, lineWidth * 4),
        0.55,
      );
    for (let column = firstColumn; column < endColumn; column++)
      this.#line([x(column), top, x(column), railEnd], this.#colors.line, weight, strength);
    this.#eachGap((row, gap) => {
      if (!this.#ladder.hasRung(row, gap)) return;
      // A slant of its own makes each rung look drawn by hand.
      const jitter = Math.sin(row * 12.9898 + gap * 78.233);
      const due = 0.2 + (0.55 * (row - firstRow)) / (endRow - firstRow) + 0.08 * jitter;
      const part = clamp((sketched - due) * 6, 0, 1);
      const slant = lineWidth < THIN_LINE ? 0 : jitter * weight * 0.45;
      if (part)
        this.#line(
          [x(gap), y(row) - slant, x(gap + part), y(row) + slant],
          this.#colors.line,
          weight,
          strength,
        );
    });
  }

  /** Dots where a rung may be added. */
  freeSpots() {
    const { x, y, lineWidth } = this.#layout;
    this.#eachGap((row, gap) => {
      if (this.#ladder.hasRoom({ row, gap }))
        this.#dot(x(gap + 0.5), y(row), lineWidth * 0.45, this.#colors.line, 0.4);
    });
  }

  /**
   * A player's own rung, with a knob at each end. One that is only being placed is dashed.
   * @param {Spot} spot
   * @param {string} color
   * @param {boolean} isPlaced
   */
  addedRung({ row, gap }, color, isPlaced) {
    const { x, y, lineWidth } = this.#layout;
    const ends = [x(gap), y(row), x(gap + 1), y(row)];
    if (!isPlaced) this.#line(ends, this.#colors.highlight, lineWidth * 3.5);
    const dashes = isPlaced
      ? [[0, 1]]
      : [
          [0.28, 0.4],
          [0.6, 0.72],
        ];
    for (const [from, to] of dashes)
      this.#line([x(gap + from), y(row), x(gap + to), y(row)], color, lineWidth * 0.9);
    for (const end of [gap, gap + 1]) this.#dot(x(end), y(row), Math.max(3, lineWidth * 1.3), color);
  }

  /**
   * @param {readonly number[]} lanes
   * @param {number[]} steps The two between which to paint, in either order.
   * @param {{ colorOf: (lane: number) => string, own?: number, weight?: number, alpha?: number }} style
   *   The path of the lane `own` is highlighted.
   */
  paths(lanes, steps, { colorOf, own, weight = 1, alpha = 1 }) {
    const { firstColumn, endColumn, firstRow, endRow } = this.#view;
    const from = Math.max(Math.min(...steps), firstRow);
    const to = Math.min(Math.max(...steps), endRow + 2);
    if (from >= to || !lanes.length) return;
    const [wanted, standing] = [new Set(lanes), lanesOn(this.#ladder, from)];
    const width = this.#layout.lineWidth * weight;
    // A path moves at most a column a step, so none from further off can come into view.
    const drift = Math.ceil(to - from) + 1;
    const end = Math.min(standing.length, endColumn + drift);
    for (let column = Math.max(0, firstColumn - drift); column < end; column++) {
      const lane = standing[column];
      if (!wanted.has(lane)) continue;
      const corners = cornersOf(this.#ladder, this.#layout, column, from, to);
      this.#line(corners, colorOf(lane), width, alpha);
      if (lane !== own) continue;
      this.context.globalCompositeOperation = "destination-over";
      this.#line(corners, this.#colors.highlight, width * 2 + 5);
      this.context.globalCompositeOperation = "source-over";
    }
  }

  /** @param {(row: number, gap: number) => void} visit */
  #eachGap(visit) {
    const { firstColumn, endColumn, firstRow, endRow } = this.#view;
    for (let row = firstRow; row < endRow; row++)
      for (let gap = firstColumn; gap < endColumn; gap++) visit(row, gap);
  }

  /** @type {(color: string, alpha: number) => CanvasRenderingContext2D} */
  #setColor = (color, alpha) => {
    if (color !== this.#color) this.context.fillStyle = this.context.strokeStyle = this.#color = color;
    this.context.globalAlpha = alpha;
    return this.context;
  };

  /** @type {(corners: number[], color: string, width: number, alpha?: number) => void} */
  #line = (corners, color, width, alpha = 1) => {
    const context = this.#setColor(color, alpha);
    if (this.#layout.lineWidth < THIN_LINE) {
      const [leftSide, rightSide] = this.#sides;
      for (let index = 2; index < corners.length; index += 2) {
        const left = Math.min(corners[index - 2], corners[index]) - width / 2;
        const across = Math.abs(corners[index] - corners[index - 2]) + width;
        // Many paths of a wide ladder only pass near the view.
        if (left > rightSide || left + across < leftSide) continue;
        const top = Math.min(corners[index - 1], corners[index + 1]) - width / 2;
        context.fillRect(left, top, across, Math.abs(corners[index + 1] - corners[index - 1]) + width);
      }
      return;
    }
    context.lineWidth = width;
    context.beginPath();
    context.moveTo(corners[0], corners[1]);
    for (let index = 2; index < corners.length - 2; index += 2) {
      const [fromX, fromY, x, y, toX, toY] = corners.slice(index - 2, index + 4);
      const room = Math.min(Math.hypot(x - fromX, y - fromY), Math.hypot(toX - x, toY - y));
      // A round corner shows which way a path goes on where it meets another.
      context.arcTo(x, y, toX, toY, Math.min(room / 2, this.#layout.lineWidth * 1.6));
    }
    context.lineTo(corners[corners.length - 2], corners[corners.length - 1]);
    context.stroke();
  };

  /** @type {(x: number, y: number, radius: number, color: string, alpha?: number) => void} */
  #dot = (x, y, radius, color, alpha = 1) => {
    const context = this.#setColor(color, alpha);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  };
}
