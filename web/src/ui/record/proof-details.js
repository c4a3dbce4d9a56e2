/** What the proof mark opens: the fingerprint, the devices that took part, each check, and any rules. */

import { needWords } from "../assets.js";
import { openLiveDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { shownNames } from "../players.js";
import { placeholder, slot } from "../slot.js";
import { pathOf, shortDigest } from "./check-mark.js";
import { beaconOf, publicProofOf } from "./proof-notes.js";

/** @import { Round } from "sadari/protocol" */
/** @import { RuleNotes } from "../../games/game.js" */
/** @import { RoomContext } from "../context.js" */
/** @import { Scope } from "../scope.js" */
/** @import { Verdict } from "./check-mark.js" */

needWords("proof");

/**
 * @param {Scope} parent
 * @param {RoomContext} context
 * @param {() => Verdict | null} verdict Null until the round has been shown to its end, and checked.
 * @param {RuleNotes | null} rules
 */
export function openProof(parent, context, verdict, rules) {
  const round = () => /** @type {Round} */ (context.state.round);
  openLiveDialog(parent, t("proof.title"), (scope) => {
    const digits = scope.text(h("strong", { class: "mono" }), () => shortDigest(round().fingerprint));
    const more = h("a");
    scope.bind(verdict, (known) => {
      // The round's own page would tell the result before its paths arrive.
      more.href = known ? `/r/${pathOf(round())}` : "/fairness";
      more.textContent = t(known ? "proof.more" : "proof.how");
    });
    const facts = h(
      "div",
      {},
      h("p", {}, `${t("record.fingerprint")} `, digits),
      h("p", { class: "hint" }, t("proof.compare")),
    );
    const isPublic = beaconOf(round()) !== null;
    const checks = isPublic ? publicChecks(scope, context, verdict) : seedChecks(scope, verdict);
    const devices = h("p", {}, t("record.devices", { count: round().nonces.filter(Boolean).length }));
    const ruled = rules && rulesList(rules, shownNames(round(), () => context.state)());
    return h("div", { class: "stack" }, ruled, checks, facts, !isPublic && devices, more);
  });
}

/**
 * @param {RuleNotes} rules
 * @param {readonly string[]} names
 */
const rulesList = (rules, names) =>
  h(
    "div",
    {},
    h("h3", { class: rules.isWarning && "error" }, rules.odds()),
    h("p", {}, rules.meaning()),
    h("ul", { class: "proof-rules" }, ...rules.lines(names).map((line) => h("li", {}, line))),
  );

/**
 * @param {Scope} scope
 * @param {() => Verdict | null} verdict
 */
function seedChecks(scope, verdict) {
  const [summary, checks] = [h("p"), h("ul", { class: "proof-checks" })];
  scope.bind(verdict, (known) => {
    summary.textContent = t(known ? (known.fault ? "record.fails" : "proof.holds") : "proof.sealed");
    summary.className = known?.fault ? "notice bad" : "";
    checks.replaceChildren(...checksOf(known).map((text) => h("li", {}, text)));
    checks.hidden = !checks.firstChild;
  });
  return h("div", { class: "slot" }, summary, checks);
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => Verdict | null} verdict
 */
function publicChecks(scope, context, verdict) {
  /** @param {Verdict | "pending"} known */
  async function load(known) {
    if (known === "pending") return () => h("p", {}, t("beacon.how"));
    if (known.fault && !known.fault.isUndrawn)
      return () => h("p", { class: "notice bad" }, t("record.fails"));
    const proof = await publicProofOf(known.record, context.seen(known.record.number));
    return () => proof ?? placeholder();
  }
  return slot(scope, placeholder(), () => verdict() ?? "pending", load);
}

/** @param {Verdict | null} verdict */
function checksOf(verdict) {
  if (!verdict || verdict.fault) return [];
  const { remarks } = verdict;
  const wasSeen = remarks.includes("nonce_in") || remarks.includes("nonce_out");
  const steps = ["seed", "terms", "outcome", ...(wasSeen ? ["seen"] : [])];
  const passed = steps.map((step) => `✓ ${t(`proof.step.${step}`)}`);
  if (remarks.includes("told_true")) passed.push(`✓ ${t("proof.told_true")}`);
  return remarks.includes("commitment_changed") ? [...passed, t("proof.commitment_changed")] : passed;
}
