/** Everyone in a secret draw, with who has seen their result and what has become of their seat. */

import { needStyles, needWords } from "../../../ui/assets.js";
import { characterNode } from "../../../ui/character.js";
import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shownNames } from "../../../ui/players.js";
import { rulerFor } from "../board/extent.js";
import { isSeen, isUnusual, lookPhrases, looksByLane } from "./looks.js";

/** @import { LadderRound, Look } from "sadari/protocol" */
/** @import { Roster } from "../../../ui/players.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needWords("secret");
needStyles("games/ladder/secret/looks.css");

// Each character is a canvas, and a phone has memory for only so many.
export const MAX_CHARACTERS = 100;
const WIDEST_WORD_EM = 9;

/**
 * @param {Scope} scope
 * @param {() => readonly Look[]} looks By lane.
 * @param {() => readonly string[]} names
 */
export function looksList(scope, looks, names) {
  const rows = looks().map(({ player }, lane) => {
    const look = () => looks()[lane];
    const [figure, facts] = [h("span"), h("small")];
    const name = scope.text(h("bdi"), () => names()[lane]);
    const row = h("li", {}, figure, h("span", {}, name, " ", facts));
    scope.text(facts, () => lookPhrases(look()).join(" · "));
    scope.toggleClass(row, "unusual", () => isUnusual(look()));
    scope.bind(
      () => isSeen(look()),
      (hasSeen) => {
        row.classList.toggle("seen", hasSeen);
        if (looks().length <= MAX_CHARACTERS)
          figure.replaceChildren(characterNode(player, hasSeen ? "cheer" : "calm", 96));
      },
    );
    return row;
  });
  const list = h("ul", { class: "secret-looks" }, ...rows);
  // Columns are wide enough to keep a word whole, unless it is far longer than names are.
  const measure = rulerFor(getComputedStyle(document.body).fontFamily);
  scope.bind(names, (shown) => {
    const widest = Math.max(...shown.flatMap((name) => name.split(" ")).map(measure));
    list.style.setProperty("--word", `${Math.min(widest, WIDEST_WORD_EM)}em`);
  });
  return list;
}

/**
 * Opens the list after the reveal, when it tells who could have known what.
 * @param {Scope} scope
 * @param {LadderRound} record
 * @param {() => Roster} roster
 */
export function looksButton(scope, record, roster) {
  const [looks, names] = [looksByLane(record), shownNames(record, roster)];
  const open = () => openLiveDialog(scope, t("secret.looks"), (part) => looksList(part, () => looks, names));
  return button(t("secret.looks"), open, "quiet");
}
