/** The small pictures that a bridge is made of. Each is drawn once for a size, and then only copied. */

import { COLORS } from "../../../generated/palette.js";
import { pixelScale } from "./surface.js";

const GLASS = {
  plain: { face: "#2b4f7c", speck: "#223a63", edge: "#78aede", shine: "#ffffff26" },
  lit: { face: "#5cf2c4", speck: "#27a385", edge: "#e2fff5", shine: "#ffffff8c" },
};

/**
 * @param {number} width
 * @param {number} height
 */
function blankSprite(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * @param {keyof typeof GLASS} kind
 * @param {number} width
 * @param {number} depth
 * @param {number} line
 */
export function paneSprite(kind, width, depth, line) {
  const { face, speck, edge, shine } = GLASS[kind];
  const context = blankSprite(width, depth);
  // Too small to look like glass, a panel is darker, and leaves the eye to the racer.
  const isSpeck = Math.min(width, depth) < 10 * pixelScale();
  context.fillStyle = isSpeck ? speck : face;
  context.fillRect(0, 0, width, depth);
  if (isSpeck) return context.canvas;
  const slant = depth * 0.6;
  /** @type {(left: number, wide: number) => string} */
  const streak = (left, wide) =>
    `M${width * left + slant} 0h${width * wide}l${-slant} ${depth}h${-width * wide}z`;
  context.fillStyle = shine;
  context.fill(new Path2D(streak(0.18, 0.16) + streak(0.4, 0.05)));
  context.fillStyle = context.strokeStyle = edge;
  context.lineWidth = line;
  context.strokeRect(line / 2, line / 2, width - line, depth - line);
  context.fillRect(0, depth - line * 2, width, line * 2);
  return context.canvas;
}

/**
 * Jagged corners and a cross, so that a hole never reads by colour alone.
 * @param {number} width
 * @param {number} depth
 * @param {number} line
 */
export function holeSprite(width, depth, line) {
  const context = blankSprite(width, depth);
  context.fillStyle = "#04060f";
  context.fillRect(0, 0, width, depth);
  context.save();
  context.scale(width / 10, depth / 10);
  context.fillStyle = GLASS.plain.edge;
  context.fill(new Path2D("M0 0h3L1 2l1 2L0 6zM10 10H7l2-2-1-3 2-2zM10 0v2L8 0zM0 10V8l2 2z"));
  context.restore();
  const arm = Math.min(width, depth) * (depth < 16 ? 0.9 : 0.5);
  context.strokeStyle = "#ff6b6b";
  context.lineWidth = Math.max(2, line * 2.5);
  context.lineCap = "round";
  context.stroke(
    new Path2D(`M${(width - arm) / 2} ${(depth - arm) / 2}l${arm} ${arm}m0 ${-arm}l${-arm} ${arm}`),
  );
  return context.canvas;
}

/**
 * A numbered lantern.
 * @param {number} number
 * @param {boolean} isLit
 * @param {number} radius
 */
export function lampSprite(number, isLit, radius) {
  const span = Math.ceil(radius * 4.8);
  const context = blankSprite(span, span);
  context.translate(span / 2, span / 2);
  context.fillStyle = isLit ? COLORS.gold : "#2c3560";
  context.shadowColor = isLit ? "#ffb347" : "transparent";
  context.shadowBlur = radius * 1.3;
  context.arc(0, 0, radius, 0, 2 * Math.PI);
  context.fill();
  context.shadowBlur = 0;
  context.fillStyle = isLit ? COLORS.ink : "#b4bfe6";
  context.font = `700 ${radius * 1.15}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.fillText(String(number), 0, radius * 0.42);
  return context.canvas;
}
