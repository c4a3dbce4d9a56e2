/** Measures labels, and keeps only those in view in the page. */

import { h } from "../../lib/dom.js";

/** @import { Band, Extent, Layout } from "./layout.js" */
/** @typedef {Record<"names" | "results", ReturnType<typeof extentOf>>} Extents */

const SQUARE = /[\p{sc=Hangul}\p{sc=Han}\u3000-\u30ff\uff01-\uff60]/gu;
// A word longer than this may break anywhere, as Japanese does.
const LONGEST_WORD = 10;

/**
 * @param {readonly string[]} labels
 * @param {string} fontFamily
 * @returns {Extent & { breaksWords: boolean }}
 */
export function extentOf(labels, fontFamily) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  ruler.font = `800 100px ${fontFamily}`;
  /** @param {string} text */
  const ems = (text) => {
    // These take a full em when turned, whatever their width.
    const rest = text.replace(SQUARE, "");
    return text.length - rest.length + (rest ? ruler.measureText(rest).width / 96 : 0);
  };
  const distinct = [...new Set(labels)];
  const whole = Math.max(1, ...distinct.map(ems));
  const word = distinct.some((label) => label.includes(" "))
    ? Math.max(...distinct.flatMap((label) => label.split(" ")).map(ems))
    : whole;
  const breaksWords = word > LONGEST_WORD;
  return { whole, word: breaksWords ? 1.4 : word + 0.4, breaksWords };
}

/**
 * A row of labels.
 * @param {string} kind
 * @param {(column: number) => { node: HTMLElement, update: () => void }} build
 */
export function labelBand(kind, build) {
  const node = h("div", { class: `ladder-band ladder-${kind}` });
  /** @type {Map<number, ReturnType<typeof build>>} */
  const labels = new Map();
  return {
    node,
    /** @type {(layout: Layout, band: Band, breaksWords: boolean) => void} */
    size({ pitch, gutter, margin }, { turned, font, depth }, breaksWords) {
      const sizes = { pitch, gutter, margin, size: font, depth };
      for (const [name, value] of Object.entries(sizes)) node.style.setProperty(`--${name}`, `${value}px`);
      node.classList.toggle("turned", turned);
      node.classList.toggle("breaking", breaksWords);
      node.hidden = depth === 0;
    },
    /** @type {(first: number, end: number, isStale: boolean) => void} */
    show(first, end, isStale) {
      for (const [column, label] of labels) {
        if (column < first || column >= end) {
          label.node.remove();
          labels.delete(column);
        } else if (isStale) label.update();
      }
      for (let column = end - 1; column >= first; column--) {
        if (labels.has(column)) continue;
        const label = build(column);
        label.node.style.setProperty("--column", String(column));
        label.update();
        node.insertBefore(label.node, labels.get(column + 1)?.node ?? null);
        labels.set(column, label);
      }
    },
  };
}
