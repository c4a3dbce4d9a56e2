/** Hands a picture or a clip to the device: as a download, through its share sheet, or on screen. */

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { openShareSheet } from "../share.js";

// The largest canvas that Safari on a phone will draw.
const MAX_PIXELS = 4096 * 4096;
const MAX_SIDE = 16_384;
// A browser inside an Android app ignores the download of a `blob:` without a sign, so it is known by its name.
const IN_ANDROID_APP = /Android.*(; wv\)|inapp|KAKAOTALK| Line\/)/;

export const canDownload = () => !IN_ANDROID_APP.test(navigator.userAgent);

export const canShareFiles = () =>
  Boolean(navigator.canShare?.({ files: [new File(["x"], "x.png", { type: "image/png" })] }));

/**
 * An empty canvas for a picture of this size, and the scale at which the picture fits on it.
 * @param {number} width
 * @param {number} height
 * @param {number} wantedScale
 */
export function fittedCanvas(width, height, wantedScale) {
  const largest = Math.min(Math.sqrt(MAX_PIXELS / width / height), MAX_SIDE / Math.max(width, height));
  const scale = Math.min(wantedScale, largest);
  const canvas = h("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(scale, scale);
  return context;
}

/**
 * An SVG on a canvas, at twice its size where that fits.
 * @param {string} src
 */
export async function drawSvg(src) {
  const image = h("img", { src });
  await image.decode();
  const { naturalWidth: width, naturalHeight: height } = image;
  const context = fittedCanvas(width, height, 2);
  context.drawImage(image, 0, 0, width, height);
  return context.canvas;
}

/** @type {(canvas: HTMLCanvasElement) => Promise<Blob>} */
export const pngOf = (canvas) =>
  new Promise((resolve, reject) => canvas.toBlob((blob) => (blob ? resolve(blob) : reject())));

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} fileName
 */
export async function savePicture(canvas, fileName) {
  const png = await pngOf(canvas);
  if (canDownload()) download(png, fileName);
  else if (!(await shareFile(new File([png], fileName, { type: png.type })))) showPicture(canvas, fileName);
}

/**
 * @param {Blob} contents
 * @param {string} fileName
 */
export function download(contents, fileName) {
  const href = URL.createObjectURL(contents);
  h("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {File} file
 * @param {string} [text] Goes with it.
 * @returns {Promise<boolean>} Whether the share sheet was offered.
 */
export async function shareFile(file, text) {
  return Boolean(navigator.canShare?.({ files: [file] })) && openShareSheet({ files: [file], text });
}

/**
 * Shows the picture under a `data:` address, which the app around the page can read.
 * @param {HTMLCanvasElement} canvas
 * @param {string} fileName
 */
function showPicture(canvas, fileName) {
  const picture = h("img", { src: canvas.toDataURL(), alt: fileName });
  picture.style.width = "100%";
  openDialog(fileName, h("p", {}, t("record.hold_picture")), picture);
}
