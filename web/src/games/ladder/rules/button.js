/** The host's way to the rules, and the place where a draw that they rule out is refused. */

/** @import { Draft } from "../setup/presets.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { errorText } from "../../../net/refusal.js";
import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { hasRules } from "../state.js";

/**
 * @typedef {object} RuleForm What the editor of the rules has of the set-up's form.
 * @property {() => Draft} draft
 * @property {(changes: Partial<Draft>) => void} edit
 * @property {() => string} refusal Why the last start was refused, until something changes.
 */

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {Omit<RuleForm, "refusal">} form
 * @param {() => Promise<boolean>} saveSetup Answers whether the room now has the set-up that the host sees.
 */
export function ruleButton(scope, context, form, saveSetup) {
  const load = async () => (await import("./editor.js")).ruleEditor;
  const problem = h("p", { class: "error", role: "alert" });
  const open = button(t("setup.rules"), openEditor, "small");
  const node = h("div", { class: "rule-button" }, open, problem);
  const [inView, folded] = [placeholder(), placeholder()];
  const refusal = () => problem.textContent ?? "";

  async function openEditor() {
    if (!(await saveSetup()) || document.querySelector("dialog[open]")) return;
    const dialog = openLiveDialog(scope, t("setup.rules.title"), (part, close) =>
      slot(part, placeholder(), () => true, load, context, { ...form, refusal }, close),
    );
    dialog.classList.add("rules");
    // The button may have moved meanwhile.
    dialog.addEventListener("close", () => open.focus());
  }

  scope.bind(
    () => context.use !== "coffee" || hasRules(context.state.ladder),
    (isInView) => (isInView ? inView : folded).append(node),
  );
  scope.bind(
    () => [context.state.ladder, context.state.players],
    () => setText(problem, ""),
  );
  scope.show(node, () => form.draft().preset !== "bill");
  return {
    inView,
    folded,
    /** @param {unknown} error */
    refuse(error) {
      setText(problem, errorText(error));
      open.focus();
      problem.scrollIntoView({ block: "nearest" });
    },
  };
}
