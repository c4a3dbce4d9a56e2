/** The controls of a ladder's set-up. */

/** @import { Draft } from "./presets.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { needStyles } from "../../../ui/assets.js";
import { button, h, setText } from "../../../ui/dom.js";
import { checkbox, choice, field } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { readWholeNumber } from "../../../ui/numbers.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { entrants, hasRules, heightFor } from "../state.js";
import { COUNTS, PRESETS, picksSome, usualLabel } from "./presets.js";

needStyles("games/ladder/setup/form.css");

/** @typedef {keyof typeof COUNTS | "fill" | "label" | "height" | "window"} Typed */

const WINDOWS_S = [10, 20, 30, 60];
/** Among fewer, one's own result gives away all the others. */
const FEWEST_FOR_A_SECRET = 4;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => Draft} readDraft
 * @param {(changes: Partial<Draft>, typing?: boolean) => void} edit
 * @param {ReturnType<typeof import("./own-results.js").ownResults>} own
 */
export function ladderFields(scope, context, readDraft, edit, own) {
  /** @type {[Typed, HTMLInputElement | HTMLSelectElement][]} */
  const controls = [];

  /**
   * @param {Typed} name
   * @param {(typeof controls)[number][1]} control
   * @param {...HTMLElement} beside
   */
  function bound(name, control, ...beside) {
    controls.push([name, control]);
    control.addEventListener("input", () => edit({ [name]: control.value }, control.localName !== "select"));
    return field(t(`setup.${name}`), control, ...beside);
  }

  /** @param {keyof typeof COUNTS} name */
  function counter(name) {
    const input = numberInput();
    const { min, max } = COUNTS[name];
    const steppers = [-1, 1].map((by) => {
      const next = () => Math.min(max, Math.max(min, (readWholeNumber(input.value, 0, Infinity) ?? 0) + by));
      const node = button(by < 0 ? "−" : "+", () => edit({ [name]: String(next()) }));
      node.ariaLabel = t(by < 0 ? "setup.fewer" : "setup.more");
      return node;
    });
    return bound(name, input, ...steppers);
  }

  const presets = choice(
    t("setup.preset"),
    PRESETS.map((preset) => [preset, t(`preset.${preset}`)]),
    (preset) => edit({ preset }),
  );
  const modes = choice(
    t("setup.mode"),
    [
      ["fair", t("setup.fair")],
      ["classic", t("setup.classic")],
    ],
    (mode) => edit({ mode }),
  );
  const counters = { winners: counter("winners"), teams: counter("teams"), size: counter("size") };
  const teamsBy = choice(
    t("setup.teams_by"),
    [
      ["teams", t("setup.teams_by.count")],
      ["size", t("setup.teams_by.size")],
    ],
    (by) => edit({ teamsBy: by }),
  );
  const total = field(t("setup.total"), h("input", { autocomplete: "off", spellcheck: "false" }));
  const isBill = () => readDraft().preset === "bill";
  const loadBill = async () => (await import("./bill.js")).billControls;
  const bill = slot(scope, placeholder(), isBill, loadBill, context, total, readDraft, edit);
  const noRepeats = checkbox(
    t("setup.no_repeats"),
    (on) => edit({ noRepeats: on }),
    t("setup.no_repeats.hint"),
  );
  const label = bound("label", h("input", { autocomplete: "off" }));
  const fill = bound("fill", select(["none", "last", "cycle"].map((value) => [value, t(`fill.${value}`)])));
  const height = bound("height", numberInput());
  const windows = WINDOWS_S.map((count) => [String(count), t("setup.window.seconds", { count })]);
  const rungs = bound("window", select([["0", t("setup.window.none")], ...windows]));
  const ownParts = h("div", { class: "stack" }, own.node, fill.node);
  const modeHint = h("p", { class: "hint" });
  const secretHint = h("p", { class: "hint" });
  const plainOnly = h(
    "div",
    { class: "stack" },
    h("div", { class: "field" }, modes.node, modeHint),
    rungs.node,
  );
  const folded = h("div", { class: "stack" }, label.node, plainOnly);
  const summary = h("summary");
  const more = h("details", {}, summary, folded);
  /** @param {Draft} draft */
  const countIn = ({ preset, teamsBy }) => (preset === "teams" ? teamsBy : preset);
  const secretTile = /** @type {HTMLElement} */ (presets.node.querySelector("label:last-child"));
  presets.node.classList.add("presets");
  secretTile.classList.add("wide");
  teamsBy.node.classList.add("teams-by");
  height.node.classList.add("height");

  scope.bind(readDraft, (draft, before) => {
    presets.set(draft.preset);
    teamsBy.set(draft.teamsBy);
    modes.set(draft.mode);
    // Assigning the same text would move the caret.
    for (const [name, control] of controls) if (control.value !== draft[name]) control.value = draft[name];
    for (const [name, { node }] of Object.entries(counters)) node.hidden = name !== countIn(draft);
    for (const each of [...Object.values(counters), height, label]) each.setError("");
    // A room for coffee offers it among the folded options.
    secretTile.hidden = context.use === "coffee" && draft.preset !== "secret";
    height.node.hidden = draft.preset === "secret";
    teamsBy.node.hidden = draft.preset !== "teams";
    ownParts.hidden = draft.preset !== "own";
    rungs.node.hidden = draft.mode !== "fair";
    noRepeats.input.checked = draft.noRepeats;
    noRepeats.node.hidden = !picksSome(draft);
    // Few take turns at paying, so there the box is folded away.
    if (draft.preset !== before?.preset) (draft.preset === "pays" ? label.node : bill).after(noRepeats.node);
    label.control.setAttribute("placeholder", usualLabel(draft.preset));
    setText(height.hint, t(draft.height.trim() ? "setup.height.set" : "setup.height.auto"));
    setText(modeHint, t(`setup.${draft.mode}.hint`));
  });
  scope.bind(
    () => context.state.ladder?.auto_height && heightFor(context.state),
    (rows) => height.control.setAttribute("placeholder", String(rows || "")),
  );
  scope.show(plainOnly, () => !hasRules(context.state.ladder));
  scope.show(secretHint, () => context.state.ladder?.secret);
  scope.text(secretHint, () => secretAdvice(context.state));

  return {
    main: [
      presets.node,
      secretHint,
      teamsBy.node,
      ...Object.values(counters).map(({ node }) => node),
      ownParts,
      bill,
    ],
    height: height.node,
    more,
    summary,
    folded,
    focusPreset: () => /** @type {HTMLElement} */ (presets.node.querySelector(":checked")).focus(),
    /**
     * The field that a refusal is about, brought into view.
     * @param {string} code
     */
    fieldFor(code) {
      if (code === "height_invalid") return height;
      if (code === "title_invalid") {
        more.open = true;
        return label;
      }
      if (!/^(result_|bad_message)/.test(code)) return undefined;
      if (isBill()) return total;
      // The way to stretch too few results is below their box, and may be behind the Draw button.
      if (code === "result_count" && !ownParts.hidden) fill.node.scrollIntoView({ block: "nearest" });
      return ownParts.hidden ? Object.values(counters).find(({ node }) => !node.hidden) : own.box;
    },
  };
}

/** @param {RoomContext["state"]} state */
function secretAdvice(state) {
  const isFew = entrants(state).length < FEWEST_FOR_A_SECRET;
  const sentences = [
    t("setup.secret.hint"),
    isFew && t("setup.secret.few"),
    state.schedule && t("setup.secret.timed"),
  ];
  return sentences.filter(Boolean).join(" ");
}

function numberInput() {
  return h("input", { class: "number", inputmode: "numeric", autocomplete: "off" });
}

/** @param {string[][]} options */
function select(options) {
  return h("select", {}, ...options.map(([value, label]) => h("option", { value }, label)));
}
