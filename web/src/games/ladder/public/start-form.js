/** The host's form that starts a public draw: one whose outcome follows from a beacon, at a time fixed now. */

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { MAX_BEACON_NOTICE_MS, MIN_BEACON_NOTICE_MS } from "../../../generated/limits.js";
import { api } from "../../../net/api.js";
import { errorText, Refusal } from "../../../net/refusal.js";
import { needWords } from "../../../ui/assets.js";
import { h, setText } from "../../../ui/dom.js";
import { field, form, submitButton } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { isOnPublicChain } from "../../../verify/beacon.js";
import { nextStep } from "../setup/start.js";
import { nextSeats } from "../setup/terms.js";
import { localText } from "../setup/times.js";

needWords("public_start");

const FIVE_MINUTES_MS = 300_000;
const DAY_MS = 86_400_000;

/**
 * @typedef {object} PublicStart
 * @property {(beaconAt: number) => Promise<unknown>} start Rejects with a Refusal.
 * @property {boolean} [replaces] Whether it draws one winner's result anew, whatever the set-up is now.
 */

/**
 * Why a public draw cannot be so far ahead, or nothing if it can.
 * @param {number} noticeMs
 */
function timeProblem(noticeMs) {
  if (Number.isNaN(noticeMs)) return t("public_start.no_date");
  if (noticeMs > MAX_BEACON_NOTICE_MS)
    return t("public_start.too_far", { days: MAX_BEACON_NOTICE_MS / DAY_MS });
  return noticeMs < MIN_BEACON_NOTICE_MS
    ? t("public_start.too_soon", { seconds: MIN_BEACON_NOTICE_MS / 1000 })
    : "";
}

/**
 * The form, once the hub has said whether it fetches the beacon. Nobody should start a draw without knowing.
 * @returns {Promise<(scope: Scope, context: RoomContext, options: PublicStart) => HTMLElement>}
 */
export async function loadPublicForm() {
  try {
    const beacon = await api("beacon");
    return (scope, context, options) => publicForm(scope, context, options, beacon);
  } catch (error) {
    return () => h("p", { class: "error", role: "alert" }, errorText(error));
  }
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {PublicStart} options
 * @param {{ chain: string, fetches: boolean }} beacon The hub's.
 */
function publicForm(scope, context, { start, replaces }, beacon) {
  const value = localText(Math.ceil(context.now() / FIVE_MINUTES_MS + 2) * FIVE_MINUTES_MS);
  const at = field(t("public_start.at"), h("input", { type: "datetime-local", value }));
  const problem = h("p", { class: "error", role: "alert" });
  const go = submitButton("", "primary");

  function obstacle() {
    if (replaces) return "";
    if (context.state.ladder?.mode === "classic") return t("public_start.classic");
    return nextStep(context.state) === "pick_last" ? t("public_start.last") : "";
  }

  /** @param {string} why */
  function refuseTime(why) {
    at.setError(why);
    at.control.focus();
  }

  async function submit() {
    const beaconAt = new Date(at.control.value).getTime();
    const flaw = timeProblem(beaconAt - context.now());
    if (flaw) return refuseTime(flaw);
    setText(problem, "");
    try {
      await start(beaconAt);
    } catch (error) {
      // The time was far enough ahead when it was sent.
      if (error instanceof Refusal && error.params.reason === "beacon_at") refuseTime(timeProblem(0));
      else setText(problem, errorText(error));
    }
  }

  at.hint.textContent = t("public_start.at.hint");
  scope.text(go, () =>
    t(replaces ? "public_start.go.replace" : "public_start.go", { count: nextSeats(context.state).length }),
  );
  scope.bind(obstacle, (why) => {
    setText(problem, why);
    go.disabled = why !== "";
  });
  const byHand = !beacon.fetches && h("p", { class: "notice" }, t("public_start.by_hand"));
  const about = h(
    "p",
    {},
    t(isOnPublicChain(beacon) ? "public_start.about" : "public_start.about.own_chain"),
  );
  return form(submit, about, byHand, at.node, problem, go);
}
