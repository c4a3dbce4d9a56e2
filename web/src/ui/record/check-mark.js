/** The one mark for a round's proof. It is quiet if the check holds, loud if not, and opens the details. */

import { games } from "../../games/registry.js";
import { api } from "../../net/api.js";
import { errorText } from "../../net/refusal.js";
import { findFault } from "../../verify/record.js";
import { remarksOn } from "../../verify/seen.js";
import { needStyles, needWords, withAssets } from "../assets.js";
import { button, h } from "../dom.js";
import { oneAtATime } from "../double-tap.js";
import { t } from "../i18n.js";
import { beaconOf, ruleNotesOn } from "./proof-notes.js";

/** @import { Round } from "sadari/protocol" */
/** @import { RuleNotes } from "../../games/game.js" */
/** @import { Seen } from "../../verify/notes.js" */
/** @import { Scope } from "../scope.js" */
/** @import { RoomContext } from "../context.js" */
/** @typedef {Awaited<ReturnType<typeof verify>>} Verdict */

needWords("record");
needStyles("ui/record/proof.css");

/**
 * Verifies the room's round as soon as it has ended. No animation frame is needed, so a hidden tab does it too.
 * A public draw's terms are checked from its start. The verdict is kept in `data-verified` on the root element.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => boolean} [isOver] Whether the screen has shown the end. Until then the mark tells nothing of it.
 */
export function proofMark(scope, context, isOver = () => true) {
  const { dataset } = document.documentElement;
  const round = () => /** @type {Round} */ (context.state.round);
  const node = h("div", { class: "proof", role: "status" });
  /** @type {Verdict | { error: unknown } | null} */
  let answer = null;
  /** @type {RuleNotes | null} */
  let rules = null;
  const isPublic = beaconOf(round()) !== null;
  const shown = () => (isOver() ? answer : null);
  const loadDetails = () => withAssets(import("./proof-details.js"));

  async function check() {
    answer = await verify(round(), context.seen(round().number)).catch((error) => ({ error }));
    if (scope.closed) return;
    if ("fault" in answer && !answer.fault?.isUndrawn) dataset.verified = String(!answer.fault);
    scope.update();
  }

  function verdict() {
    const known = shown();
    return known && "fault" in known ? known : null;
  }

  const openDetails = oneAtATime(async () => (await loadDetails()).openProof(scope, context, verdict, rules));
  const mark = h("button", { type: "button", "aria-haspopup": "dialog", onclick: openDetails });

  /** @type {(kind: string, ...words: (Node | string)[]) => HTMLElement} */
  function stamp(kind, ...words) {
    mark.className = `stamp ${kind}`;
    mark.replaceChildren(...words);
    if (rules) mark.append(" · ", h("span", { class: rules.isWarning && "error" }, rules.odds()));
    return mark;
  }

  /** @param {typeof answer} known */
  function describe(known) {
    if (!known) return stamp("", t(isPublic ? "record.terms_fixed" : "record.sealed"));
    if ("error" in known)
      return h("p", { class: "row hint" }, errorText(known.error), button(t("record.retry"), check, "small"));
    if (known.fault?.isUndrawn)
      return stamp("", t(known.record.status === "running" ? "record.terms_fixed" : "record.undrawn"));
    if (known.fault) return alarm(known);
    if (known.remarks.includes("commitment_changed")) return stamp("", t("record.remark"));
    if (isPublic) return stamp("good", t("record.checked_public"));
    const brief = h("span", { "aria-hidden": "true" }, t("record.checked"));
    return stamp("good", brief, h("span", { class: "sr-only" }, t("record.holds")));
  }

  /** @param {Verdict} failed */
  function alarm({ fault, record }) {
    const why = h("span");
    // The alarm stands without its reason, should that fail to load.
    withAssets(import("./fault.js")).then(
      ({ faultText }) =>
        fault && scope.text(why, () => faultText(fault, record, context.state)) && scope.update(),
      () => {},
    );
    const more = h("a", { href: `/r/${pathOf(record)}` }, t("record.more"));
    return h(
      "p",
      { class: "notice bad", role: "alert" },
      h("strong", {}, t("record.fails")),
      " ",
      why,
      " ",
      more,
    );
  }

  scope.bind(
    () => round().status,
    (status) => (status !== "running" || isPublic) && check(),
  );
  // Should this fail to load, the round's heading still counts the rules.
  ruleNotesOn(round()).then(
    (notes) => {
      rules = notes;
      if (notes) scope.update();
    },
    () => {},
  );
  scope.bind(
    () => [shown(), rules],
    ([known]) => {
      const content = describe(known);
      if (content !== node.firstChild) node.replaceChildren(content);
      node.classList.toggle("check-mark", known !== null);
      node.parentElement?.classList.toggle("mark-has-odds", rules !== null && content === mark);
      if (known && "fault" in known && !known.fault?.isUndrawn) node.dataset.holds = String(!known.fault);
    },
  );
  scope.onClose(() => delete dataset.verified);
  return node;
}

/** @param {Round} round */
export const pathOf = ({ room, number }) => `${room}/rounds/${number}`;

/**
 * Checks the round as this screen has it. Only the fields that a live round lacks are fetched.
 * @param {Round} round
 * @param {Seen | null} seen
 */
async function verify(round, seen) {
  /** @type {any} */
  const record = { ...round };
  const missing = games[round.game].recordOnly?.filter((field) => !record[field]) ?? [];
  const stored = missing.length > 0 && (await api(`rooms/${pathOf(round)}`));
  for (const field of missing) record[field] = stored[field];
  const fault = await findFault(record, seen);
  return { record: /** @type {Round} */ (record), fault, remarks: fault ? [] : remarksOn(record, seen) };
}

/**
 * The first 16 digits, in fours. Fewer could be matched by brute force.
 * @param {string} digits
 */
export const shortDigest = (digits) => digits.slice(0, 16).replace(/(.{4})(?=.)/g, "$1 ");
