/** What a lobby says about the odds of a set-up that has rules. */

/** @import { View } from "../../../ui/context.js" */

import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { nextDrawTerms } from "../setup/terms.js";
import { ruleStamp } from "./stamp.js";

/** @type {View} */
export function ruleNote(scope, context) {
  const terms = memo(
    () => [context.state.ladder, context.state.players, context.state.picked],
    () => nextDrawTerms(context.state),
  );
  // The host has the rules behind a button of their own, and a projector shows no names unasked.
  const isControl = context.mode === "room" && !context.you.host;
  const stamp = ruleStamp(scope, terms, isControl ? () => terms().names : null);
  const equal = scope.show(h("p", { class: "hint" }, t("lobby.fair")), () => !terms().rules?.length);
  return h("div", { class: "slot" }, stamp, equal);
}
