/** The host's way to a public draw. It is folded away, unless the hub fetches a beacon. */

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { api } from "../../../net/api.js";
import { button } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { placeholder } from "../../../ui/slot.js";

/** The page asks once, so the button does not move again when the lobby returns. @type {Promise<unknown> | undefined} */
let asked;
let hasBeacon = false;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => boolean} isOffered
 * @param {() => unknown} onPress
 */
export function publicButton(scope, context, isOffered, onPress) {
  const open = scope.show(button(t("setup.public"), onPress, "small"), isOffered);
  const [inView, folded] = [placeholder(), placeholder()];
  // Without an answer the button stays folded away, and its dialog asks again.
  asked ??= api("beacon").then(
    ({ fetches }) => (hasBeacon = fetches),
    () => (asked = undefined),
  );
  asked.then(() => scope.update());

  // A room for coffee has no space for another control, so there the fold names it.
  const isCoffee = context.use === "coffee";
  scope.bind(
    () => hasBeacon && !isCoffee,
    (isInView) => (isInView ? inView : folded).append(open),
  );
  return { inView, folded, isNamedByFold: () => hasBeacon && isCoffee && isOffered() };
}
