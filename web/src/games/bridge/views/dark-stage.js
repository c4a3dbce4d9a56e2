/** @import { Scope } from "../../../ui/scope.js" */

import { needStyles } from "../../../ui/assets.js";

needStyles("games/bridge/views/parts.css");

/** @type {Set<HTMLElement>} */
const showing = new Set();

/**
 * Makes the whole page dark, in either theme, for as long as `node` is shown.
 * @param {Scope} scope
 * @param {HTMLElement} node
 */
export function darkStage(scope, node) {
  /** @param {boolean} isShown */
  function set(isShown) {
    if (isShown) showing.add(node);
    else showing.delete(node);
    document.body.classList.toggle("bridge-dark", showing.size > 0);
    if (showing.size > 0) document.body.dataset.theme = "dark";
    else delete document.body.dataset.theme;
  }
  scope.onResize(node, () => set(node.clientWidth > 0));
  scope.onClose(() => set(false));
}
