/** The host's controls in a secret draw: for those without a device, and for its end. */

import { needWords } from "../../../ui/assets.js";
import { confirmWithin } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { clickerStep } from "../../../ui/keyboard.js";
import { isSeen } from "./looks.js";
import { passRound } from "./pass.js";
import { offerSlips } from "./slips.js";

/** @import { SecretDraw } from "./draw.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needWords("draw");

// The press that began the draw, if it comes twice, must not ask to end it.
const SETTLE_MS = 2000;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {SecretDraw} draw
 */
export function hostControls(scope, context, draw) {
  const { number, started_at } = draw.round();
  const isScreen = context.mode === "screen";

  // A dialog opens with the focus on its close button, so no run of presses on one key confirms it.
  async function confirmReveal() {
    const count = draw.looks().filter((look) => !isSeen(look)).length;
    const warning = [t("secret.reveal.warning"), count ? t("secret.reveal.unseen", { count }) : ""].join(" ");
    if (await confirmWithin(scope, t("draw.reveal_all"), warning, t("secret.keep")))
      context.attempt({ type: "reveal", round: number, all: true });
  }

  async function confirmCancel() {
    if (await confirmWithin(scope, t("draw.cancel"), t("secret.cancel.warning"), t("secret.keep")))
      context.attempt({ type: "end_round", round: number });
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (clickerStep(event, true) !== 1) return;
    event.preventDefault();
    if (!event.repeat && context.now() > started_at + SETTLE_MS) confirmReveal();
  }

  const ends = h(
    "div",
    { class: "row" },
    button(t("draw.reveal_all"), confirmReveal),
    button(t("draw.cancel"), confirmCancel, "small quiet"),
  );
  const count = () => draw.withoutDevice().length;
  // A projector is no place for anyone's result.
  if (isScreen) {
    scope.listen(window, "keydown", onKey);
    const elsewhere = h("span", { class: "hint" }, t("secret.no_device.screen"));
    return h("div", { class: "secret-host" }, scope.show(elsewhere, count), ends);
  }

  const offline = h(
    "div",
    { class: "row" },
    scope.text(h("p"), () => t("secret.no_device", { count: count() })),
    button(t("secret.pass"), () => passRound(scope, context, draw)),
    button(t("secret.slips"), () => offerSlips(scope, context, draw)),
  );
  return h("div", { class: "card secret-host" }, scope.show(offline, count), ends);
}
