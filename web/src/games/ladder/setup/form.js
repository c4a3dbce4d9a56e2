/** Setting a ladder up, and drawing it. */

import { MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { errorText, Refusal } from "../../../net/refusal.js";
import { nextRound } from "../../../net/room-state.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { acceptFiles } from "../../../ui/lists/files.js";
import { rememberList } from "../../../ui/lists/remembered.js";
import { preview } from "../lobby/preview.js";
import { publicButton } from "../public/button.js";
import { openPublicStart } from "../public/start-dialog.js";
import { ruleButton } from "../rules/button.js";
import { SharedDraft } from "./draft.js";
import { ladderFields } from "./fields.js";
import { ownResults } from "./own-results.js";
import { roomOptions } from "./room-options.js";
import { startDraw, startLabel, startProblem } from "./start.js";

/** @import { SetupView } from "../../game.js" */

/** @type {SetupView} */
export function ladderSetup(scope, context, flushNames) {
  const problem = h("p", { class: "error", role: "alert" });
  const draft = new SharedDraft(context, (error) => refuse(error, false));
  scope.bind(
    () => context.state.ladder,
    () => draft.follow(),
  );
  scope.bind(
    () => context.state.players,
    () => draft.followPlayers(),
  );
  scope.onClose(() => draft.stop());

  const own = ownResults(scope, context, draft, edited);
  const fields = ladderFields(scope, context, () => draft.value, edit, own);
  const rules = ruleButton(scope, context, { draft: () => draft.value, edit }, save);
  const draw = button("", () => start(drawNow), "big");
  const isOpen = () => draft.value.preset !== "secret";
  const drawPublicly = publicButton(scope, context, isOpen, () => start(askForTime));
  const secret = button(t("preset.secret"), chooseSecret, "small");

  /** @type {SharedDraft["edit"]} */
  function edit(changes, typing) {
    own.box.setError("");
    draft.edit(changes, typing);
    edited();
  }

  function edited() {
    setText(problem, "");
    scope.update();
  }

  /**
   * @param {unknown} error
   * @param {boolean} focus
   */
  function refuse(error, focus) {
    if (error instanceof Refusal && (error.code === "rules_too_tight" || error.params.what === "rules"))
      return rules.refuse(error);
    const field = error instanceof Refusal && fields.fieldFor(error.code);
    if (!field) setText(problem, errorText(error));
    else if (focus) field.refuse(error);
    // A box that is still empty is not yet a mistake.
    else if (field.control.value.trim()) field.setError(errorText(error));
  }

  /** A preset has no list to correct: what it lacks is players. */
  function checkHeadCount() {
    const misfit = startProblem(context.state);
    if (!misfit || (draft.value.preset === "own" && misfit.players >= MIN_LADDER_PLAYERS)) return;
    const needed = draft.value.preset === "own" ? MIN_LADDER_PLAYERS : misfit.needed;
    const reason = context.state.players.some(({ out }) => out) ? "some_off" : "";
    throw new Refusal({ code: "too_few_players", message: "Too few players.", params: { needed, reason } });
  }

  function checkBill() {
    const { preset, bill, billFlaw } = draft.value;
    if (preset !== "bill" || bill) return;
    const reason = `total_${billFlaw || "missing"}`;
    throw new Refusal({ code: "result_invalid", message: "Not a total.", params: { reason } });
  }

  /** Answers whether the room has the set-up as the host sees it. If not, the host has been shown why. */
  async function save() {
    try {
      if (!(await own.flush())) return false;
      checkBill();
      await draft.flush();
      return true;
    } catch (error) {
      refuse(error, true);
      return false;
    }
  }

  /** Answers whether the room is ready for a draw with all that the host has typed. Throws if too few are in. */
  async function prepare() {
    const round = nextRound(context.state);
    // After a preview the host sees the outcome first, and presses Draw again.
    if (!(await flushNames()) || !(await save())) return false;
    // Someone else has started a round meanwhile.
    if (nextRound(context.state) !== round) return false;
    checkHeadCount();
    return true;
  }

  /** @param {Parameters<typeof startDraw>[1]} [extra] */
  async function drawNow(extra) {
    const { ladder } = context.state;
    await startDraw(context, extra);
    if (ladder && draft.value.preset === "own") rememberList("results", ladder.results);
  }

  /** @param {() => unknown} begin */
  async function start(begin) {
    if (draw.ariaDisabled === "true") return;
    draw.ariaDisabled = "true";
    try {
      if (await prepare()) await begin();
    } catch (error) {
      refuse(error, true);
    } finally {
      draw.ariaDisabled = "false";
    }
  }

  function askForTime() {
    openPublicStart(scope, context, { start: (beacon_at) => drawNow({ beacon_at }) });
  }

  function chooseSecret() {
    edit({ preset: "secret" });
    fields.more.open = false;
    fields.focusPreset();
  }

  scope.bind(
    () => context.state.players,
    () => setText(problem, ""),
  );
  scope.text(draw, () => startLabel(context.state));
  scope.toggleClass(draw, "primary", () => context.state.players.length >= MIN_LADDER_PLAYERS);

  scope.show(secret, () => context.use === "coffee" && isOpen());
  scope.text(fields.summary, () =>
    t(drawPublicly.isNamedByFold() ? "setup.more_options.public" : "setup.more_options"),
  );

  fields.folded.prepend(...roomOptions(scope, context, save, [rules.folded, drawPublicly.folded, secret]));
  const go = h("div", { class: "go" }, problem, draw);
  const node = h(
    "div",
    { class: "stack" },
    ...fields.main,
    rules.inView,
    fields.height,
    preview(scope, context),
    drawPublicly.inView,
    fields.more,
    go,
  );
  acceptFiles(node, own.box.control, own.takeFiles);
  return node;
}
