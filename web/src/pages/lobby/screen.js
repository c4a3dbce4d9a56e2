/** The lobby on the Big screen: every name, as large as they all fit. */

/** @import { View } from "../../ui/context.js" */

import { sharedSetupOf } from "../../games/registry.js";
import { h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { isGameKey } from "../../ui/keyboard.js";
import { placeholder, slot } from "../../ui/slot.js";
import { setupPreview } from "./lobby.js";
import { roster, rosterHeading } from "./roster.js";

// What has the focus may need all but Page Down for itself.
const START_KEYS = ["Space", "Enter", "PageDown", "ArrowRight", "ArrowDown"];
// Type sizes in rem.
const [SMALLEST, LARGEST] = [0.6, 4];

/** @type {View} */
export function screenLobby(scope, context) {
  const heading = rosterHeading(scope, context);
  const names = roster(scope, context);
  const wall = h("section", { class: "wall", tabindex: 0, "aria-label": t("lobby.names") }, names);
  const startable = () => context.you.host && sharedSetupOf(context.state);
  const start = slot(scope, placeholder(), startable, (setup) => setup.loadStart(), context);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!isGameKey(event) || event.repeat || !(event.target instanceof Element)) return;
    const keys = event.target.closest("a, button, .wall:focus-visible") ? ["PageDown"] : START_KEYS;
    const draw = start.querySelector("button");
    if (keys.includes(event.code) && draw && !draw.hidden) draw.click();
  }

  const footer = h("div", { class: "row" }, setupPreview(scope, context), start);
  scope.listen(window, "keydown", onKey);
  scope.onResize(wall, () => fit(wall, names));
  scope.bind(
    () => context.state.players,
    (players, before) => (before && players.length > before.length ? shrink : fit)(wall, names),
  );
  return h("div", { class: "screen-lobby" }, heading, wall, footer);
}

/**
 * Finds the largest type in which the list fits its box. Below the smallest, the box scrolls.
 * @param {HTMLElement} box
 * @param {HTMLElement} list
 */
function fit(box, list) {
  let [fits, spills] = [SMALLEST, LARGEST];
  while (spills - fits > 0.05) {
    const size = (fits + spills) / 2;
    list.style.fontSize = `${size}rem`;
    if (list.offsetHeight <= box.clientHeight) fits = size;
    else spills = size;
  }
  list.style.fontSize = `${fits}rem`;
}

/**
 * Makes room for new names. Each size that is tried lays every name out again, so a crowd cannot be given a search each.
 * @param {HTMLElement} box
 * @param {HTMLElement} list
 */
function shrink(box, list) {
  let size = parseFloat(list.style.fontSize);
  while (size > SMALLEST && list.offsetHeight > box.clientHeight) {
    size = Math.max(SMALLEST, size * 0.92);
    list.style.fontSize = `${size}rem`;
  }
}
