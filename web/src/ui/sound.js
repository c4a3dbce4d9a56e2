/** Synthesised sound, off until the viewer turns it on. */

import { isOverlay } from "./navigation.js";
import { readStored, writeStored } from "./storage.js";

/** @typedef {[wave: OscillatorType, fromHz: number, toHz: number, start: number, seconds: number]} Note */

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  tick: [["triangle", 900, 700, 0, 0.05]],
  join: [["sine", 520, 780, 0, 0.14]],
  go: [["square", 880, 880, 0, 0.35]],
  safe: [["sine", 1320, 1760, 0, 0.18]],
  step: [["sine", 330, 300, 0, 0.07]],
  roll: [["triangle", 150, 90, 0, 0.07]],
  flip: [
    ["triangle", 660, 660, 0, 0.1],
    ["triangle", 990, 990, 0.08, 0.25],
  ],
  shatter: [
    ["square", 3100, 2300, 0, 0.07],
    ["sawtooth", 4300, 2900, 0.03, 0.1],
    ["triangle", 700, 90, 0.08, 0.55],
  ],
  bass: [["triangle", 131, 98, 0, 0.2]],
  hat: [["square", 6200, 5200, 0, 0.015]],
  melody: [["triangle", 392, 392, 0, 0.13]],
  rise: [["sawtooth", 196, 784, 0, 0.5]],
  plunge: [["sine", 1400, 160, 0.1, 0.9]],
  win: [523, 659, 784, 1047].map((hz, index) => /** @type {Note} */ (["triangle", hz, hz, index / 9, 0.35])),
};

/** An overlay has no controls, so its address alone decides: `?sound=1`. */
let on = isOverlay() ? new URLSearchParams(location.search).get("sound") === "1" : readStored("sound", false);
/** @type {AudioContext | undefined} */
let audio;

export function soundOn() {
  return on;
}

/** @param {boolean} wanted */
export function setSound(wanted) {
  on = wanted;
  writeStored("sound", wanted);
  play("join");
}

/**
 * @param {keyof typeof SOUNDS} name
 * @param {{ pitch?: number, volume?: number }} [factors]
 */
export function play(name, { pitch = 1, volume = 1 } = {}) {
  const isUntouched = navigator.userActivation?.hasBeenActive === false;
  if (!on || (!isOverlay() && (document.hidden || isUntouched))) return;
  audio ??= new AudioContext();
  // Streaming software lets a page sound untouched. Elsewhere the notes would pile up until the first click.
  if (isUntouched && audio.state !== "running") return;
  audio.resume();
  for (const [type, fromHz, toHz, start, seconds] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const voice = new OscillatorNode(audio, { type });
    const gain = new GainNode(audio);
    voice.frequency
      .setValueAtTime(fromHz * pitch, at)
      .exponentialRampToValueAtTime(toHz * pitch, at + seconds);
    gain.gain.setValueAtTime(0.12 * volume, at).exponentialRampToValueAtTime(0.001, at + seconds);
    voice.connect(gain).connect(audio.destination);
    voice.start(at);
    voice.stop(at + seconds);
  }
}
