/** JSON values that outlive the page. */

const PREFIX = "sadari:";

/**
 * What the browser refused to store, and what is this tab's alone. It also rides in the tab's history entry, so it survives a reload.
 * @type {Record<string, string>}
 */
export const unstored = globalThis.history?.state ?? {};

/**
 * @template Value
 * @param {string} key
 * @param {Value} fallback
 * @returns {Value}
 */
export function readStored(key, fallback) {
  try {
    return JSON.parse(unstored[key] ?? localStorage.getItem(PREFIX + key)) ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    delete unstored[key];
  } catch {
    writeForTab(key, value);
  }
}

/**
 * Keeps a value for this tab alone. `readStored` reads it.
 * @param {string} key
 * @param {unknown} value
 */
export function writeForTab(key, value) {
  unstored[key] = JSON.stringify(value);
  try {
    history.replaceState(unstored, "");
  } catch {
    // Safari limits how often history may change. The next change carries this one too.
  }
}
