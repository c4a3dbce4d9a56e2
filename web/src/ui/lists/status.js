/** The line under a list's box: what became of the last list, and one thing to do about it. */

import { button, h, setText } from "../dom.js";

/** @param {HTMLElement} file The button that chooses a file, which ends the line. */
export function statusLine(file) {
  const text = h("p", { role: "status" });
  /** @type {(() => unknown) | undefined} */
  let act;
  const action = button("", () => act?.(), "small");
  action.hidden = true;
  return {
    node: h("div", { class: "list-status" }, text, h("div", { class: "row" }, action, file)),
    /**
     * @param {string} words
     * @param {[label: string, act: () => unknown]} [offer]
     */
    show(words, offer) {
      setText(text, words);
      setText(action, offer?.[0] ?? "");
      action.hidden = !offer;
      act = offer?.[1];
    },
  };
}
