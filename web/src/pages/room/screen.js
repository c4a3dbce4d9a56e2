/** The Big screen: the board alone, large, with the invitation in a corner once it is asked for. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { games, sharedSetupOf } from "../../games/registry.js";
import { keysOf } from "../../net/keys.js";
import { needStyles, needWords } from "../../ui/assets.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { iconButton } from "../../ui/icons.js";
import { isGameKey } from "../../ui/keyboard.js";
import { invitation } from "../host/invitation.js";
import { screenLobby } from "../lobby/screen.js";
import { lobbyOrRound } from "./content.js";
import { roomHeader } from "./header.js";
import { notices } from "./notices.js";

needWords("host");
needStyles("pages/room/screen.css");

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function screenFrame(scope, context) {
  let isInviting = false;
  // A hidden code takes a second, deliberate press each time, since a stray key would put it on the air.
  let isUncovered = false;
  const hidesCode = () => context.use === "stream" || keysOf(context.state.room).codeShown === false;
  const isCovered = () => isInviting && !isUncovered && Boolean(context.session.code) && hidesCode();
  const bars = notices(scope, context);
  const content = lobbyOrRound(scope, context, async () => screenLobby);
  const showsInvitation = () => isInviting && !isCovered();
  const invite = invitation(scope.child(showsInvitation), context);
  const cover = h(
    "div",
    { class: "stack" },
    h("p", {}, t("screen.code_hidden")),
    button(t("invite.show"), uncover),
  );
  const corner = h("section", { class: "corner card", "aria-label": t("invite") });
  const inviteButton = iconButton("invite", t("invite"), toggleInvitation);
  const fullButton = iconButton("full", t("screen.full"), toggleFullScreen);
  const lock = h("span", { class: "stamp bad" }, t("screen.locked"));
  const next = h("span", { class: "hint screen-key" }, keyHint(t("screen.space")), ` ${t("screen.next")}`);
  const tools = [lock, next, content.toggle, inviteButton, document.fullscreenEnabled && fullButton];
  const header = roomHeader(scope, context, ...tools);
  const main = h("main", { tabindex: -1 }, bars, h("div", { class: "beside" }, content.node, corner));

  scope.show(corner, () => isInviting);
  scope.bind(showsInvitation, (isShown) => corner.replaceChildren(isShown ? invite : cover));
  scope.set(inviteButton, "ariaPressed", () => String(isInviting));
  scope.show(lock, () => context.state.locked);
  scope.show(next, () => context.you.host && takesClicker());
  const keys = Object.entries({ L: content.toggle, I: inviteButton, F: fullButton });
  for (const [key, control] of keys) {
    control.setAttribute("aria-keyshortcuts", key);
    control.append(Object.assign(keyHint(key), { ariaHidden: "true" }));
  }

  function takesClicker() {
    const { state } = context;
    if (content.inLobby()) return sharedSetupOf(state);
    return !state.round || games[state.round.game].takesClicker?.(state, content.isPlaying());
  }

  function toggleInvitation() {
    isInviting = !isInviting;
    isUncovered = false;
    scope.update();
  }

  function uncover() {
    isUncovered = true;
    main.focus();
    scope.update();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!isGameKey(event) || event.repeat) return;
    const control = keys.find(([key]) => event.code === `Key${key}`)?.[1];
    if (!control || control.hidden) return;
    event.preventDefault();
    control.click();
  }

  scope.listen(window, "keydown", onKey);
  // The space bar must go on to draw and reveal, and not press the last button again.
  content.toggle.addEventListener("click", () => main.focus());
  const frame = h("div", { class: "frame in-room" }, header, main);
  frame.addEventListener("mousedown", (event) => {
    if (!(event.target instanceof Element) || !event.target.closest("button")) return;
    event.preventDefault();
    main.focus();
  });
  keepAwake(scope);
  return frame;
}

/** @param {string} key */
const keyHint = (key) => h("kbd", {}, key);

function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else if (document.fullscreenEnabled) document.documentElement.requestFullscreen();
}

/**
 * Keeps a projector from sleeping, where the browser allows it.
 * @param {Scope} scope
 */
function keepAwake(scope) {
  const hold = () =>
    navigator.wakeLock?.request("screen").then(
      (lock) => scope.onClose(() => lock.release()),
      () => {},
    );
  scope.listen(window, "visibilitychange", hold);
  hold();
}
