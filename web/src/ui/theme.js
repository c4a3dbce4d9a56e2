import { isOverlay } from "./navigation.js";
import { readStored, writeStored } from "./storage.js";

// A fresh query for each reading: in Chromium, reading the one that is listened to can swallow its change.
const system = () => matchMedia("(prefers-color-scheme: dark)");

export function isDark() {
  return readStored("dark", system().matches);
}

/** @param {boolean} dark Choosing what the system has goes back to following it. */
export function setDark(dark) {
  writeStored("dark", dark === system().matches ? null : dark);
  apply();
}

/**
 * A design token's present value, for drawing on a canvas.
 * @param {string} name Such as `--ink`.
 */
export function token(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

function apply() {
  document.documentElement.dataset.theme = isOverlay() || isDark() ? "dark" : "light";
  dispatchEvent(new Event("themechange"));
}

system().addEventListener("change", apply);
apply();
