/** How much room labels need. */

import { h } from "../../../ui/dom.js";

/** @import { Labels } from "./layout.js" */

const SQUARE = /[\p{sc=Hangul}\p{sc=Han}\u3000-\u30ff\uff01-\uff60]/gu;
const MAX_LINES = 12;
// In ems. If a word is longer than `LONGEST_WORD`, lines may break anywhere, as they do in Japanese.
const LONGEST_WORD = 10;
const WIDEST_CHARACTER = 1.4;
const SPACE = 0.4;

/**
 * @param {readonly string[]} labels
 * @param {(text: string) => number} measure A text's width in ems.
 * @returns {Labels}
 */
export function extentOf(labels, measure) {
  /** @param {string} word */
  const ems = (word) => {
    // These take a full em when turned, whatever their width.
    const rest = word.replace(SQUARE, "");
    return word.length - rest.length + (rest ? measure(rest) : 0);
  };
  const wordings = [...new Set(labels)].map((label) => label.split(" ").map(ems));
  const breaksWords = wordings.some((words) => Math.max(...words) > LONGEST_WORD);
  const extent = Array.from({ length: MAX_LINES }, (_, breaks) => {
    /** @param {number[]} words */
    const anywhere = (words) => (lengthOf(words) + WIDEST_CHARACTER * breaks) / (breaks + 1);
    return Math.max(
      1,
      ...wordings.map((words) => (breaksWords ? anywhere(words) : shortestLine(words, breaks))),
    );
  });
  return { extent, breaksWords, stacks: labels.every(standsUpright) };
}

/** Whether every letter stays upright in a vertical line. @param {string} label */
export const standsUpright = (label) => !label.replace(SQUARE, "").trim();

/** @param {number[]} words */
const lengthOf = (words) => words.reduce((sum, word) => sum + SPACE + word);

/**
 * The shortest line on which words wrap with at most so many breaks.
 * @param {number[]} words
 * @param {number} breaks
 */
function shortestLine(words, breaks) {
  for (let line = Math.max(...words, lengthOf(words) / (breaks + 1)); ; line += SPACE / 2) {
    let [used, needed] = [-SPACE, 0];
    for (const word of words) {
      used += SPACE + word;
      if (used > line + 1e-9) [used, needed] = [word, needed + 1];
    }
    if (needed <= breaks) return line;
  }
}

/**
 * Measures in ems, with a little to spare, since small type is set wider.
 * @param {string} fontFamily
 */
export function rulerFor(fontFamily) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  ruler.font = `800 100px ${fontFamily}`;
  return (/** @type {string} */ text) => ruler.measureText(text).width / 97;
}
