import { h, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { shortDigest } from "../record/check.js";

/** @import { LadderRound } from "sadari/protocol" */

/**
 * What a viewer needs in order to trust a draw: which one it is, its fingerprint, and who mixed into it.
 * @param {LadderRound} round
 */
export function roundFacts({ room, number, mode, nonces }) {
  const digits = h("span", { class: "mono" });
  const cancelled = h("span", { class: "stamp bad" }, t("record.cancelled"));
  const which = number === 2 ? t("ladder.second") : t("ladder.later", { number });
  const node = h(
    "div",
    { class: "ladder-facts" },
    number > 1 && h("a", { class: "stamp bad", href: `/r/${room}/history` }, which),
    mode === "classic" && h("a", { class: "stamp bad", href: "/fairness" }, t("record.classic")),
    cancelled,
    h("span", { class: "hint" }, `${t("record.fingerprint")} `, digits),
    h("span", { class: "hint" }, t("record.devices", { count: nonces.filter(Boolean).length })),
  );
  return {
    node,
    /** @param {LadderRound} round */
    update({ fingerprint, status }) {
      setText(digits, shortDigest(fingerprint));
      cancelled.hidden = status !== "cancelled";
    },
  };
}
