/** How an ended round, and each racer's part in it, is put into words. */

/** @import { BridgeRound, Racer } from "sadari/protocol" */

import { t } from "../../../ui/i18n.js";
import { hadNoTurn, hasFallen, isStillIn, winnersOf } from "../standings.js";
import { progressText } from "./text.js";

const NAMED_WINNERS = 3;

/**
 * A racer's outcome in a word or three. Whoever the host or the clock stopped has neither won nor failed.
 * @param {BridgeRound} round
 * @param {Racer} racer
 * @returns {{ text: string, tone: "good" | "bad" | "" }}
 */
export function stampOf(round, racer) {
  const isSurvival = round.mode === "survival";
  if (isSurvival && !isStillIn(racer))
    return { text: t("bridge.out_at", { step: racer.best + 1 }), tone: "bad" };
  if (racer.status === "crossed" || (isSurvival && round.end_reason === "complete"))
    return { text: t(isSurvival ? "bridge.survived" : "bridge.success"), tone: "good" };
  if (hadNoTurn(round, racer)) return { text: t("bridge.no_turn"), tone: "" };
  const wasStopped = round.end_reason !== "complete" && racer.status !== "quit";
  if (!wasStopped && hasFallen(racer)) return { text: t("bridge.failure"), tone: "bad" };
  const ranOut = wasStopped && round.end_reason === "time_limit";
  return { text: t(ranOut ? "bridge.time_up" : "bridge.unfinished"), tone: "" };
}

/**
 * The tries that a racer took, or in survival the lives that they kept.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export function effortOf(round, racer) {
  if (hadNoTurn(round, racer)) return "";
  if (round.mode !== "survival") return t("bridge.tries", { count: racer.attempt });
  const hasLives = (round.lives ?? 1) > 1 && isStillIn(racer);
  return hasLives ? t("bridge.lives_left", { count: racer.lives ?? 0 }) : "";
}

/**
 * How far a racer came, unless they had no turn.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export const progressOf = (round, racer) => (hadNoTurn(round, racer) ? "" : progressText(round, racer));

/**
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export function outcomeText(round, racer) {
  const parts = [stampOf(round, racer).text, effortOf(round, racer), progressOf(round, racer)];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Who won, or why nobody did.
 * @param {BridgeRound} round
 * @param {readonly string[]} names By lane, as shown.
 */
export function verdictText(round, names) {
  if (round.status === "cancelled") return t("bridge.cancelled");
  const winners = winnersOf(round).map(({ lane }) => names[lane]);
  if (winners.length > NAMED_WINNERS) return t("bridge.winners.many", { count: winners.length });
  if (winners.length > 1) return t("bridge.winners", { names: winners.join(", ") });
  if (winners.length === 1) return t("bridge.winner", { name: winners[0] });
  if (round.mode !== "survival") return t("bridge.no_winner");
  const count = round.racers.filter(isStillIn).length;
  return count > 0 ? t("bridge.still_in", { count }) : t("bridge.no_survivor");
}

/**
 * Why the round ended. After a crossing, a finish window is the only clock.
 * @param {BridgeRound} round
 */
export function endReasonText({ end_reason, finish_window_s, racers }) {
  const hasClosed =
    end_reason === "time_limit" && finish_window_s && racers.some(({ status }) => status === "crossed");
  return t(`bridge.ended.${hasClosed ? "finish_window" : end_reason}`);
}
