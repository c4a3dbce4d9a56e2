/** Carries what is typed in the page's fields across a reload that the viewer did not ask for. */

import { readStored, writeForTab } from "./storage.js";

/** @typedef {{ key: string, text: string, hasFocus: boolean }} Typed */

const FIELDS = "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
/** How long text waits for its field, which may be in a dialog that has to be opened again. */
const WAIT_MS = 300_000;

/** Text from before the last reload, whose field has yet to appear. @type {Typed[]} */
let waiting = [];

/** @returns {Typed[]} */
export function typedText() {
  return [...fields()]
    .filter(([, field]) => field.value !== field.defaultValue)
    .map(([key, field]) => ({ key, text: field.value, hasFocus: field === document.activeElement }));
}

export function keepTypedText() {
  writeForTab("typed", [...waiting, ...typedText()]);
}

/** Puts each kept text back when its field appears. */
export function restoreTypedText() {
  waiting = readStored("typed", waiting);
  if (waiting.length === 0) return;
  writeForTab("typed", []);
  const observer = new MutationObserver(() => {
    const present = fields();
    for (const typed of waiting) fill(present.get(typed.key), typed);
    waiting = waiting.filter(({ key }) => !present.has(key));
    if (waiting.length === 0) observer.disconnect();
  });
  observer.observe(document.body, { childList: true, subtree: true });
  setTimeout(() => (waiting = []), WAIT_MS);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement | undefined} field
 * @param {Typed} typed
 */
function fill(field, { text, hasFocus }) {
  if (hasFocus) field?.focus();
  if (!field || field.value === text) return;
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** The fields that take text, each by its name or label, and its place among those that share that. */
function fields() {
  /** @type {Map<string, HTMLInputElement | HTMLTextAreaElement>} */
  const byKey = new Map();
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll(FIELDS))) {
    let key = field.name || field.getAttribute("aria-label") || field.labels?.[0]?.textContent || "";
    if (field.closest("dialog")) key = `dialog ${key}`;
    while (byKey.has(key)) key += "+";
    if (!field.readOnly) byKey.set(key, field);
  }
  return byKey;
}
