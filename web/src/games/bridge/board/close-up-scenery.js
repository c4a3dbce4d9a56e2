/** What surrounds the racer in the close-up: girders, lamps, targets and the queue. */

/** @import { Panel } from "sadari/protocol" */
/** @import { Deck } from "./deck.js" */
/** @import { Motion } from "./motion.js" */

import { COLORS } from "../../../generated/palette.js";
import { characterOf } from "../../../ui/players.js";
import { hasFallen } from "../standings.js";
import { drawFigure } from "./close-up-figures.js";
import { FALL_MS, spotOf } from "./motion.js";

const QUEUE_SPOTS = [
  [-2.05, -0.1],
  [-2.45, 0.55],
  [-2.05, 1.2],
];
const STILL = { lift: 0, tilt: 0, squash: 0 };

/**
 * The girders, a lamp over each step and its number. Lamps are lit as far as the racer has ever come.
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {number} first
 * @param {number} last
 * @param {number} best
 */
export function drawFrame(context, deck, first, last, best) {
  const { height, length, line, pitch } = deck;
  context.fillStyle = "#39416b";
  for (const row of [0, 1]) {
    for (const side of [-0.3, 0.3]) {
      context.fillRect(
        deck.x(-0.6),
        Math.round(deck.y(row) + side * deck.panelDepth),
        pitch * (length + 0.2),
        line * 2,
      );
    }
  }
  context.fillRect(deck.x(first), Math.round(height * 0.12), pitch * (last - first + 1), line);
  for (let step = Math.max(0, first); step <= Math.min(last, length - 1); step += 1) {
    deck.drawLamp(context, step, step < best, height * 0.12);
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Panel} panel
 */
export function drawTarget(context, deck, panel) {
  const { x, y } = spotOf(panel);
  const size = deck.panelDepth * 0.24;
  const tip = panel.direction === "U" ? -size : size;
  context.fillStyle = context.strokeStyle = COLORS.gold;
  context.lineWidth = deck.line * 1.5;
  context.strokeRect(...deck.box({ x, y }));
  context.fill(new Path2D(`M${deck.x(x)} ${deck.y(y) + tip}l${size * 1.2} ${-2 * tip}h${-size * 2.4}z`));
}

/**
 * Draws a racer who has fallen and not yet retried, hovering over the hole.
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Motion} motion
 * @param {number} now
 */
export function drawGhost(context, deck, { racer, fall }, now) {
  if (!fall || !hasFallen(racer)) return;
  const risen = Math.min(1, ((now - fall.at) / FALL_MS - 0.7) / 0.3);
  if (risen <= 0) return;
  const character = characterOf(racer.player);
  context.globalAlpha = 0.7 * risen;
  drawFigure(
    context,
    deck,
    { ...fall, ...STILL, lift: 0.8 * risen, tilt: -0.2, mood: "dizzy" },
    character,
    0.85,
  );
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {string[]} queue
 */
export function drawQueue(context, deck, queue) {
  QUEUE_SPOTS.slice(0, queue.length).forEach(([x, y], index) => {
    const character = characterOf(queue[index]);
    drawFigure(context, deck, { x, y, ...STILL, mood: "tense" }, character, 0.55);
  });
}
