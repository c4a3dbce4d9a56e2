import { button, h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { exportBar } from "../record/exports.js";
import { resultsList } from "./results.js";
import { Stage } from "./stage.js";

/** @import { LadderRound } from "sadari/protocol" */

/**
 * An ended ladder, which can be played again in the order in which it was revealed.
 * @param {LadderRound} record
 * @param {{ removed: string[], plays: boolean, isOnHub: boolean }} options Only the hub makes the files.
 * @returns {import("../context.js").View}
 */
export function ladderReplay(record, { removed, plays, isOnHub }) {
  const node = h("div", { class: "ladder-round wide", "data-mode": "replay" });
  const again = button(t("record.replay"), () => show(true), "primary");
  /** @type {Stage | undefined} */
  let stage;

  /** @param {boolean} fromStart */
  function show(fromStart) {
    stage?.board.dispose();
    const at = fromStart ? Date.now() : 0;
    const reveals = [{ at, players: [...new Set([...revealOrder(record), ...record.players])] }];
    const round = { ...record, status: fromStart ? "finished" : record.status, started_at: at, reveals };
    const read = () => ({ round: /** @type {LadderRound} */ (round), removed, player: null });
    stage = new Stage({ read, now: Date.now, onChange: () => results.update() });
    const results = resultsList(stage);
    if (isOnHub) results.node.append(exportBar(record, results.lines));
    const hadFocus = document.activeElement === again;
    const top = h("div", { class: "ladder-top" }, again, stage.tools());
    node.replaceChildren(h("div", { class: "ladder-live" }, top, stage.node, stage.caption), results.node);
    if (hadFocus) again.focus();
  }

  show(plays);
  return { node, update() {}, dispose: () => stage?.board.dispose() };
}

/**
 * A file's `reveals` are not part of its check, so they may be anything.
 * @param {LadderRound} record
 */
const revealOrder = ({ reveals }) =>
  Array.isArray(reveals) ? reveals.flatMap((reveal) => reveal?.players) : [];
