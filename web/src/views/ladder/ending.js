/** The host's ways to end a draw, and everyone's next steps once it has ended. */

import { confirmAction } from "../../lib/dialog.js";
import { button, h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { copyText } from "../../lib/share.js";
import { winnersOf } from "./outcomes.js";

/** @import { RoomContext } from "../context.js" */
/** @import { Stage } from "./stage.js" */

/**
 * Either way every outcome is published, so the host is told that first.
 * @param {RoomContext} context
 * @param {Stage} stage
 */
export function endButton(context, stage) {
  const action = () => t(stage.subject.round.reveals.length ? "ladder.end" : "ladder.cancel");
  const node = button("", end, "small quiet");

  async function end() {
    if (await confirmAction(action(), t("ladder.end_warning")))
      context.attempt({ type: "end_round", round: stage.subject.round.number });
  }

  function update() {
    node.hidden = !context.you.host || stage.subject.round.status !== "running";
    setText(node, action());
  }

  return { node, update };
}

/**
 * @param {RoomContext} context
 * @param {Stage} stage
 * @param {() => string} lines
 */
export function nextSteps(context, stage, lines) {
  const { round, names } = stage.subject;
  const winners = round.status === "finished" ? winnersOf(round, context.state.ladder) : [];

  /** @param {string[]} leftOut */
  function drawAgain(leftOut) {
    const seated = context.state.players.map(({ id }) => id);
    const players = round.players.filter((player) => seated.includes(player) && !leftOut.includes(player));
    context.attempt({ type: "start_ladder", round: round.number + 1, players });
  }

  const name = names[round.players.indexOf(winners[0]?.player)];
  const without =
    winners.length > 1
      ? t("ladder.without_winners", { count: winners.length })
      : t("ladder.without", { name });
  const forHost = [
    button(t("ladder.again"), () => drawAgain([])),
    winners.length > 0 && button(without, () => drawAgain(winners.map(({ player }) => player))),
    context.mode === "room" && button(t("ladder.set_up"), () => context.showLobby(), "quiet"),
  ];
  const copy = context.mode === "room" && button(t("record.copy"), () => copyText(lines()), "primary");
  return h("div", { class: "row ladder-controls" }, copy, ...(context.you.host ? forHost : []));
}
