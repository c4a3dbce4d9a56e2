/** The parts of the track that stand still: the banks, the glass, the step numbers and the finish line. */

/** @import { Glass } from "./motion.js" */
/** @import { Layout } from "./track-layout.js" */

import { COLORS } from "../../../generated/palette.js";
import { holeSprite, paneSprite } from "./sprites.js";
import { pixelScale } from "./surface.js";

const BANK = "#3b3960";

/**
 * @param {CanvasRenderingContext2D} context Scaled to CSS pixels.
 * @param {Layout} layout
 * @param {number[]} edges
 * @param {number} best The furthest that anyone has come. The numbers are lit up to there.
 * @param {Glass | null} glass A relay's. In a race no two bridges are alike, so a step is one sheet with no sides.
 */
export function drawCourse(context, layout, edges, best, glass) {
  const { top, bottom, width, height, length, rem } = layout;
  const cliff = context.createLinearGradient(0, bottom, 0, height);
  cliff.addColorStop(0, "#24223f");
  cliff.addColorStop(1, "#24223f00");
  const finish = edges[length + 1];
  for (const [left, right] of [
    [0, edges[1]],
    [finish, width],
  ]) {
    context.fillStyle = BANK;
    context.fillRect(left, top, right - left, bottom - top);
    context.fillStyle = cliff;
    context.fillRect(left, bottom, right - left, height - bottom);
  }
  context.textAlign = "center";
  context.font = `700 ${0.85 * rem}px system-ui, sans-serif`;
  for (let step = 0; step < length; step += 1) {
    const pitch = edges[step + 2] - edges[step + 1];
    const gap = Math.max(1, Math.min(pitch * 0.07, 0.25 * rem));
    const [left, wide] = [Math.round(edges[step + 1] + gap), Math.round(pitch - 2 * gap)];
    if (glass) drawPanels(context, layout, left, wide, step, glass);
    else drawSheet(context, layout, left, wide, step < best);
    context.fillStyle = step < best ? COLORS.gold : "#8e9acb";
    const isNumbered = pitch > (step < 9 ? 0.9 : 1.45) * rem || (step + 1) % 5 === 0;
    context.fillText(isNumbered ? String(step + 1) : "·", left + wide / 2, 1.05 * rem);
  }
  // The last number is wider than a narrow step, so the line then begins below it.
  drawFinishLine(context, layout, finish, (finish - edges[length] > 1.45 * rem ? 0.3 : 1.3) * rem);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number} left
 * @param {number} width
 * @param {boolean} isReached
 */
function drawSheet(context, { top, bottom }, left, width, isReached) {
  context.fillStyle = isReached ? "#1f3d68" : "#16284a";
  context.fillRect(left, top, width, bottom - top);
  const depth = bottom - top;
  context.fillStyle = "#ffffff0d";
  context.beginPath();
  context.moveTo(left, top + depth * 0.4);
  context.lineTo(left + width, top + depth * 0.15);
  context.lineTo(left + width, top + depth * 0.35);
  context.lineTo(left, top + depth * 0.6);
  context.fill();
  context.fillStyle = isReached ? "#78aede" : "#3f6394";
  context.fillRect(left, top, width, 1);
  context.fillRect(left, bottom, width, 4);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number} left
 * @param {number} width
 * @param {number} step
 * @param {Glass} glass
 */
function drawPanels(context, { top, bottom }, left, width, step, { lit, broken }) {
  const row = (bottom - top) / 2;
  const depth = Math.round(row * 0.86);
  const scale = pixelScale();
  const size = /** @type {const} */ ([Math.max(1, width) * scale, depth * scale, 2 * scale]);
  ["U", "D"].forEach((side, index) => {
    const isHole = broken.some((panel) => panel.step === step && panel.direction === side);
    const sprite = isHole ? holeSprite(...size) : paneSprite(lit[step] === side ? "lit" : "plain", ...size);
    context.drawImage(sprite, left, Math.round(top + row * (index + 0.5) - depth / 2), width, depth);
  });
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Layout} layout
 * @param {number} left
 * @param {number} top
 */
function drawFinishLine(context, { bottom, rem, width }, left, top) {
  const rows = Math.round((bottom - top) / Math.min(0.6 * rem, width / 60));
  const square = (bottom - top) / rows;
  context.fillStyle = "#14162b";
  context.fillRect(left, top, 2 * square, bottom - top);
  context.fillStyle = COLORS.chalk;
  for (let row = 0; row < rows; row += 1)
    context.fillRect(left + (row % 2) * square, top + row * square, square, square);
}
