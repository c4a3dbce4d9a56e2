/** Revealing: oneself for a player, anyone for the host. */

import { SKETCH_MS } from "../../boards/ladder/timeline.js";
import { button, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { keepFocus } from "./stage.js";

/** @import { RoomContext } from "../context.js" */
/** @import { Stage } from "./stage.js" */

// Allows for this clock running a little ahead of the server's.
const CLOCK_MARGIN_MS = 250;

/**
 * @param {RoomContext} context
 * @param {Stage} stage
 */
export function revealControls(context, stage) {
  const { number, players } = stage.subject.round;
  /** Sent and not yet answered, so that two quick presses reveal two people. */
  const asked = new Set();
  let hasAskedAll = false;
  const mine = button(t("ladder.reveal_mine"), () => reveal(stage.subject.own), "primary");
  const next = button("", () => reveal(nextLane()), "primary");
  const all = button(t("ladder.reveal_all"), revealAll);
  const choose = button(t("ladder.choose"), async () =>
    (await import("./choose.js")).openChooser(context, stage),
  );
  const hint = h("p", { class: "hint" });
  const node = h(
    "div",
    { class: "row ladder-controls", onmousedown: keepFocus },
    next,
    mine,
    all,
    choose,
    hint,
  );

  /** @param {number} lane */
  const isCovered = (lane) =>
    lane >= 0 &&
    !asked.has(lane) &&
    !stage.subject.round.outcomes.some(({ player }) => player === players[lane]);
  const nextLane = () => players.findIndex((_, lane) => isCovered(lane));

  /** @param {number} lane */
  async function reveal(lane) {
    const mayAsk = context.you.host || (lane === stage.subject.own && !context.state.host_reveals);
    if (node.hidden || !mayAsk || !isCovered(lane)) return;
    asked.add(lane);
    // An acknowledged lane stays asked, since its event may come later.
    if (!(await context.attempt({ type: "reveal", round: number, players: [players[lane]] })))
      asked.delete(lane);
  }

  async function revealAll() {
    if (hasAskedAll) return;
    hasAskedAll = true;
    hasAskedAll = await context.attempt({ type: "reveal", round: number, all: true });
  }

  let isAutomatic = context.use === "coffee";

  /** @param {boolean} isWaiting Rungs may still be added. */
  function update(isWaiting) {
    const { round, own, names } = stage.subject;
    const { host } = context.you;
    const lane = nextLane();
    node.hidden = isWaiting || stage.isOver;
    for (const control of [next, all, choose]) control.hidden = !host || round.status !== "running";
    mine.hidden = !isCovered(own) || (context.state.host_reveals && !host);
    mine.classList.toggle("primary", !host);
    if (lane >= 0) setText(next, t("ladder.next", { name: names[lane] }));
    const progress = t("ladder.progress", { count: stage.rows.length, all: players.length });
    setText(hint, mine.hidden && isCovered(own) ? `${t("ladder.host_reveals")} ${progress}` : progress);
    hint.hidden = !next.hidden || !mine.hidden;
    const readyAt = Math.max(round.started_at + SKETCH_MS, round.rungs_close_at + CLOCK_MARGIN_MS);
    if (isAutomatic && host && round.status === "running" && context.now() >= readyAt) {
      isAutomatic = false;
      revealAll();
    }
  }

  return { node, update, reveal, nextLane };
}
