/** Gets text out of the page, and says truthfully how it went. */

import { toast } from "./announce.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";

/**
 * Copies, or shows the text selected where the browser will not.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyText(text) {
  // The last copy's "Copied." must not be taken for this one's.
  for (const remark of document.querySelectorAll(".toast")) remark.remove();
  // Copying nothing would only wipe the clipboard.
  if (!text.trim()) return false;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const rows = Math.min(10, text.split("\n").length + 2);
    const area = h("textarea", { readonly: true, rows, "aria-label": t("copy") }, text);
    const dialog = openDialog(t("copy"), h("p", {}, t("copy.by_hand")), area);
    area.focus();
    area.select();
    // Plain HTTP has no clipboard API, but may still copy a selection.
    if (!document.execCommand("copy")) return false;
    dialog.close();
  }
  toast(t("copy.done"));
  return true;
}

/**
 * Opens the device's share sheet.
 * @param {ShareData} data
 * @returns {Promise<boolean>} Whether it was offered.
 */
export async function openShareSheet(data) {
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    // The sheet was dismissed, or is still open from the tap before.
    return error instanceof DOMException && ["AbortError", "InvalidStateError"].includes(error.name);
  }
}

/**
 * Offers text on the share sheet, or copies it where there is none.
 * @param {string} text
 */
export async function shareText(text) {
  if (!(await openShareSheet({ text }))) await copyText(text);
}

/**
 * A link that works on other devices, also when the host opened the hub as localhost.
 * @param {string} path
 */
export function publicLink(path) {
  return (document.documentElement.dataset.publicUrl || location.origin).replace(/\/$/, "") + path;
}
