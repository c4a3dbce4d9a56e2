/** The room's settings, its players, its keys and its end. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { changeHostKey } from "../../net/host-key.js";
import { toast } from "../../ui/announce.js";
import { confirmAction } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { roomSetting } from "../../ui/room-setting.js";
import { formerPlayers } from "./former-players.js";
import { copyHostLink } from "./host-link.js";
import { keepingField } from "./keeping.js";
import { editableRoster, explainedButton, openPersonalLinks, takesLink } from "./players.js";
import { titleForm } from "./title.js";

/** The settings that get a checkbox, worded by `tools.<name>` and `tools.<name>.hint`. */
const SETTINGS = /** @type {const} */ (["locked", "approve_names", "long_names", "host_reveals", "crowd"]);

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function tools(scope, context) {
  const links = button(t("roster.links"), () => openPersonalLinks(scope, context), "small");
  scope.show(links, () => context.state.players.some(takesLink));
  const players = h(
    "section",
    { class: "stack" },
    h("div", { class: "row spread" }, h("h3", {}, t("tools.players")), links),
    editableRoster(scope, context),
  );
  return h(
    "div",
    { class: "stack tools" },
    titleForm(context),
    keepingField(scope, context),
    h(
      "section",
      { class: "stack" },
      ...SETTINGS.map((name) => roomSetting(scope, context, name, `tools.${name}`)),
    ),
    scope.show(players, () => context.state.players.length > 0),
    formerPlayers(scope, context),
    h("section", { class: "stack" }, ...actions(context)),
  );
}

/** @param {SessionContext} context */
function actions(context) {
  const { room } = context.state;

  return [
    explainedButton(
      "tools.code",
      async () => (await context.attempt({ type: "change_code" })) && toast(t("tools.code.done")),
    ),
    explainedButton("tools.cohost", () => copyHostLink(context)),
    explainedButton(
      "tools.revoke",
      async () => (await changeHostKey(room, context.attempt)) && toast(t("tools.revoke.done")),
    ),
    explainedButton(
      "tools.delete",
      async () =>
        (await confirmAction(t("tools.delete"), t("tools.delete.hint"))) &&
        context.attempt({ type: "delete_room" }),
      "danger",
    ),
  ];
}
