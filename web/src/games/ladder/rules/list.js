/** The host's list of rules, each with its way out, and with the reason if the next draw will not use it. */

/** @import { State } from "sadari/protocol" */
/** @import { Draft, Rule } from "../setup/presets.js" */
/** @import { RuleForm } from "./button.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { announce } from "../../../ui/announce.js";
import { button, h, keyedList, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { keepsApart, localResults } from "../setup/presets.js";
import { nextSeats, resultsFor } from "../setup/terms.js";

/** @typedef {{ kind: "apart" | "never", rule: Rule, line: string, idle: string }} Row */

/**
 * @param {State} state
 * @param {Draft} draft
 * @param {Row["kind"]} kind
 * @param {Rule} rule
 */
export function ruleLine({ players }, { preset }, kind, [player, second]) {
  const nameOf = (/** @type {string} */ who) =>
    players.find(({ id }) => id === who)?.name ?? t("rules.someone");
  if (kind === "never") return t("rules.line.never", { name: nameOf(player), result: second });
  const names = { name: nameOf(player), other: nameOf(second) };
  return t(preset === "secret" ? "rules.line.couple" : "rules.line.apart", names);
}

/**
 * The newest of each kind come first, and those that are in use before the others.
 * @param {State} state
 * @param {Draft} draft
 * @returns {Row[]}
 */
function rowsOf(state, draft) {
  const seats = nextSeats(state);
  const [seated, drawn] = [state.players, seats].map((people) => new Set(people.map(({ id }) => id)));
  const local = localResults(draft);
  const results = new Set(
    (state.ladder ? resultsFor(state.ladder, seats) : []).map((text) => local.get(text)),
  );
  const held = new Set([...(state.ladder?.apart ?? []), ...(state.ladder?.never ?? [])].map(String));

  /** @type {(kind: Row["kind"], rule: Rule) => string} */
  function whyIdle(kind, rule) {
    const people = kind === "apart" ? rule : [rule[0]];
    if (!people.every((id) => seated.has(id))) return "left";
    if (!people.every((id) => drawn.has(id))) return "absent";
    // A script can give the room a rule that this form would not.
    if (!(kind === "apart" ? keepsApart(draft) : local.has(rule[1])))
      return held.has(String(rule)) ? "" : "preset";
    return kind === "apart" || results.has(local.get(rule[1])) ? "" : "result";
  }

  const rows = /** @type {const} */ (["never", "apart"]).flatMap((kind) =>
    draft[kind].map((rule) => ({
      kind,
      rule,
      line: ruleLine(state, draft, kind, rule),
      idle: whyIdle(kind, rule),
    })),
  );
  return rows.reverse().sort((one, other) => Number(one.idle !== "") - Number(other.idle !== ""));
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {RuleForm} form
 */
export function ruleList(scope, context, { draft, edit }) {
  const list = h("ul", { class: "rule-list", tabindex: -1 });
  const show = keyedList(list, ({ kind, rule }) => `${kind} ${rule}`, row);

  /** @param {Row} item */
  function row({ kind, rule }) {
    const [words, note] = [h("span"), h("small", { class: "hint" })];
    const remove = button("✕", takeOff, "quiet small");

    function takeOff() {
      list.focus();
      announce(t("rules.removed", { rule: words.textContent ?? "" }));
      edit({ [kind]: draft()[kind].filter((each) => String(each) !== String(rule)) });
    }

    return {
      node: h("li", {}, h("p", {}, words, note), remove),
      /** @param {Row} item */
      fill({ line, idle }) {
        setText(words, line);
        setText(note, idle && t(`rules.idle.${idle}`));
        words.className = idle ? "idle" : "";
        remove.ariaLabel = t("rules.remove", { rule: line });
      },
    };
  }

  scope.bind(
    () => [draft(), context.state.ladder, context.state.players, context.state.picked],
    () => show(rowsOf(context.state, draft())),
  );
  const fixed = scope.show(
    h("p", { class: "rule-fixed" }, t("rules.line.not_self")),
    () => draft().preset === "secret",
  );
  return h("div", {}, fixed, list);
}
