/** Which key presses are a game's, and what those of a presenter's clicker mean. */

/** @type {Record<string, 1 | -1>} */
const STEPS = { Space: 1, PageDown: 1, ArrowRight: 1, ArrowDown: 1, PageUp: -1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * Whether a key press is free for a game: not typing, not a shortcut, and not behind a dialog.
 * A closed menu that has the focus keeps all but the letters.
 * @param {KeyboardEvent} event
 * @param {boolean} [takesArrows] Whether the game takes the arrows from such a menu too. Space still opens it.
 */
export function isGameKey(event, takesArrows = false) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return false;
  const { target, code } = event;
  if (target instanceof HTMLSelectElement)
    return code.startsWith("Key") || (takesArrows && code.startsWith("Arrow"));
  return !(target instanceof Element && target.closest("input, textarea"));
}

/**
 * 1 if a key means "next", -1 if it means "back", and 0 if it is for something else, such as what has the focus.
 * @param {KeyboardEvent} event
 * @param {boolean} isScreen Elsewhere the up and down arrows scroll the page.
 */
export function clickerStep(event, isScreen) {
  const { code, target } = event;
  if (!isGameKey(event) || !(target instanceof Element)) return 0;
  if (code === "Space" && target.closest("button, summary")) return 0;
  if (!isScreen && (code === "ArrowDown" || code === "ArrowUp")) return 0;
  if (code.startsWith("Arrow") && target.matches("[tabindex='0']:focus-visible")) return 0;
  return STEPS[code] ?? 0;
}
