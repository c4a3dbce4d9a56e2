/** @import { SessionContext } from "../../ui/context.js" */

import { packSeat } from "../../net/move-link.js";
import { toast } from "../../ui/announce.js";
import { needStyles } from "../../ui/assets.js";
import { confirmAction, openDialog } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { copyText, publicLink } from "../../ui/share.js";
import { preferences } from "../preferences.js";
import { privateLink } from "../private-link.js";
import { giveUpSeat } from "./lost-seat.js";

needStyles("pages/room/menu.css");

/**
 * Whether the viewer's seat is their only way to a result that is still secret.
 * @param {SessionContext} context
 */
function holdsSecret({ state: { round }, you }) {
  return (
    round?.status === "running" &&
    "secret" in round &&
    round.secret &&
    round.players.includes(you.player ?? "")
  );
}

/** @param {SessionContext} context */
export function openMenu(context) {
  const path = `/r/${context.state.room}`;
  /**
   * @param {string} page
   * @param {string} href
   * @param {string} [target]
   */
  const link = (page, href, target) =>
    h("a", { href, target }, h("b", {}, t(`page.${page}`)), h("span", { class: "hint" }, t(`menu.${page}`)));
  const leave = async () => {
    if (holdsSecret(context) && !(await confirmAction(t("menu.leave"), t("menu.leave.secret")))) return;
    const left = await giveUpSeat(context);
    dialog.close();
    if (left) toast(t("join.left"));
  };
  const offerSeatLink = () =>
    openDialog(t("menu.seat_link"), privateLink(packSeat(context.state.room), t("menu.seat_link.hint")));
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
      context.you.player && button(t("menu.seat_link"), offerSeatLink, "small"),
      context.you.player && button(t("menu.leave"), leave, "small danger"),
    ),
  );
}
