/** @import { Child } from "../../ui/dom.js" */
/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { noteVisit } from "../../net/keys.js";
import { withAssets } from "../../ui/assets.js";
import { h } from "../../ui/dom.js";
import { oneAtATime } from "../../ui/double-tap.js";
import { language, t } from "../../ui/i18n.js";
import { icon, iconButton, logo } from "../../ui/icons.js";
import { placeholder, slot } from "../../ui/slot.js";

/**
 * The room's title, who is watching, and the menu.
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {...Child} tools
 */
export function roomHeader(scope, context, ...tools) {
  const words = h("span");
  const heading = h("h1", {}, words);
  const loadUpkeep = async () => (await import("../host/upkeep.js")).upkeep;
  const upkeep = slot(scope, placeholder(), () => context.you.host, loadUpkeep, context, words);
  const count = h("span", { "aria-hidden": "true" });
  const watching = h("span", { class: "watching", role: "img" }, icon("eye"), count);
  const openMenu = oneAtATime(async () => {
    const code = await withAssets(import("./menu.js"));
    if (!scope.closed) code.openMenu(context);
  });
  const menu = iconButton("menu", t("menu"), openMenu);

  scope.bind(
    () => context.state.title,
    (title) => {
      document.title = words.textContent = title || "Sadari";
      heading.classList.toggle("long", title.length > 24);
      noteVisit(context.state.room, title);
    },
  );
  scope.bind(
    () => Math.max(1, context.presence.watching),
    (people) => {
      count.textContent = people.toLocaleString(language());
      watching.ariaLabel = watching.title = t("watching", { count: people });
    },
  );
  const row = h("div", { class: "row" }, watching, ...tools, menu);
  return h("header", { class: "top" }, logo(), heading, upkeep, row);
}
