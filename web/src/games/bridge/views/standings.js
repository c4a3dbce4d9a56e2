/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Placing } from "../standings.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { awaitsFirstTurn, shownStandings } from "../standings.js";
import { nameTag } from "./names.js";
import { pagedList } from "./paged-list.js";
import { progressText } from "./text.js";

/**
 * Live standings. A click on a row follows that racer, as the arena's list does for a keyboard.
 * @param {Scope} scope
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 * @param {number} own
 * @param {(lane: number) => void} follow
 */
export function standingsPanel(scope, round, names, own, follow) {
  const { node, show } = pagedList(scope, t("bridge.standings"), () => standingRow(follow));
  node.classList.add("bridge-standings");
  scope.bind(
    () => [round(), names()],
    ([round, names]) => show(shownStandings(round).map((placing) => ({ placing, round, names, own }))),
  );
  return node;
}

/**
 * The first few of the standings, with no controls.
 * @param {Scope} scope
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 * @param {number} count
 */
export function leaderList(scope, round, names, count) {
  const rows = round()
    .racers.slice(0, count)
    .map(() => standingRow());
  scope.bind(
    () => [round(), names()],
    ([round, names]) => {
      const placings = shownStandings(round);
      for (const [index, row] of rows.entries())
        row.fill({ placing: placings[index], round, names, own: -1 });
    },
  );
  return h("ol", { class: "bridge-night bridge-rows bridge-leaders" }, ...rows.map((row) => row.node));
}

/** @param {(lane: number) => void} [follow] */
function standingRow(follow) {
  const [place, attempts, progress] = [h("b"), h("span", { class: "hint" }), h("b")];
  const name = nameTag();
  let shown = -1;
  const node = h("li", { onclick: follow && (() => follow(shown)) }, place, name.node, attempts, progress);
  return {
    node,
    /** @param {{ placing: Placing, round: BridgeRound, names: string[], own: number }} item */
    fill({ placing: { lane, racer, place: rank }, round, names, own }) {
      shown = lane;
      node.classList.toggle("own", lane === own);
      node.classList.toggle("crossed", racer.status === "crossed");
      setText(place, rank ? String(rank) : "–");
      name.set(names[lane], racer.player);
      const tries = awaitsFirstTurn(racer) ? "" : t("bridge.tries", { count: racer.attempt });
      setText(attempts, racer.status === "quit" ? t("bridge.out") : tries);
      setText(progress, progressText(round, racer));
    },
  };
}
