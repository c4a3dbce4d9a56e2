/** An ended round as a picture to post: its heading, its answer and its link. */

import { COLORS } from "../../generated/palette.js";
import { column, panel, row, text, within } from "./blocks.js";
import { answerOf } from "./card-answers.js";
import { fittedCanvas } from "./files.js";

/** @import { Block } from "./blocks.js" */
/** @import { Heading } from "./share-bar.js" */
/** @import { Summary } from "./summary.js" */

const [WIDTH, MARGIN, PADDING, GAP] = [1080, 36, 48, 36];
const INNER = WIDTH - 2 * (MARGIN + PADDING);
const CONFETTI = ["#ff8672", "#7db2ff", "#62d388", "#c9a0ff", COLORS.card];

/**
 * It is square, or as much taller as its names need.
 * @param {Summary} summary
 * @param {Heading} heading
 */
export function drawCard(summary, { title, detail, link, fingerprint }) {
  const quiet = { color: COLORS.muted, weight: 600 };
  const top = column(
    [text(title, 60, INNER, { align: 0.5 }), text(detail, 30, INNER, { ...quiet, align: 0.5 })],
    8,
    0.5,
  );
  const brand = row([logo(64), text("Sadari", 40, INNER, { weight: 900 })], 14);
  const left = INNER - brand.width;
  const source = column([text(link, 24, left - GAP, quiet), text(fingerprint, 24, left - GAP, quiet)], 2, 1);
  const bottom = row([brand, within(source, left, 1)], 0);
  const answer = answerOf(summary, INNER);
  const gap = Math.max(GAP, (INNER - top.height - answer.height - bottom.height) / 2);
  const sheet = panel(column([top, answer, bottom], gap, 0.5), {
    fill: COLORS.paper,
    edge: COLORS.ink,
    padding: [PADDING, PADDING],
    radius: 36,
  });
  const height = Math.round(sheet.height + 2 * MARGIN);
  const context = fittedCanvas(WIDTH, height, 1);
  context.fillStyle = COLORS.gold;
  context.fillRect(0, 0, WIDTH, height);
  if (summary.mood !== "calm") drawConfetti(context, height);
  sheet.draw(context, MARGIN, MARGIN);
  return context.canvas;
}

/**
 * Confetti over the whole picture, of which a border shows.
 * @param {CanvasRenderingContext2D} context
 * @param {number} height
 */
function drawConfetti(context, height) {
  for (let piece = 0; piece < height / 2; piece += 1) {
    context.save();
    // Steps of irrational size spread the pieces evenly, and the same way each time.
    context.translate(((piece * 0.7549) % 1) * WIDTH, ((piece * 0.5698) % 1) * height);
    context.rotate(piece);
    context.fillStyle = CONFETTI[piece % CONFETTI.length];
    context.fillRect(-9, -4, 18, 8);
    context.restore();
  }
}

/** The shapes of favicon.svg. @type {(size: number) => Block} */
const logo = (size) => ({
  width: size,
  height: size,
  draw(context, x, y) {
    const tile = { width: size, height: size, draw() {} };
    panel(tile, { fill: COLORS.gold, edge: COLORS.ink, padding: [0, 0], radius: size / 4 }).draw(
      context,
      x,
      y,
    );
    context.save();
    context.transform(size / 32, 0, 0, size / 32, x, y);
    Object.assign(context, { lineCap: "round", lineJoin: "round", lineWidth: 1.8 });
    context.stroke(new Path2D("M10 7v18M22 7v18M10 10h12M10 22h12"));
    Object.assign(context, { strokeStyle: COLORS.accent, lineWidth: 4.4 });
    context.stroke(new Path2D("M10 7v9h12v9"));
    context.restore();
  },
});
