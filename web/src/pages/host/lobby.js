/** The host's lobby: invite, fill the roster, choose the game. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { games } from "../../games/registry.js";
import { isUsedAgain } from "../../net/keys.js";
import { confirmAction } from "../../ui/dialog.js";
import { button, h } from "../../ui/dom.js";
import { choice } from "../../ui/form.js";
import { t } from "../../ui/i18n.js";
import { acceptFiles } from "../../ui/lists/files.js";
import { placeholder, slot } from "../../ui/slot.js";
import { rosterHeading } from "../lobby/roster.js";
import { addNames } from "./add-names.js";
import { invitationControls } from "./invitation.js";
import { editableRoster, openPersonalLinks, takesLink } from "./players.js";

/** So many listed names took some work, and are likely to be wanted again. */
const ROSTER_SIZE = 5;

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function hostLobby(scope, context) {
  const adding = addNames(scope, context);
  const players = playersCard(scope, context, adding.node);
  const game = gameCard(scope, context, adding.flush);
  // A class has no devices to invite. The header still offers it.
  const invite = context.use === "class" ? null : invitationControls(scope, context);
  const inviteCard = invite && h("section", { class: "card stack" }, h("h2", {}, t("invite")), invite.node);
  const left = h("div", { class: "stack" }, inviteCard, players, rosterOffer(scope, context));
  const node = h("div", { class: "lobby hosting page" }, left, game);
  // The header's way to invite is spare while the invitation itself is on the page.
  document.body.classList.toggle("inviting", invite !== null);
  scope.onClose(() => document.body.classList.remove("inviting"));
  // A file that misses the box would otherwise replace the page.
  acceptFiles(node, adding.input, (files) => files.forEach((file) => void adding.add(file)));
  scope.toggleClass(invite?.share ?? adding.submit, "primary", () => context.state.players.length < 2);
  return node;
}

/**
 * Offers the host link under a new room's roster. A returning host has the offer at the top of the page.
 * @param {Scope} scope
 * @param {SessionContext} context
 */
function rosterOffer(scope, context) {
  const mayOffer = context.use !== "coffee" && !isUsedAgain(context.state.room);
  const isDue = () =>
    mayOffer && context.state.players.filter(({ claimed }) => !claimed).length >= ROSTER_SIZE;
  return slot(
    scope,
    placeholder(),
    isDue,
    async () => (await import("./host-link.js")).hostLinkOffer,
    context,
  );
}

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {HTMLElement} adding
 */
function playersCard(scope, context, adding) {
  const heading = rosterHeading(scope, context);
  let wantsToEdit = false;
  const isSeveral = () => context.state.players.length > 1;
  // Nobody sits out a draw of one, so a lone name is there to be edited.
  const isEditing = () => wantsToEdit || !isSeveral();
  const names = editableRoster(scope, context, isEditing);
  const hint = h("p", { class: "hint" });
  const off = () => context.state.players.filter(({ out }) => out);
  const edit = button("", toggleEditing, "small quiet");
  const allIn = button(t("roster.all_in"), bringAllBack, "small quiet");
  const listed = () => context.state.players.filter(({ claimed }) => !claimed);
  const shuffle = button(t("roster.shuffle"), shufflePlayers, "small quiet");
  const clear = button(t("roster.clear"), clearListed, "small quiet");
  const links = button(t("roster.links"), () => openPersonalLinks(scope, context), "small quiet");
  const offersLinks = () => wantsToEdit || context.use === "secret";

  function toggleEditing() {
    wantsToEdit = !wantsToEdit;
    scope.update();
  }

  function bringAllBack() {
    edit.focus();
    for (const { id } of off()) context.attempt({ type: "sit_out", player: id, out: false });
  }

  /** Only for show: the draw is as fair in any order. */
  function shufflePlayers() {
    const keyed = context.state.players.map(({ id }) => ({ id, key: Math.random() }));
    const players = keyed.sort((one, other) => one.key - other.key).map(({ id }) => id);
    context.attempt({ type: "order_players", players });
  }

  async function clearListed() {
    if (!(await confirmAction(t("roster.clear"), t("roster.clear.sure", { count: listed().length })))) return;
    context.attempt({ type: "remove_players", players: listed().map(({ id }) => id) });
  }

  const top = h("div", { class: "row spread" }, heading, edit);
  const bottom = h("div", { class: "row roster-foot" }, hint, h("div", {}, allIn, links, shuffle, clear));
  for (const node of [names, bottom]) scope.show(node, () => context.state.players.length > 0);
  scope.bind(isSeveral, (several) => (wantsToEdit &&= several));
  const offHint = () => (off().length > 0 ? "roster.hint.stay_off" : "roster.hint.off");
  scope.text(hint, () => t(isEditing() ? "roster.hint" : offHint()));
  scope.text(edit, () => t(wantsToEdit ? "roster.done" : "roster.edit"));
  scope.show(edit, isSeveral);
  scope.show(allIn, () => !wantsToEdit && off().length > 1);
  scope.show(links, () => offersLinks() && context.state.players.some(takesLink));
  scope.show(shuffle, () => wantsToEdit);
  scope.show(clear, () => wantsToEdit && listed().length > 1);
  return h("section", { class: "card stack" }, top, names, bottom, adding);
}

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {() => Promise<boolean>} flushNames
 */
function gameCard(scope, context, flushNames) {
  const names = Object.keys(games);
  const usual = names.find((name) => games[name].defaultFor?.some((use) => use === context.use));
  let chosen = context.state.round?.game ?? usual ?? names[0];
  const picker = choice(
    t("setup.game"),
    names.map((name) => [name, t(`game.${name}`)]),
    (name) => {
      chosen = name;
      scope.update();
    },
  );
  picker.set(chosen);
  picker.node.classList.add("games");
  const setup = slot(
    scope,
    placeholder(),
    () => chosen,
    (name) => games[name].load.setup(),
    context,
    flushNames,
  );
  return h("section", { class: "card stack" }, picker.node, setup);
}
