import { unstored } from "./storage.js";

/**
 * Goes to another page without a load, so that a browser with blocked storage keeps its keys.
 * @param {string} path
 */
export function navigate(path) {
  history.pushState(unstored, "", path);
  scrollTo(0, 0);
  redraw();
}

/** Builds the present page anew. */
export function redraw() {
  dispatchEvent(new Event("popstate"));
}

export const isOverlay = () => /\/overlay\/?$/.test(globalThis.location?.pathname ?? "");
