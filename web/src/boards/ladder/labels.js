import { h } from "../../lib/dom.js";

/** @import { Band, Layout } from "./layout.js" */

/**
 * A row of labels, of which only those in view are in the page.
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
