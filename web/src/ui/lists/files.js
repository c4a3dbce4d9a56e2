/** The ways in which a file or a whole text gets to a list's box: chosen, dropped or pasted. */

import { button, h } from "../dom.js";

/**
 * @param {string} label
 * @param {(file: File) => unknown} take
 */
export function fileButton(label, take) {
  // Any type can be chosen, since the hub goes by the content and says what it cannot read.
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Otherwise choosing the same file again would be no change.
    input.value = "";
    if (file) take(file);
  });
  const choose = button(label, () => input.click(), "small");
  return h("span", { class: "list-file" }, choose, input);
}

/**
 * While `box` is shown, takes the files that are pasted in it, or dropped on `zone` and not on an inner zone.
 * @param {HTMLElement} zone
 * @param {HTMLElement} box Is marked while a file is held over the zone.
 * @param {(files: File[]) => unknown} take
 */
export function acceptFiles(zone, box, take) {
  /** @param {DragEvent} event */
  function claim(event) {
    const free = !event.defaultPrevented && box.offsetParent !== null;
    const mine = free && Boolean(event.dataTransfer?.types.includes("Files"));
    if (mine) event.preventDefault();
    box.classList.toggle("dropping", mine && event.type === "dragover");
    return mine;
  }

  zone.addEventListener("dragover", claim);
  zone.addEventListener("dragleave", () => box.classList.remove("dropping"));
  zone.addEventListener("drop", (event) => claim(event) && take([...(event.dataTransfer?.files ?? [])]));
  box.addEventListener("paste", (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    // A spreadsheet copies a picture of the cells along with their text, and a file manager the file's name.
    const text = event.clipboardData?.getData("text/plain").trim();
    if (files.length === 0 || (text && text !== files[0].name)) return;
    event.preventDefault();
    take(files);
  });
}

/**
 * Whether a box's `input` event brought text that was pasted or dropped, and not typed.
 * @param {Event} event
 */
export const wasPasted = (event) =>
  event instanceof InputEvent && ["insertFromPaste", "insertFromDrop"].includes(event.inputType);
