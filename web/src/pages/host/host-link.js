/** The host link. Safari erases a site's storage after seven days without a visit, and host rights with it. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { keysOf, saveKeys } from "../../net/keys.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { copyText, publicLink } from "../../ui/share.js";
import "./assets.js";

/** @param {SessionContext} context */
export async function copyHostLink({ state: { room }, use }) {
  const link = publicLink(`/r/${room}#host=${keysOf(room).hostKeys?.[0]}&use=${use ?? ""}`);
  if (await copyText(link)) saveKeys(room, { hostLinkSettled: true });
}

/**
 * Offers the link until the host has copied or declined it.
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function hostLinkOffer(scope, context) {
  const { room } = context.state;

  /** @param {boolean} isWanted */
  async function answer(isWanted) {
    if (isWanted) await copyHostLink(context);
    else saveKeys(room, { hostLinkSettled: true });
    if (!keysOf(room).hostLinkSettled) return;
    node.closest("main")?.focus({ preventScroll: true });
    scope.update();
  }

  const copy = button(t("tools.cohost"), () => answer(true), "small");
  const decline = button(t("host_link.decline"), () => answer(false), "small quiet");
  const answers = h("div", { class: "row" }, copy, decline);
  const offer = h("div", { class: "row" }, h("p", { class: "hint" }, t("host_link.offer")), answers);
  const node = h("div", { class: "bars page host-link" }, offer);
  return scope.show(node, () => !keysOf(room).hostLinkSettled);
}
