/** What stands above a draw: what it is for, and what sets it apart from an ordinary one. */

import { h } from "../../../ui/dom.js";
import { language, t } from "../../../ui/i18n.js";
import { shownName, shownNames } from "../../../ui/players.js";
import { placeholder, slot } from "../../../ui/slot.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { Roster } from "../../../ui/players.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @param {Scope} scope
 * @param {() => LadderRound} round
 * @param {() => Roster} roster
 */
export function roundHeading(scope, round, roster) {
  const { room, label, mode, redraw_of, replaces, scheduled, ended_at } = round();
  const history = () => h("a", { class: "stamp bad", href: `/r/${encodeURIComponent(room)}/history` });

  const cancelled = h("span", { class: "stamp bad" }, t("record.cancelled"));
  const stamps = [
    dayStamp(ended_at),
    redraw_of || replaces ? scope.text(history(), () => whyAgain(round(), roster())) : null,
    scheduled ? h("span", { class: "stamp" }, t("ladder.scheduled")) : null,
    mode === "classic" && h("a", { class: "stamp bad", href: "/fairness" }, t("record.classic")),
  ];
  const isStamped = label && (stamps.some(Boolean) || round().rules?.length);
  return h(
    "div",
    { class: isStamped ? "ladder-facts stamped" : "ladder-facts" },
    label ? h("h2", {}, String(label)) : null,
    ...stamps,
    rulesStamp(scope, round(), shownNames(round(), roster)),
    scope.show(cancelled, () => round().status === "cancelled"),
  );
}

/**
 * What an earlier round had decided and this one decides anew. It is empty for a first draw.
 * @param {Pick<LadderRound, "redraw_of" | "replaces">} round
 * @param {Roster} roster
 */
export function whyAgain({ redraw_of, replaces }, roster) {
  if (!replaces) return redraw_of ? t("ladder.redraw", { number: String(redraw_of) }) : "";
  const absent = roster.players?.find(({ id }) => id === replaces);
  if (!absent) return t("ladder.replaces_someone");
  return t("ladder.replaces", { name: shownName(roster, absent.id, absent.name) });
}

/**
 * The day of a result that is not today's, so that nobody takes yesterday's answer for the new one.
 * @param {number | null} at
 */
export function dayStamp(at) {
  const day = new Date(at ?? Number.NaN);
  if (Number.isNaN(day.getTime()) || day.toDateString() === new Date().toDateString()) return null;
  const words = day.toLocaleDateString(language(), { weekday: "short", month: "short", day: "numeric" });
  return h("span", { class: "stamp" }, words);
}

/**
 * Says how many rules a round has. A round with none loads nothing for it.
 * @param {Scope} scope
 * @param {LadderRound} round
 * @param {(() => readonly string[]) | null} [names] Without them the stamp is no control, as on an overlay.
 */
export function rulesStamp(scope, round, names = null) {
  const load = async () => (await import("../rules/stamp.js")).ruleStamp;
  const hasRules = () => round.rules?.length > 0;
  return slot(scope, placeholder(), hasRules, load, () => round, names);
}
