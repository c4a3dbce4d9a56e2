import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shareBar } from "../../../ui/record/share-bar.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { ladderStage } from "../ending/stage.js";
import { revealsIn } from "../ending.js";
import { roundHeading } from "./heading.js";
import { LadderView } from "./ladder-view.js";
import { resultsList } from "./results.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { ReplayView } from "../../game.js" */

/**
 * An ended ladder, which can be played again in the order in which it was revealed.
 * @type {ReplayView<LadderRound>}
 */
export function ladderReplay(scope, record, { roster, plays, isOnHub }) {
  const node = h("div", { class: "ladder-round wide", "data-mode": "replay" });
  const again = button(t("record.replay"), restart);
  let playings = plays ? 1 : 0;

  function restart() {
    playings += 1;
    scope.update();
  }

  const round = { ...record, reveals: revealsIn(record) };
  const loadLooks = async () => (await import("../secret/looks-list.js")).looksButton;
  const looks = slot(
    scope,
    placeholder(),
    () => record.secret,
    loadLooks,
    record,
    () => roster,
  );
  scope.rebuild(
    () => playings,
    (part) => {
      const view = new LadderView(part, {
        round: () => round,
        roster: () => roster,
        viewer: () => null,
        // Until it is played, the round lies so long ago that its end is shown.
        now: playings ? Date.now : () => Number.MAX_SAFE_INTEGER,
        playFromStart: playings > 0,
      });
      const stage = ladderStage(part, node, view);
      const results = resultsList(part, view, stage.isOver);
      const sharing = { lines: results.lines, order: results.lanes, room: () => roster };
      const hadFocus = document.activeElement === again;
      const heading = roundHeading(
        part,
        () => round,
        () => roster,
      );
      const top = h("div", { class: "ladder-top" }, heading, view.tools(), stage.toggle);
      const controls = h(
        "div",
        { class: "row ladder-controls" },
        again,
        isOnHub && shareBar(part, record, sharing),
        looks,
      );
      const bar = h("div", { class: "ladder-bar" }, view.caption, controls);
      node.replaceChildren(h("div", { class: "ladder-live" }, top, view.node, bar), results.node);
      if (hadFocus) again.focus();
    },
  );
  return node;
}
