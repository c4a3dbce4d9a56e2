/** Links that each claim one listed name. They are never in the page, which may be on a projector. */

/** @import { Player } from "sadari/protocol" */
/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { errorText } from "../../net/refusal.js";
import { needWords } from "../../ui/assets.js";
import { confirmAction } from "../../ui/dialog.js";
import { button, h, keyedList, setText } from "../../ui/dom.js";
import { errorLine, once } from "../../ui/form.js";
import { t } from "../../ui/i18n.js";
import { copyText, publicLink, shareText } from "../../ui/share.js";

needWords("links");

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {() => Player[]} people
 */
export function personalLinks(scope, context, people) {
  const problem = errorLine();
  const list = h("ul", { class: "personal-links" });
  const show = keyedList(list, ({ id }) => id, row);

  /**
   * Reserves their names. The hub is asked each time, since another host may have withdrawn a link.
   * @param {Player[]} seats
   * @returns {Promise<{ name: string, link: string }[]>} None if the hub refused.
   */
  async function linksOf(seats) {
    setText(problem, "");
    try {
      const { seat_keys } = await context.send({ type: "reserve_seats", players: seats.map(({ id }) => id) });
      const room = publicLink(`/r/${context.state.room}`);
      return seats.map(({ id, name }) => ({ name, link: `${room}#seat=${seat_keys?.[id]}` }));
    } catch (error) {
      setText(problem, errorText(error));
      return [];
    }
  }

  async function copyAll() {
    // A line begins with its number, so that no name becomes a formula in a spreadsheet.
    const lines = (await linksOf(people())).map(({ name, link }, at) => `${at + 1}. ${name}: ${link}`);
    await copyText(lines.join("\n"));
  }

  /** @param {Player} player */
  function row(player) {
    let seat = player;
    const [name, status] = [h("bdi"), h("small", { class: "hint" })];
    const share = button(t("links.share"), once(shareLink), "small");
    const withdraw = button(t("links.withdraw"), withdrawLink, "small quiet");

    async function shareLink() {
      const [own] = await linksOf([seat]);
      if (own) await shareText(t("links.message", own));
    }

    async function withdrawLink() {
      if (!(await confirmAction(t("links.withdraw"), t("links.withdraw.sure")))) return;
      share.focus();
      await context.attempt({ type: "reserve_seats", players: [seat.id], reserved: false });
    }

    return {
      node: h("li", {}, h("p", {}, name, status), withdraw, share),
      /** @param {Player} latest */
      fill(latest) {
        seat = latest;
        setText(name, seat.name);
        setText(status, seat.claimed ? t("links.joined") : seat.reserved ? t("links.reserved") : "");
        share.ariaLabel = t("links.share.named", { name: seat.name });
        withdraw.ariaLabel = t("links.withdraw.named", { name: seat.name });
        withdraw.hidden = !seat.reserved;
      },
    };
  }

  scope.bind(people, show);
  const all = h(
    "div",
    { class: "all-links" },
    button(t("links.copy_all"), once(copyAll), "small"),
    h("p", { class: "hint" }, t("links.copy_all.hint")),
  );
  return h(
    "div",
    { class: "stack" },
    h("p", {}, t("links.about")),
    scope.show(all, () => people().length > 1),
    problem,
    list,
  );
}
