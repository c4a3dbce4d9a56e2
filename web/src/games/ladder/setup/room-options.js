/** The options that belong to the room or to the host's own seat, and not to one set-up. */

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { roomSetting } from "../../../ui/room-setting.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { lanes, mayPickLane } from "../lobby/lanes.js";

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => Promise<boolean>} saveSetup Answers whether the room now has the set-up that the host sees.
 * @param {HTMLElement[]} buttons The form's own, which stand in one row with these.
 */
export function roomOptions(scope, context, saveSetup, buttons) {
  const load = async () => (await import("./schedule.js")).scheduleForm;
  const schedule = button("", openSchedule, "small");
  const lane = button(t("setup.lane"), openLanes, "small");

  async function openSchedule() {
    if (!(await saveSetup()) || document.querySelector("dialog[open]")) return;
    openLiveDialog(scope, t("setup.schedule.title"), (part, close) =>
      slot(part, placeholder(), () => true, load, context, close),
    );
  }

  function openLanes() {
    openLiveDialog(scope, t("setup.lane"), (part) =>
      h(
        "div",
        { class: "preview" },
        lanes(part, context, () => true),
      ),
    );
  }

  scope.text(schedule, () => t(context.state.schedule ? "setup.schedule.change" : "setup.schedule"));
  // A secret draw is started by hand, but a schedule that is there must stay in reach.
  scope.show(schedule, () => context.state.schedule || !context.state.ladder?.secret);
  scope.show(lane, () => mayPickLane(context));
  return [
    roomSetting(scope, context, "members_start", "setup.members_start"),
    h("div", { class: "row" }, schedule, ...buttons, lane),
  ];
}
