/** The controls that a race's pad and a survival's share: the large targets, Quit, and their keys. */

/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @typedef {keyof typeof KEYS} Action */

import { needStyles } from "../../../ui/assets.js";
import { confirmWithin } from "../../../ui/dialog.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { isGameKey } from "../../../ui/keyboard.js";

needStyles("games/bridge/views/controls.css");

/** As `event.code` gives them, which is the same on a Hangul layout. */
const KEYS = { up: ["ArrowUp", "KeyU"], down: ["ArrowDown", "KeyD"], retry: ["KeyR"], quit: ["KeyQ"] };
const SIGNS = { up: "▲", down: "▼", retry: "↻" };

/** @param {Action} action */
const shortcutsOf = (action) => KEYS[action].join(" ").replaceAll("Key", "");

/**
 * Mark it idle with `aria-disabled`, since `disabled` would take the keyboard's focus away at every step.
 * @param {keyof typeof SIGNS} action
 * @param {(event: Event) => unknown} onclick
 */
export function targetButton(action, onclick) {
  const [hidden, shortcuts] = [{ "aria-hidden": "true" }, shortcutsOf(action)];
  return h(
    "button",
    { type: "button", class: `button big ${action} bridge-target`, "aria-keyshortcuts": shortcuts, onclick },
    h("span", hidden, SIGNS[action]),
    t(`bridge.${action}`),
    h("kbd", hidden, shortcuts.replace("ArrowUp", "↑").replace("ArrowDown", "↓")),
  );
}

/**
 * Quits a round, after asking.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {number} round
 * @param {() => boolean} isPlaying The question is withdrawn once there is nothing left to quit.
 */
export function quitButton(scope, context, round, isPlaying) {
  const playing = scope.child();
  scope.bind(isPlaying, (canQuit) => canQuit || playing.close());

  async function quit() {
    if (await confirmWithin(playing, t("bridge.quit"), t("bridge.quit_warning")))
      await context.attempt({ type: "quit", round });
  }

  return Object.assign(button(t("bridge.quit"), quit, "small quiet"), {
    ariaKeyShortcuts: shortcutsOf("quit"),
  });
}

/**
 * @param {Scope} scope
 * @param {() => boolean} isPlaying
 * @param {Partial<Record<Action, (event: Event) => unknown>>} actions
 */
export function listenForKeys(scope, isPlaying, actions) {
  scope.listen(window, "keydown", (/** @type {KeyboardEvent} */ event) => {
    const found = Object.entries(actions).find(([name]) =>
      KEYS[/** @type {Action} */ (name)].includes(event.code),
    );
    if (!found || !isGameKey(event, true) || !isPlaying()) return;
    event.preventDefault();
    const [, act] = found;
    if (!event.repeat) act(event);
  });
}
