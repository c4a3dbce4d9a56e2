/** A public draw's terms and its countdown, in words. */

import { needWords } from "../../../ui/assets.js";
import { t } from "../../../ui/i18n.js";
import { exactTime } from "../../../ui/record/public-proof.js";
import { isOrder, tallyWords } from "../outcomes.js";
import { drawsNames } from "../rules/odds.js";

/** @import { LadderRound } from "sadari/protocol" */

needWords("public");

const [MINUTE_S, HOUR_S, DAY_S] = [60, 3600, 86_400];

/**
 * The time left as a running clock, after any whole days.
 * @param {number} ms
 */
export function countdownText(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  const parts = [(seconds % DAY_S) / HOUR_S, (seconds % HOUR_S) / MINUTE_S, seconds % MINUTE_S];
  const [hours, ...rest] = parts.map((part) => String(Math.floor(part)).padStart(2, "0"));
  const clock = (seconds < HOUR_S ? rest : [hours, ...rest]).join(":");
  return seconds < DAY_S ? clock : t("public.days", { count: Math.floor(seconds / DAY_S), clock });
}

/**
 * What is to be had. It reads only what the fingerprint covers.
 * @param {Pick<LadderRound, "results" | "names">} round
 * @param {number} [most] How many different results to name.
 */
export function stakesText(round, most = Infinity) {
  if (isOrder(round)) return t("public.stakes.order", { count: round.results.length });
  if (drawsNames(round)) return t("public.stakes.names");
  const kinds = tallyWords(round.results);
  const more = kinds.length > most ? [t("record.and_more", { count: kinds.length - most })] : [];
  return [...kinds.slice(0, most), ...more].join(", ");
}

/**
 * The text for the host to post in advance. It has the whole fingerprint, because a host could make
 * two lists whose fingerprints share their first 16 digits.
 * @param {LadderRound} round
 * @param {{ title: string, due: number, link: string, odds: string, rules: string[] }} terms
 */
export function announcement(round, { title, due, link, odds, rules }) {
  return [
    `[${t("record.public")}] ${title}`,
    `${t("public.time")}: ${exactTime(due)}`,
    `${t("public.entrants")}: ${round.names.length}`,
    `${t("public.stakes")}: ${stakesText(round, 10)}`,
    odds,
    ...rules.map((rule) => `- ${rule}`),
    `${t("record.fingerprint")}: ${round.fingerprint}`,
    link,
  ].join("\n");
}
