/** @import { RoomContext } from "./context.js" */
/** @import { Scope } from "./scope.js" */

import { checkbox } from "./form.js";
import { t } from "./i18n.js";

/**
 * The checkbox of one of the room's settings. It shows the host's own choice until the hub has answered.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {"locked" | "approve_names" | "crowd" | "long_names" | "host_reveals" | "members_start"} name
 * @param {string} key Its wording. That of its hint adds `.hint`.
 */
export function roomSetting(scope, context, name, key) {
  let unanswered = 0;
  const { node, input } = checkbox(t(key), change, t(`${key}.hint`));

  /** @param {boolean} checked */
  async function change(checked) {
    unanswered += 1;
    scope.update();
    await context.attempt({ type: "set_room", [name]: checked });
    unanswered -= 1;
    scope.update();
  }

  scope.set(input, "checked", () => (unanswered > 0 ? input.checked : context.state[name]));
  return node;
}
