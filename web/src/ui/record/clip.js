/** Records a round as a short video, which ends on its picture. */

import { COLORS } from "../../generated/palette.js";
import { column, text } from "./blocks.js";
import { canDownload } from "./files.js";

/** @import { Scope } from "../scope.js" */
/** @import { Heading } from "./share-bar.js" */
/** @import { Film } from "./summary.js" */

const MARGIN = 16;
/** An upright clip suits a phone, but more lanes than this would not all be in it. */
const MAX_UPRIGHT_PLAYERS = 20;
const [FADE_MS, CARD_MS] = [300, 2500];
const FRAMES_A_SECOND = 30;
/** A longer wait for a frame does not move the draw on, so a hidden tab skips none of it. */
const LONGEST_FRAME_MS = 250;
/** Chats and phones play H.264 most widely. */
const TYPES = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"];

const videoType = () => TYPES.find((type) => globalThis.MediaRecorder?.isTypeSupported(type));

export const canRecord = () =>
  Boolean(videoType()) && "captureStream" in HTMLCanvasElement.prototype && canDownload();

/**
 * @typedef {object} Script
 * @property {(margins: { top: number, bottom: number }) => Promise<Film>} load
 * @property {Heading} heading
 * @property {number} players
 * @property {HTMLCanvasElement} card
 * @property {(part: number) => unknown} onProgress From 0 to 1.
 */

/**
 * Plays the round on `canvas` in real time.
 * @param {Scope} scope Closing it gives the clip up.
 * @param {HTMLCanvasElement} canvas
 * @param {Script} script
 * @returns {Promise<Blob | null>} Null if it was given up.
 */
export async function recordClip(scope, canvas, { load, heading, players, card, onProgress }) {
  const [width, height] = players > MAX_UPRIGHT_PLAYERS ? [1280, 720] : [720, 900];
  Object.assign(canvas, { width, height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [inner, quiet] = [width - 2 * MARGIN, { color: COLORS.muted, weight: 600 }];
  const title = text(heading.title, 36, inner, { align: 0.5 });
  const top = column([title, text(heading.detail, 20, inner, quiet)], 0, 0.5);
  const bottom = text(heading.link, 20, inner, quiet);
  const margins = { top: Math.ceil(top.height + 2 * MARGIN), bottom: Math.ceil(bottom.height + 2 * MARGIN) };
  const film = await load(margins);
  if (scope.closed) return null;

  /** @param {number} ms */
  function paint(ms) {
    film.paint(Math.min(ms, film.duration));
    context.save();
    context.resetTransform();
    context.fillStyle = COLORS.paper;
    context.fillRect(0, 0, width, margins.top);
    context.fillRect(0, height - margins.bottom, width, margins.bottom);
    top.draw(context, (width - top.width) / 2, MARGIN);
    bottom.draw(context, (width - bottom.width) / 2, height - MARGIN - bottom.height);
    if (ms > film.duration) drawOver(context, card, Math.min(1, (ms - film.duration) / FADE_MS));
    context.restore();
    onProgress(ms / (film.duration + CARD_MS));
  }

  paint(0);
  return record(scope, canvas, film.duration + CARD_MS, paint);
}

/** @type {(context: CanvasRenderingContext2D, card: HTMLCanvasElement, opacity: number) => void} */
function drawOver(context, card, opacity) {
  const { canvas } = context;
  const scale = Math.min(canvas.width / card.width, canvas.height / card.height);
  const [width, height] = [card.width * scale, card.height * scale];
  Object.assign(context, { globalAlpha: opacity, fillStyle: COLORS.gold });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(card, (canvas.width - width) / 2, (canvas.height - height) / 2, width, height);
}

/**
 * @param {Scope} scope
 * @param {HTMLCanvasElement} canvas
 * @param {number} duration
 * @param {(ms: number) => void} paint
 * @returns {Promise<Blob | null>}
 */
function record(scope, canvas, duration, paint) {
  const [stream, type] = [canvas.captureStream(FRAMES_A_SECOND), videoType()];
  const recorder = new MediaRecorder(stream, { mimeType: type, videoBitsPerSecond: 2_500_000 });
  /** @type {Blob[]} */
  const pieces = [];
  let [ms, before] = [0, performance.now()];

  return new Promise((resolve, reject) => {
    function step() {
      if (scope.closed) return;
      const now = performance.now();
      [ms, before] = [ms + Math.min(LONGEST_FRAME_MS, now - before), now];
      if (ms >= duration) return recorder.stop();
      try {
        paint(ms);
        requestAnimationFrame(step);
      } catch (fault) {
        reject(fault);
      }
    }

    recorder.ondataavailable = ({ data }) => pieces.push(data);
    recorder.onerror = reject;
    recorder.onstop = () => {
      const video = new Blob(pieces, { type });
      if (video.size) resolve(video);
      else reject(new Error("Nothing was recorded."));
    };
    scope.listen(document, "visibilitychange", () => {
      if (recorder.state !== "inactive") recorder[document.hidden ? "pause" : "resume"]();
    });
    scope.onClose(() => {
      resolve(null);
      if (recorder.state !== "inactive") recorder.stop();
      for (const track of stream.getTracks()) track.stop();
    });
    recorder.start();
    step();
  });
}
