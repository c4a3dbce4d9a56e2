/** What a room's address shows once the room is gone, or refuses this page. */

/** @import { Session } from "../../net/session.js" */

import { forgetRoom, keysOf, recentRooms, rosterOf, saveKeys, saveRoster } from "../../net/keys.js";
import { makeRoom } from "../../net/new-room.js";
import { errorText } from "../../net/refusal.js";
import { needWords } from "../../ui/assets.js";
import { h, setText } from "../../ui/dom.js";
import { errorLine, form, submitButton } from "../../ui/form.js";
import { t } from "../../ui/i18n.js";
import { logo } from "../../ui/icons.js";
import { startOf } from "../../ui/lists/remembered.js";
import { navigate } from "../../ui/navigation.js";

needWords("rooms");

/**
 * @param {string} room
 * @param {NonNullable<Session["end"]>} end
 * @returns {() => HTMLElement}
 */
export const endPage = (room, end) => () => {
  const isKnown = end === "gone" && recentRooms().includes(room);
  // A room that is merely not found may come back from a backup, so its keys stay.
  if (isKnown) saveKeys(room, { isGone: true });
  if (end === "deleted") forgetRoom(room);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const renewal = isKnown && rosterOf(room).length > 0 && renewalForm(room);
  const main = h(
    "main",
    { class: "ending card stack", tabindex: -1 },
    h("h1", {}, t(`end.${end}`)),
    h("p", {}, isKnown ? t("end.expired", { title: keysOf(room).title || "Sadari" }) : t(`end.${end}.why`)),
    renewal,
    h("a", { class: renewal ? "button" : "button primary", href: "/" }, t(renewal ? "end.back" : "end.home")),
  );
  return h("div", { class: "frame" }, h("header", { class: "top page" }, logo()), main);
};

/**
 * Makes a new room with the title and the roster of one that is gone.
 * @param {string} gone
 */
function renewalForm(gone) {
  const { title = "", stockTitle, use } = keysOf(gone);
  const startWith = rosterOf(gone);
  const problem = errorLine();

  async function renew() {
    try {
      const room = await makeRoom({ title, long_names: true }, { use, stockTitle, startWith });
      saveRoster(room, startWith);
      forgetRoom(gone);
      navigate(`/r/${room}`);
    } catch (error) {
      setText(problem, errorText(error));
    }
  }

  const kept = t("end.roster", { count: startWith.length });
  const names = use !== "stream" && h("b", {}, startOf(startWith));
  return form(renew, h("p", {}, kept, " ", names), problem, submitButton(t("end.renew"), "primary"));
}
