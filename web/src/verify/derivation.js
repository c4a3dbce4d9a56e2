/** What follows from a seed under the scheme `sadari/1`: see docs/fairness.md. */

import { bitsOf, shuffle } from "./bits.js";
import { bigEndian, fromHex, hmac, sha256, toHex } from "./sha256.js";

/** @import { Round } from "sadari/protocol" */

export const SCHEME = "sadari/1";

const encoder = new TextEncoder();

/** @param {(string | number)[]} fields */
function encode(fields) {
  const texts = fields.map((field) => encoder.encode(String(field)));
  return Uint8Array.from(texts.flatMap((text) => [...bigEndian(text.length), ...text]));
}

/** @param {string[]} items */
const list = (items) => [items.length, ...items];

/** @param {Round} round */
function fieldsOf(round) {
  const [size, results] = round.game === "ladder" ? [round.height, round.results] : [round.length, []];
  const head = [SCHEME, round.room, round.number, round.game, round.mode, size];
  return encode([...head, ...list(round.names), ...list(results), ...list(round.nonces)]);
}

/** @param {string} seed */
export const commitmentOf = (seed) => toHex(sha256(fromHex(seed)));

/** @param {Round} round */
export function fingerprintOf(round) {
  const rungs = round.game === "ladder" ? [...round.extra_rungs] : [];
  const spots = rungs.sort((a, b) => a.row - b.row || a.gap - b.gap).map(({ row, gap }) => `${row}:${gap}`);
  return toHex(sha256(fieldsOf(round), encode([round.commitment, ...list(spots)])));
}

/**
 * Everything random in a round.
 * @param {Round} round
 * @param {string} seed
 */
export function derive(round, seed) {
  const roundKey = hmac(fromHex(seed), fieldsOf(round));
  const count = round.names.length;
  /** @param {string} label */
  const key = (label) => hmac(roundKey, encoder.encode(label));
  return {
    ladderKey: () => toHex(key("rungs")),
    /** For each column, the index of the result under it. */
    slots: () => (round.mode === "fair" ? shuffle(key("slots"), count) : [...round.names.keys()]),
    /** The racers' indexes, in a relay's turn order. */
    order: () => shuffle(key("order"), count),
    /** @type {(racer: number, length: number) => string} */
    layout(racer, length) {
      const bit = bitsOf(key(`bridge/${round.mode === "relay" ? 0 : racer}`));
      return Array.from({ length }, (_, step) => (bit(step) ? "U" : "D")).join("");
    },
  };
}
