/** @import { Child } from "../../lib/dom.js" */
/** @import { ShellContext, View } from "../context.js" */

import { openDialog } from "../../lib/dialog.js";
import { button, h, setText } from "../../lib/dom.js";
import { language, t } from "../../lib/i18n.js";
import { copyText, publicLink } from "../../lib/share.js";
import { noteVisit } from "../../room/keys.js";
import { icon, iconButton, logo } from "../frame/icons.js";
import { preferences } from "../frame/preferences.js";

/**
 * The room's title, who is watching, and the menu.
 * @param {ShellContext} context
 * @param {...Child} tools
 * @returns {View}
 */
export function roomHeader(context, ...tools) {
  const heading = h("h1");
  const count = h("span", { "aria-hidden": "true" });
  const watching = h("span", { class: "watching", role: "img" }, icon("eye"), count);
  const menu = iconButton("menu", t("menu"), () => openMenu(context));
  /** @type {{ title?: string, watching?: number }} */
  const shown = {};
  return {
    node: h(
      "header",
      { class: "top" },
      logo(),
      heading,
      h("div", { class: "row" }, watching, ...tools, menu),
    ),
    update() {
      const { room, title } = context.state;
      if (shown.title !== title) {
        shown.title = title;
        document.title = heading.textContent = title || "Sadari";
        noteVisit(room, title);
      }
      if (shown.watching === context.presence.watching) return;
      shown.watching = context.presence.watching;
      const people = Math.max(1, shown.watching);
      setText(count, people.toLocaleString(language()));
      watching.ariaLabel = watching.title = t("watching", { count: people });
    },
  };
}

/** @param {ShellContext} context */
function openMenu(context) {
  const path = `/r/${context.state.room}`;
  /**
   * @param {string} page
   * @param {string} href
   * @param {string} [target]
   */
  const link = (page, href, target) =>
    h("a", { href, target }, h("b", {}, t(`page.${page}`)), h("span", { class: "hint" }, t(`menu.${page}`)));
  const leave = () => context.attempt({ type: "leave" }).then(() => dialog.close());
  const dialog = openDialog(
    t("menu"),
    h(
      "nav",
      { class: "menu" },
      context.mode === "room" ? link("screen", `${path}/screen`, "_blank") : link("room", path),
      link("overlay", `${path}/overlay`, "_blank"),
      link("history", `${path}/history`),
      link("fairness", context.state.round ? `${path}/rounds/${context.state.round.number}` : "/fairness"),
    ),
    preferences(),
    h(
      "div",
      { class: "row" },
      button(t("menu.watch_link"), () => copyText(publicLink(path)), "small"),
      context.you.player && button(t("menu.leave"), leave, "small danger"),
    ),
  );
}
