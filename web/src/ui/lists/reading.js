/** Has the hub read a list, and the host check a reading that is not plain. */

/** @import { ListReading } from "sadari/protocol" */

import { MAX_LIST_BYTES } from "../../generated/limits.js";
import { api } from "../../net/api.js";
import { errorText, Refusal } from "../../net/refusal.js";
import { withAssets } from "../assets.js";
import { hasWording, language, t } from "../i18n.js";
import { reloadIfMissing } from "../reload.js";

/**
 * @typedef {object} Source
 * @property {"names" | "results"} kind
 * @property {string | File} body
 *
 * @typedef {object} Review
 * @property {{ source: Source, reading: ListReading } | string[]} list What was read, or names that need no reading.
 * @property {() => string[]} [roster] For names, which may repeat those that the room has.
 * @property {AbortSignal} signal Closes the preview, as if cancelled.
 */

/**
 * Has the hub read a list. Rejects with a Refusal.
 * @param {Source} source
 * @param {Record<string, string>} [query] Asks for another reading.
 * @returns {Promise<ListReading>}
 */
export async function readList({ kind, body }, query = {}) {
  const blob = new Blob([body]);
  if (blob.size > MAX_LIST_BYTES) throw refusal("too_large");
  // A folder, or a file that has since been moved, would otherwise look like a lost connection.
  const bytes = await blob.arrayBuffer().catch(() => Promise.reject(refusal("unreadable")));
  return api(`lists?${new URLSearchParams({ kind, lang: language(), ...query })}`, bytes);
}

/**
 * Shows the list to the host. Resolves with the entries that they accept, or null if they cancel.
 * @param {Review} review
 */
export async function reviewList(review) {
  const { openPreview } = await withAssets(import("./preview.js")).catch((error) => {
    reloadIfMissing(error);
    throw refusal("no_preview");
  });
  return review.signal.aborted ? null : openPreview(review);
}

/**
 * A refusal of a list, or any other, in the viewer's language.
 * @param {unknown} error
 */
export function listErrorText(error) {
  const key = error instanceof Refusal ? `list.refused.${error.params.reason}` : "";
  if (hasWording(key)) return t(key);
  const unread = error instanceof Refusal && error.code === "bad_message";
  return unread ? t("list.refused.not_a_list") : errorText(error);
}

/** @param {string} reason */
function refusal(reason) {
  return new Refusal({ code: "bad_message", message: "The list was not read.", params: { reason } });
}
