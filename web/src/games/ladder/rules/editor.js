/** The dialog in which a host makes rules by tapping names. */

/** @import { Player } from "sadari/protocol" */
/** @import { RuleForm } from "./button.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { MAX_RULES } from "../../../generated/limits.js";
import { announce, toast } from "../../../ui/announce.js";
import { button, h, keyedList, setText } from "../../../ui/dom.js";
import { choice, field, once } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { memo } from "../../../ui/scope.js";
import { keepsApart, localResults } from "../setup/presets.js";
import { resultsFor } from "../setup/terms.js";
import { ruleLine, ruleList } from "./list.js";
import { ruleNote } from "./lobby.js";

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {RuleForm} form
 * @param {() => void} close
 */
export function ruleEditor(scope, context, form, close) {
  const { draft, edit } = form;
  /** @type {"apart" | "never"} */
  let wanted = "apart";
  /** The first of two who are to be kept apart. */
  let first = "";
  const isSecret = () => draft().preset === "secret";
  const kind = () => (isSecret() ? "apart" : keepsApart(draft()) ? wanted : "never");
  const kinds = choice(
    t("rules.kind"),
    [
      ["apart", t("rules.apart")],
      ["never", t("rules.never")],
    ],
    (chosen) => {
      [wanted, first] = [chosen, ""];
      scope.update();
    },
  );
  const result = resultField(scope, context, draft);
  const local = memo(draft, localResults);
  /** @param {[string, string]} rule */
  const isAboutResult = ([, text]) => local().get(text) === local().get(result.control.value);
  const spared = () => draft().never.filter(isAboutResult);
  const firstSeat = () => context.state.players.find(({ id }) => id === first);

  /** @type {(kind: "apart" | "never", rule: [string, string]) => void} */
  function add(kind, rule) {
    if (draft()[kind].length >= MAX_RULES) return toast(t("error.limit_reached.rules"));
    edit({ [kind]: [...draft()[kind], rule] });
    announce(ruleLine(context.state, draft(), kind, rule));
  }

  /** @param {string} player */
  function pair(player) {
    const other = firstSeat()?.id;
    first = other ? "" : player;
    const isKnown = draft().apart.some((rule) => rule.includes(player) && rule.includes(other ?? ""));
    if (other && other !== player && !isKnown) add("apart", [other, player]);
    scope.update();
  }

  /** @param {string} player */
  function toggleSpared(player) {
    const own = spared().filter(([who]) => who === player);
    if (own.length > 0) edit({ never: draft().never.filter((rule) => !own.includes(rule)) });
    else add("never", [player, result.control.value]);
  }

  function instruction() {
    if (context.state.players.length === 0) return t("rules.no_names");
    if (kind() === "never") return t("rules.tap.never");
    const name = firstSeat()?.name;
    return name ? t("rules.tap.second", { name }) : t(isSecret() ? "rules.tap.couple" : "rules.tap.apart");
  }

  const marked = () => (kind() === "apart" ? [first] : spared().map(([player]) => player));
  const names = nameChips(scope, context, marked, (id) => (kind() === "apart" ? pair(id) : toggleSpared(id)));
  kinds.set(wanted);
  return h(
    "div",
    { class: "stack rule-editor" },
    h("p", { class: "hint" }, t("rules.public")),
    scope.show(kinds.node, () => keepsApart(draft()) && !isSecret()),
    scope.show(result.node, () => kind() === "never"),
    scope.text(h("p", { class: "rule-step", role: "status" }), instruction),
    names,
    ruleList(scope, context, form),
    scope.text(h("p", { class: "error" }), form.refusal),
    h(
      "div",
      { class: "row spread rule-foot" },
      ruleNote(scope, context),
      button(t("rules.done"), close, "primary"),
    ),
  );
}

/**
 * The result that someone is to be spared. The filler of a preset is none: sparing it would hand out the prize.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {RuleForm["draft"]} draft
 */
function resultField(scope, context, draft) {
  const select = h("select", { onchange: scope.update });
  const show = keyedList(select, String, (text) => ({ node: h("option", { value: text }, text) }));
  scope.bind(
    () => [context.state.ladder, context.state.players],
    ([setup, players]) => {
      const results = setup ? [...new Set(resultsFor(setup, players))] : [];
      show(setup?.fill === "last" && draft().preset !== "own" ? results.slice(0, -1) : results);
    },
  );
  return field(t("rules.result"), select);
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => string[]} marked
 * @param {(player: string) => void} tap
 */
function nameChips(scope, context, marked, tap) {
  const node = h("ol", { class: "roster" });
  let pressed = new Set();
  const show = keyedList(node, ({ id }) => id, row);

  /** @param {Player} player */
  function row({ id }) {
    const name = h("bdi");
    const chip = paintPlayer(
      h("button", { type: "button", class: "chip", onclick: once(() => tap(id)) }, name),
      id,
    );
    return {
      node: h("li", {}, chip),
      /** @param {Player} player */
      fill(player) {
        setText(name, player.name);
        chip.ariaPressed = String(chip.classList.toggle("solid", pressed.has(id)));
      },
    };
  }

  scope.bind(
    () => [context.state.players, ...marked()],
    () => {
      pressed = new Set(marked());
      show(context.state.players);
    },
  );
  return node;
}
