/** The host's part of the header, which is there during a round too. */

/** @import { Applicant } from "sadari/protocol" */
/** @import { ShellContext, View } from "../context.js" */

import { announce } from "../../lib/announce.js";
import { button, h, keyedList, setHidden, setText } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { iconButton } from "../frame/icons.js";
import { inviting } from "./invitation.js";
import { sheets } from "./sheets.js";
import { tools } from "./tools.js";

/**
 * @param {ShellContext} context
 * @returns {View}
 */
export function hostButtons(context) {
  const dialogs = sheets();
  // Only their number is on the page, since the page may be on a stream.
  const review = button(
    "",
    () => dialogs.open(t("approve"), (close) => approvals(context, close)),
    "small primary",
  );
  let waiting = 0;
  return {
    node: h(
      "div",
      { class: "slot" },
      review,
      iconButton("invite", t("invite"), () => dialogs.open(t("invite"), () => inviting(context))),
      iconButton("tools", t("tools"), () => dialogs.open(t("tools"), () => tools(context))),
    ),
    update() {
      const count = context.session.applicants.length;
      setHidden(review, count === 0);
      if (count !== waiting) setText(review, t("approve.waiting", { count }));
      if (count > waiting) announce(review.textContent);
      waiting = count;
      dialogs.update();
    },
    dispose: dialogs.dispose,
  };
}

/**
 * @param {ShellContext} context
 * @param {() => void} close
 * @returns {View}
 */
function approvals(context, close) {
  /** @param {Applicant} applicant */
  const approve = ({ player }) => context.attempt({ type: "approve_player", player });
  const list = h("ul", { class: "applicants stack" });
  const show = keyedList(
    list,
    ({ player }) => player,
    (/** @type {Applicant} */ applicant) => {
      const { name, player } = applicant;
      const yes = button(t("approve.yes"), () => approve(applicant), "small");
      const no = button(
        t("approve.no"),
        () => context.attempt({ type: "remove_player", player }),
        "small danger",
      );
      for (const control of [yes, no]) control.ariaLabel = `${control.textContent}: ${name}`;
      return { node: h("li", { class: "row" }, h("bdi", {}, name), yes, no), update() {} };
    },
  );
  const all = button(t("approve.all"), () => context.session.applicants.forEach(approve), "primary");
  return {
    node: h("div", { class: "stack" }, list, all),
    update() {
      show(context.session.applicants);
      if (!list.firstChild) close();
    },
  };
}
