/** The stamp that says how many rules a draw has and what they do to its odds. It opens their list. */

/** @import { RuledDraw } from "./odds.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { needStyles } from "../../../ui/assets.js";
import { openDialog } from "../../../ui/dialog.js";
import { h, setText } from "../../../ui/dom.js";
import { ruleNotes } from "./notes.js";

needStyles("games/ladder/rules/rules.css");

/**
 * @param {Scope} scope
 * @param {() => RuledDraw} readDraw
 * @param {(() => readonly string[]) | null} readNames Null where the stamp is no control.
 */
export function ruleStamp(scope, readDraw, readNames) {
  const stamp = readNames
    ? h("button", { type: "button", "aria-haspopup": "dialog", onclick: showRules })
    : h("span");

  function showRules() {
    const notes = ruleNotes(readDraw());
    const lines = notes.lines(readNames?.() ?? []).map((line) => h("li", {}, line));
    const list = h("ul", { class: "rule-lines" }, ...lines);
    const dialog = openDialog(notes.odds(), h("p", {}, notes.meaning()), list);
    scope.onClose(() => dialog.close());
  }

  scope.bind(readDraw, (draw) => {
    const { isWarning, odds } = ruleNotes(draw);
    setText(stamp, odds());
    stamp.hidden = !stamp.textContent;
    stamp.className = isWarning ? "stamp rule-odds bad" : "stamp rule-odds";
  });
  return stamp;
}
