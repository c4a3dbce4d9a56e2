/** Fits the list of who has looked to the Big screen, which nobody scrolls. */

import { h } from "../../../ui/dom.js";
import { rowPages } from "../screen/row-pages.js";

/** @import { SecretDraw } from "./draw.js" */
/** @import { Scope } from "../../../ui/scope.js" */

// Type sizes in rem. A list that does not fit at the last turns its own pages.
const SIZES = [3, 2.5, 2, 1.7, 1.5, 1.3, 1.15];

/**
 * @param {Scope} scope
 * @param {HTMLElement} list
 * @param {SecretDraw} draw
 */
export function fittedList(scope, list, draw) {
  const pages = rowPages(scope);
  const box = h("div", { class: "secret-box" }, list);
  const fits = () => list.offsetHeight <= box.clientHeight;

  function fit() {
    pages.join();
    for (const size of SIZES) {
      list.style.fontSize = `${size}rem`;
      if (fits()) break;
    }
    pages.split(list, fits);
  }

  scope.bind(() => [draw.looks(), draw.names()], fit);
  scope.onResize(box, fit);
  return h("div", { class: "slot" }, box, h("div", { class: "secret-pager" }, pages.controls));
}
