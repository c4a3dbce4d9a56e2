/** A room's own page. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { isUsedAgain, keysOf } from "../../net/keys.js";
import { h } from "../../ui/dom.js";
import { placeholder, slot } from "../../ui/slot.js";
import { play } from "../../ui/sound.js";
import { lobbyOrRound } from "./content.js";
import { roomHeader } from "./header.js";
import { joinCard } from "./join.js";
import { lostSeat } from "./lost-seat.js";
import { notices } from "./notices.js";

const loadHostButtons = async () => (await import("../host/buttons.js")).hostButtons;
const loadHostLobby = async () => (await import("../host/lobby.js")).hostLobby;

export const loadHostViews = () => Promise.all([loadHostButtons(), loadHostLobby()]);

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function roomFrame(scope, context) {
  const isHost = () => context.you.host;
  const loadLobby = async () => (isHost() ? loadHostLobby() : (await import("../lobby/lobby.js")).lobby);

  const hostButtons = slot(scope, placeholder(), isHost, loadHostButtons, context);
  const bars = [notices(scope, context), lostSeat(scope, context)];
  const join = joinCard(scope, context);
  const content = lobbyOrRound(scope, context, loadLobby);
  const header = roomHeader(scope, context, content.toggle, join.opener, hostButtons);

  // A host's round has its own way to the lobby, and on a phone the board needs the height.
  for (const control of [content.toggle, join.opener])
    scope.toggleClass(control, "spare", () => isHost() && !content.inLobby());
  context.subscribe(scope, ({ type }) => type === "player_joined" && play("join"));

  // A latecomer sees a recent draw played before any form. A form that is already up stays.
  let isArriving = true;
  const forms = h("div", { class: "slot forms" }, returningHostOffer(scope, context), join.node);
  scope.show(forms, () => {
    isArriving &&= content.isCatchingUp();
    return !isArriving;
  });

  const offer = firstRoundOffer(scope, context, () => !content.inLobby() && !content.isPlaying());
  const main = h("main", { tabindex: -1 }, ...bars, join.link, forms, content.node, offer);
  scope.toggleClass(main, "form-below", () => !join.node.hidden && content.isOnArrival());
  return h("div", { class: "frame in-room" }, header, main);
}

/**
 * Offers a returning host the host link. It is decided on arrival and goes with the next round, so it never interrupts.
 * @param {Scope} scope
 * @param {SessionContext} context
 */
function returningHostOffer(scope, context) {
  const { room, round, commitment } = context.state;
  const isDue = isUsedAgain(room) && !keysOf(room).hostLinkSettled && round?.status !== "running";
  const isShown = () => isDue && context.you.host && context.state.commitment === commitment;
  return slot(scope, placeholder(), isShown, loadOffer, context);
}

/**
 * Offers the host link below a new room's first ending, since a browser may forget the key before a return.
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {() => boolean} hasPlayed
 */
function firstRoundOffer(scope, context, hasPlayed) {
  const { room } = context.state;
  const isDue = !isUsedAgain(room) && !keysOf(room).hostLinkSettled;
  const isFirstEnded = () => context.state.round?.number === 1 && context.state.round.status === "finished";
  const isShown = () => isDue && context.you.host && isFirstEnded() && hasPlayed();
  return slot(scope, placeholder(), isShown, loadOffer, context);
}

const loadOffer = async () => (await import("../host/host-link.js")).hostLinkOffer;
