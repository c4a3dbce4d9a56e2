/** @import { PublicStart } from "./start-form.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { openLiveDialog } from "../../../ui/dialog.js";
import { t } from "../../../ui/i18n.js";
import { placeholder, slot } from "../../../ui/slot.js";

/**
 * Asks for the time of a public draw, and closes once it has started. Its form is loaded only now.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {PublicStart} options
 */
export function openPublicStart(scope, context, options) {
  const load = async () => (await import("./start-form.js")).loadPublicForm();
  openLiveDialog(scope, t("start.public"), (part, close) => {
    const start = (/** @type {number} */ beaconAt) => options.start(beaconAt).then(close);
    return slot(part, placeholder(), () => true, load, context, { ...options, start });
  });
}
