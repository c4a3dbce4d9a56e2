/** The controls after a draw: again, again without the winners, or anew for one winner who is not here. */

import { MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { errorText } from "../../../net/refusal.js";
import { toast } from "../../../ui/announce.js";
import { needWords } from "../../../ui/assets.js";
import { openDialog } from "../../../ui/dialog.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { openPublicStart } from "../public/start-dialog.js";
import { ladderCommand, startDraw, startLabel, startProblem } from "../setup/start.js";
import { replaceable, winnersToLeaveOut, withNoRepeats } from "./winners.js";

/** @import { Player } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { LadderView } from "../views/ladder-view.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needWords("draw");

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {LadderView | null} view Null after the last one left was picked, which takes no ladder.
 */
export function againControls(scope, context, view) {
  const latest = context.state.last_pick ? null : context.state.round;
  // What follows a public draw is public too, or the host could steer the draw that counts.
  const wasPublic = latest?.game === "ladder" && Boolean(latest.beacon);
  const wasSecret = latest?.game === "ladder" && Boolean(latest.secret);
  const wasBill = latest?.game === "ladder" && Boolean(latest.bill);
  const again = button("", () => begin((extra) => startDraw(context, extra)));
  const without = button("", () => run(drawWithoutWinners));
  const absent = button(t("draw.absent"), askWhoIsAbsent, "quiet");
  const setUp = button(t("draw.set_up"), () => context.showLobby(), "quiet");
  const problem = h("p", { class: "hint ladder-misfit", role: "status" });
  const winners = () => (view ? winnersToLeaveOut(context.state, view.subject.round) : []);
  const mayBeAbsent = () => (view ? replaceable(context.state, view.subject.round) : []);

  /** @param {() => Promise<unknown>} start */
  async function run(start) {
    if (again.disabled) return;
    again.disabled = without.disabled = true;
    await start().catch((error) => toast(errorText(error)));
    again.disabled = without.disabled = false;
  }

  /**
   * Starts a draw at once or, after a public one, asks for its time.
   * @param {(extra: { beacon_at?: number }) => Promise<unknown>} start
   * @param {boolean} [replaces]
   */
  function begin(start, replaces) {
    if (!wasPublic) return run(() => start({}));
    return openPublicStart(scope, context, { start: (beacon_at) => start({ beacon_at }), replaces });
  }

  /** The room keeps who has won, so they stay out after a reload, on other devices and when the prize changes. */
  async function drawWithoutWinners() {
    const { ladder } = context.state;
    if (!ladder) return;
    await Promise.all([
      context.send({ type: "set_picked", players: winners().map(({ id }) => id) }),
      context.send({ type: "set_ladder", ...withNoRepeats(ladder) }),
    ]);
    await startDraw(context);
  }

  /** @type {(winner: Player, extra: { beacon_at?: number }) => Promise<void>} */
  async function replace({ id }, extra) {
    await context.send({ ...ladderCommand(context), ...extra, replace: id });
    await context.send({ type: "sit_out", player: id, out: true });
  }

  function askWhoIsAbsent() {
    const choices = mayBeAbsent().map((winner) =>
      button(winner.name, () => {
        dialog.close();
        begin((extra) => replace(winner, extra), true);
      }),
    );
    const hint = h("p", {}, t("draw.absent.hint"));
    const dialog = openDialog(t("draw.absent.title"), hint, h("div", { class: "row" }, ...choices));
    scope.onClose(() => dialog.close());
  }

  /** "Again" would mislead between a bill and any other draw, so there the button names what it draws. */
  function ordinaryLabel() {
    const { label, bill, no_repeats } = context.state.ladder ?? {};
    if (label && Boolean(bill) !== wasBill) return t("draw.named", { label });
    return t(no_repeats ? "draw.next_pick" : "draw.again");
  }

  function render() {
    const { state, you, mode } = context;
    const isOver = view?.isOver ?? true;
    const isAllowed = you.host || (state.members_start && you.player !== null && !wasPublic);
    // A stray tap must not lock the room into another secret draw, which lasts for weeks.
    const mayStart = isOver && state.ladder !== null && isAllowed && !wasSecret;
    const isHosting = mayStart && you.host;
    const takesTurns = Boolean(state.ladder?.no_repeats);
    const misfit = mayStart ? startProblem(state) : null;
    const leftOut = isHosting && !misfit && !wasPublic ? winners() : [];
    const [count, name] = [leftOut.length, leftOut[0]?.name ?? ""];

    again.hidden = !mayStart || misfit !== null;
    again.toggleAttribute("data-clicker", takesTurns);
    setText(again, wasPublic ? t("start.public.again") : startLabel(state, ordinaryLabel()));
    without.hidden = count === 0;
    setText(without, count > 1 ? t("draw.without_winners", { count }) : t("draw.without", { name }));
    absent.hidden = !isHosting || mayBeAbsent().length === 0;
    setUp.hidden = !isOver || !you.host || mode === "screen";
    const repeatsBill = mayStart && wasBill && state.ladder?.bill && state.schedule;
    setText(problem, misfit ? misfitText(misfit) : repeatsBill ? t("draw.bill_stays") : "");
    problem.hidden = !problem.textContent;
  }

  scope.bind(() => [view?.isOver, context.state, context.you], render);
  return h("div", { class: "ladder-part" }, problem, again, without, absent, setUp);
}

/**
 * The room holds a single result while its host has yet to type a total or a list.
 * @param {NonNullable<ReturnType<typeof startProblem>>} misfit
 */
function misfitText(misfit) {
  return misfit.needed < MIN_LADDER_PLAYERS ? t("draw.undecided") : t(`draw.${misfit.reason}`, misfit);
}
