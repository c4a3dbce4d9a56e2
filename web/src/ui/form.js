/** Forms and their controls. */

/** @import { Child } from "./dom.js" */

import { errorText } from "../net/refusal.js";
import { h, setText } from "./dom.js";
import { DOUBLE_TAP_MS } from "./double-tap.js";

let fields = 0;

/**
 * A labelled control, with room for a hint and for its error.
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} control
 * @param {...Child} beside Set in a row with the control, such as its button.
 */
export function field(label, control, ...beside) {
  control.id = `field-${++fields}`;
  const hint = h("p", { class: "hint", id: `${control.id}-hint` });
  const error = h("p", { class: "error", role: "alert", id: `${control.id}-error` });
  control.setAttribute("aria-describedby", `${hint.id} ${error.id}`);
  /** @param {string} text Empty clears it. */
  const setError = (text) => {
    setText(error, text);
    control.setAttribute("aria-invalid", String(text !== ""));
  };
  control.addEventListener("input", () => setError(""));
  const line = h("div", { class: "field-line" }, control, ...beside);
  return {
    node: h("div", { class: "field" }, h("label", { for: control.id }, label), line, error, hint),
    control,
    hint,
    setError,
    /** @param {unknown} refusal */
    refuse(refusal) {
      setError(errorText(refusal));
      control.focus();
    },
  };
}

/** A line for an error that belongs to no one field. It is read out when it gets its text. */
export const errorLine = () => h("p", { class: "error", role: "alert" });

/**
 * A form that runs `submit` once at a time, and only on whole syllables.
 * @param {() => unknown} submit
 * @param {...Child} children
 */
export function form(submit, ...children) {
  const node = h("form", { class: "stack", novalidate: true }, ...children);
  let composing = false;
  node.addEventListener("compositionstart", () => (composing = true));
  node.addEventListener("compositionend", () => (composing = false));
  node.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (node.ariaBusy === "true") return;
    node.ariaBusy = "true";
    try {
      if (composing) commitSyllable();
      await submit();
    } finally {
      node.ariaBusy = "false";
    }
  });
  return node;
}

/** Ends a composition by leaving the field. Otherwise the last syllable would come back after it is cleared. */
function commitSyllable() {
  const typing = document.activeElement;
  if (!(typing instanceof HTMLElement)) return;
  typing.blur();
  typing.focus();
}

/**
 * @param {string} label
 * @param {(checked: boolean) => unknown} onchange
 * @param {string} [hint]
 */
export function checkbox(label, onchange, hint) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => onchange(input.checked));
  const words = h("span", {}, label, hint && h("small", { class: "hint" }, hint));
  return { node: h("label", { class: "check" }, input, words), input };
}

/**
 * Wraps a button's toggle so that the second tap of a double tap does not undo the first.
 * @param {() => unknown} toggle
 * @returns {(event: MouseEvent) => void}
 */
export function once(toggle) {
  let last = -Infinity;
  return ({ detail, timeStamp }) => {
    // `detail` is 0 for a key.
    if (detail > 0 && timeStamp - last < DOUBLE_TAP_MS) return;
    last = timeStamp;
    toggle();
  };
}

/**
 * One of a few, as a row of radio buttons that look like tabs of paper.
 * @template {string} Value
 * @param {string} legend
 * @param {[value: Value, ...label: Child[]][]} options
 * @param {(value: Value) => unknown} onchange
 */
export function choice(legend, options, onchange) {
  const name = `choice-${++fields}`;
  const inputs = options.map(([value]) =>
    h("input", { type: "radio", name, value, onchange: () => pick(value) }),
  );
  const labels = options.map(([, ...label], index) => h("label", {}, inputs[index], ...label));

  /** @param {Value | null} value */
  function set(value) {
    for (const [index, input] of inputs.entries()) {
      input.checked = input.value === value;
      labels[index].classList.toggle("chosen", input.checked);
    }
  }

  /** @param {Value} value */
  function pick(value) {
    set(value);
    onchange(value);
  }

  return {
    node: h("fieldset", { class: "choice" }, h("legend", {}, legend), h("div", {}, ...labels)),
    set,
  };
}

export function nameInput() {
  return h("input", { name: "name", autocomplete: "nickname", enterkeyhint: "go", spellcheck: "false" });
}

export function codeInput() {
  const look = { class: "mono", placeholder: "0000 0000" };
  return h("input", { name: "code", inputmode: "numeric", autocomplete: "off", ...look });
}

/**
 * @param {string} label
 * @param {string} [kind] As for `button`.
 */
export function submitButton(label, kind = "") {
  return h("button", { type: "submit", class: `button ${kind}` }, label);
}
