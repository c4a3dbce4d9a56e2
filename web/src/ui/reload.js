/**
 * Reloads a page that cannot get its files, as after an upgrade of the hub, and loses nothing in doing so.
 * A page of version 1.0.0 imports this too: see api/assets.py.
 */

import { isLoadFailure } from "./loading.js";
import { readStored, writeForTab } from "./storage.js";
import { keepTypedText, typedText } from "./typed-text.js";

const MOST_IN_A_MINUTE = 5;
const RETRY_MS = 2000;
const QUIET_MS = 250;
const TYPING_PAUSE_MS = 1500;

/** @type {Set<() => boolean>} */
const holds = new Set();
/** @type {Promise<void> | null} */
let reloading = null;

/**
 * Makes a reload wait while `isBusy`, until the returned function is called.
 * @param {() => boolean} isBusy
 */
export function holdReload(isBusy) {
  holds.add(isBusy);
  return () => holds.delete(isBusy);
}

/**
 * Reloads once the hub answers, nobody is typing and nothing holds it.
 * It settles only if reloading has not helped, and the viewer is then left with the Reload button.
 */
export function reloadPage() {
  reloading ??= reload().finally(() => (reloading = null));
  return reloading;
}

/** @param {unknown} error Any error. It leads to a reload if it says that a file did not arrive. */
export function reloadIfMissing(error) {
  if (isLoadFailure(error)) reloadPage();
}

/** The version of the page that the hub has now, or null if it does not answer. */
export async function latestVersion() {
  const reply = await fetch(location.href, { cache: "no-store" }).catch(() => null);
  const page = reply && reply.status < 500 ? await reply.text().catch(() => null) : null;
  return page && (/data-version="(\w+)"/.exec(page)?.[1] ?? "");
}

async function reload() {
  const recent = readStored("reloads", /** @type {number[]} */ ([])).filter((at) => Date.now() - at < 60_000);
  if (recent.length >= MOST_IN_A_MINUTE) return;
  await pause(recent.length * 1000);
  while (!(await isGoodMoment())) await pause(QUIET_MS);
  writeForTab("reloads", [...recent, Date.now()]);
  keepTypedText();
  location.reload();
  await new Promise(() => {});
}

async function isGoodMoment() {
  const isHeld = () => [...holds].some((isBusy) => isBusy());
  if (isHeld()) return false;
  const typed = typedText();
  const quiet = pause(typed.some(({ hasFocus }) => hasFocus) ? TYPING_PAUSE_MS : QUIET_MS);
  const answers = (await latestVersion()) !== null;
  await (answers ? quiet : pause(RETRY_MS));
  return answers && !isHeld() && JSON.stringify(typedText()) === JSON.stringify(typed);
}

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
