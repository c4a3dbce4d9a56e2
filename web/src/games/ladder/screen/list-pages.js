/** The Big screen's list of results: as large as it fits, and else in pages that turn by themselves. */

import { h } from "../../../ui/dom.js";
import { pager } from "./pager.js";

/** @import { Scope } from "../../../ui/scope.js" */

// Type sizes in rem. The smallest can still be read from the back of a classroom.
const SIZES = [3, 2.5, 2.1, 1.8, 1.6, 1.45, 1.3, 1.15];

/**
 * Splits a list into pages. Columns that do not fit the frame run on to its right,
 * so a page is the list moved one frame to the left.
 * @param {Scope} scope
 * @param {HTMLElement} list
 */
export function listPages(scope, list) {
  const frame = h("div", { class: "ladder-pages" }, list);
  const { controls, turn, setCount } = pager(scope, (page) => list.style.setProperty("--page", String(page)));

  /** @param {number} size */
  function pagesAt(size) {
    list.style.setProperty("--size", `${size}rem`);
    const { left, width } = list.getBoundingClientRect();
    const gap = Number.parseFloat(getComputedStyle(list).columnGap);
    const end = list.lastElementChild?.getBoundingClientRect().right ?? left;
    // Less a pixel or two, so that rounding adds no empty page.
    return Math.max(1, Math.ceil((end - left + gap - 2) / (width + gap)));
  }

  /** Takes the largest type that needs no more pages than the smallest does, with no row wider than the frame. */
  function fit() {
    if (!frame.clientWidth) return setCount(1);
    const smallest = Math.min(...SIZES);
    const fewest = pagesAt(smallest);
    const isUnbroken = () => Number.parseFloat(getComputedStyle(list).columnWidth) <= frame.clientWidth;
    const size = SIZES.find((size) => pagesAt(size) <= fewest && isUnbroken()) ?? smallest;
    setCount(pagesAt(size));
  }

  scope.onResize(frame, fit);
  return { frame, controls, fit, turn };
}
