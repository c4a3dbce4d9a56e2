/** @import { BridgeRound, Racer } from "sadari/protocol" */

import { t } from "../../../ui/i18n.js";

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * From the start to a racer's crossing, to the hundredth, since finishes are close.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export function crossingTime(round, racer) {
  return t("bridge.seconds", { seconds: (((racer.moved_at ?? 0) - round.starts_at) / 1000).toFixed(2) });
}

/** @param {BridgeRound} round */
export function roundTitle({ number, mode, length }) {
  return t("bridge.title", { number, mode: t(`bridge.mode.${mode}`), length });
}

/**
 * A crossing's time, or else how far the racer came. Survivors arrive together, so they have no time.
 * @param {BridgeRound} round
 * @param {Racer} racer
 */
export function progressText(round, racer) {
  const isTimed = racer.status === "crossed" && round.mode !== "survival";
  return isTimed ? crossingTime(round, racer) : `${racer.best}/${round.length}`;
}
