/** Paints a label on a canvas, as the page's style sheet would set it. */

import { standsUpright } from "../board/extent.js";

/** @typedef {{ fill: string, edge: string, ink: string }} Look */

const LINE_HEIGHT = 1.15;
const PADDING = 4;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {string} text
 * @param {{ left: number, top: number, width: number, height: number }} box
 * @param {Look & { font: number, family: string, turned: boolean }} style
 */
export function paintLabel(context, text, { left, top, width, height }, style) {
  const { fill, edge, ink, font, family } = style;
  context.save();
  context.translate(left + width / 2, top + height / 2);
  // A thick stroke with round joins gives the box its round corners.
  context.lineJoin = "round";
  for (const [color, lineWidth] of /** @type {const} */ ([
    [edge, 12],
    [fill, 8],
  ])) {
    Object.assign(context, { strokeStyle: color, lineWidth });
    context.strokeRect(6 - width / 2, 6 - height / 2, width - 12, height - 12);
  }
  context.fillStyle = fill;
  context.fillRect(6 - width / 2, 6 - height / 2, width - 12, height - 12);
  Object.assign(context, { fillStyle: ink, textAlign: "center", textBaseline: "middle" });
  context.font = `800 ${font}px ${family}`;
  /** @param {string} line */
  const measure = (line) => context.measureText(line).width;
  const isTurned = style.turned && measure(text) > width - PADDING;
  if (isTurned && standsUpright(text)) {
    // The label was sized for a space as narrow as it is in a level line.
    const stepOf = (/** @type {string} */ letter) => (letter === " " ? measure(letter) : font);
    const depthOf = (/** @type {string} */ line) =>
      [...line].reduce((sum, letter) => sum + stepOf(letter), 0);
    for (const [line, x] of centred(wrap(text, height - PADDING, depthOf), -font * LINE_HEIGHT)) {
      let y = -depthOf(line) / 2;
      for (const letter of line) {
        context.fillText(letter, x, y + font / 2);
        y += stepOf(letter);
      }
    }
  } else {
    const room = (isTurned ? height : width) - PADDING;
    if (isTurned) context.rotate(Math.PI / 2);
    for (const [line, y] of centred(wrap(text, room, measure), font * LINE_HEIGHT))
      context.fillText(line, 0, y, room);
  }
  context.restore();
}

/** Each item with its offset from the middle. @type {(items: string[], spacing: number) => [string, number][]} */
const centred = (items, spacing) => items.map((item, at) => [item, (at - (items.length - 1) / 2) * spacing]);

/**
 * Breaks between words, and inside one that is longer than a line.
 * @param {string} text
 * @param {number} room
 * @param {(line: string) => number} measure
 */
function wrap(text, room, measure) {
  const lines = [""];
  for (const word of text.split(/(?= )/)) {
    for (const piece of measure(word.trim()) > room ? [...word] : [word]) {
      const longer = lines[lines.length - 1] + piece;
      if (measure(longer) <= room || longer === piece) lines[lines.length - 1] = longer;
      else lines.push(piece.trim());
    }
  }
  return lines;
}
