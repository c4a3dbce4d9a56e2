/** Keeps the second tap of a double tap from acting on whatever the first one brought under the finger. */

const CONTROLS = "button, a, label, input, select, textarea, summary, dialog";
/** The longest pause that systems take for a double click. Nobody reads a new control in less. */
export const DOUBLE_TAP_MS = 500;
/** A button that stays and only changes its words, like "Next", may be meant several times a second. */
const RELABELLED_MS = 250;
const NEAR_PX = 40;
/** A pressed button sinks a little, and has not moved by that. */
const STILL_PX = 8;

/**
 * @typedef {object} Press Where and when a finger or a mouse button came down, and what was there.
 * @property {number} x
 * @property {number} y
 * @property {number} at
 * @property {boolean} byMouse
 * @property {Element | null} control
 * @property {string | null} label
 * @property {Map<Element, DOMRect>} places Of every control that could be pressed.
 */

export function guardDoubleTaps() {
  /** @type {Press | undefined} The last press that was let through. */
  let accepted;
  /** @type {{ press: Press, first: Press } | undefined} A press on its own is its own `first`. */
  let current;

  /** @param {PointerEvent} event */
  function pressed(event) {
    const press = pressOf(event);
    current = { press, first: accepted && repeats(press, accepted) ? accepted : press };
    if (isMisdirected(event, current)) event.stopImmediatePropagation();
    else accepted = press;
  }

  /** @param {MouseEvent} event */
  function check(event) {
    // `detail` is 0 for a key. For a mouse it is the system's count of clicks, but iOS counts no taps.
    if (!current || event.detail < (current.press.byMouse ? 2 : 1)) return;
    if (isMisdirected(event, current)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    // A label passes its click on to its field, and that is no further tap.
    if (event.type === "click") current = undefined;
  }

  addEventListener("pointerdown", pressed, true);
  // A press that became a scroll was no tap.
  addEventListener("pointercancel", () => (accepted = undefined), true);
  addEventListener("mousedown", check, true);
  addEventListener("click", check, true);
}

/**
 * Wraps an action so that a press does nothing while the last one is under way, as when a dialog's code loads.
 * @param {() => Promise<unknown>} action
 */
export function oneAtATime(action) {
  /** @type {Promise<unknown> | null} */
  let running = null;
  return () => (running ??= action().finally(() => (running = null)));
}

/**
 * @param {PointerEvent} event
 * @returns {Press}
 */
function pressOf({ clientX: x, clientY: y, timeStamp: at, pointerType }) {
  const control = controlOf(document.elementFromPoint(x, y));
  const dialog = control?.closest("dialog");
  const controls = dialog
    ? [dialog, ...dialog.querySelectorAll(CONTROLS)]
    : document.querySelectorAll(CONTROLS);
  const places = new Map([...controls].map((each) => [each, each.getBoundingClientRect()]));
  return { x, y, at, byMouse: pointerType === "mouse", control, label: labelOf(control), places };
}

/**
 * @param {Press} press
 * @param {Press} before
 */
function repeats(press, before) {
  return press.at - before.at < DOUBLE_TAP_MS && Math.hypot(press.x - before.x, press.y - before.y) < NEAR_PX;
}

/**
 * Whether the event would act on something that was not there at the first press.
 * @param {Event} event
 * @param {{ press: Press, first: Press }} presses
 */
function isMisdirected({ target }, { press, first }) {
  const control = controlOf(target);
  // A board takes taps too, so one that has replaced the first control is kept from it as well.
  if (!control) return controlOf(document.elementFromPoint(first.x, first.y)) !== first.control;
  if (control === first.control) {
    return press !== first && press.at - first.at < RELABELLED_MS && labelOf(control) !== first.label;
  }
  const [before, now] = [first.places.get(control), control.getBoundingClientRect()];
  return !before || Math.hypot(now.x - before.x, now.y - before.y) > STILL_PX;
}

/** @param {EventTarget | null} target */
const controlOf = (target) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Element | null} control */
const labelOf = (control) => (control instanceof HTMLButtonElement ? control.textContent : null);
