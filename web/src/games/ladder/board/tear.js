/** Tears a ladder off on each side where it goes on out of view, so that a slice never looks whole. */

import { h } from "../../../ui/dom.js";

/** @import { Side } from "./layout.js" */
/** @import { Scene } from "./painter.js" */

/** @type {Side[]} */
export const SIDES = ["left", "right", "top", "bottom"];
const TOOTH = 8;
// Above and below, a gap parts the rails from the labels that they do not lead to.
const GAP = 18;

/**
 * A strip of bare paper with a zigzag along its inner edge.
 * @param {Side} side
 * @param {number} density
 * @param {Scene} scene
 */
export function tear(side, density, { layout: { window }, colors }) {
  const isLevel = side === "top" || side === "bottom";
  const [length, gap] = isLevel ? [window.width, GAP] : [window.height, 1];
  const depth = gap + TOOTH + 2;
  const [width, height] = (isLevel ? [length, depth] : [depth, length]).map((size) =>
    Math.ceil(size * density),
  );
  const context = /** @type {CanvasRenderingContext2D} */ (h("canvas", { width, height }).getContext("2d"));
  context.scale(density, density);
  if (!isLevel) context.transform(0, 1, 1, 0, 0, 0);
  if (side === "bottom" || side === "right") context.transform(1, 0, 0, -1, 0, depth);
  const teeth = `l${TOOTH} ${TOOTH}l${TOOTH} ${-TOOTH}`.repeat(Math.ceil(length / TOOTH / 2) + 1);
  const outline = new Path2D(`M${-TOOTH} -9V${gap}${teeth}V-9z`);
  Object.assign(context, { fillStyle: colors.ground, strokeStyle: colors.line, lineWidth: 2 });
  context.fill(outline);
  context.stroke(outline);
  Object.assign(context.canvas.style, { width: `${width / density}px`, height: `${height / density}px` });
  return context.canvas;
}
