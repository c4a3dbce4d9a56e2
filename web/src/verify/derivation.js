/** What follows from a seed under the scheme `sadari/1`: see docs/fairness.md. */

import { games } from "../games/registry.js";
import { expectEqual, expectThat } from "./finding.js";
import { bigEndian, fromHex, hmac, sha256, toHex } from "./sha256.js";

/** @import { Round } from "sadari/protocol" */

export const SCHEME = "sadari/1";

const encoder = new TextEncoder();

/** @param {(string | number)[]} fields */
export function encode(fields) {
  const texts = fields.map((field) => encoder.encode(String(field)));
  const bytes = new Uint8Array(texts.reduce((length, text) => length + 4 + text.length, 0));
  let end = 0;
  for (const text of texts) {
    bytes.set(bigEndian(text.length), end);
    bytes.set(text, end + 4);
    end += 4 + text.length;
  }
  return bytes;
}

/** @param {string[]} items */
export const list = (items) => [items.length, ...items];

/** @param {Round} round */
function fieldsOf(round) {
  const { size, results } = games[round.game].terms(round);
  const head = [SCHEME, round.room, round.number, round.game, round.mode, size];
  return encode([...head, ...list(round.names), ...list(results), ...list(round.nonces)]);
}

/** @param {string} seed */
export const commitmentOf = (seed) => toHex(sha256(fromHex(seed)));

/** @param {Round} round */
export function fingerprintOf(round) {
  const { additions } = games[round.game].terms(round);
  return toHex(sha256(fieldsOf(round), encode([round.commitment, ...list(additions)])));
}

/** @typedef {(label: string) => Uint8Array} DeriveKey Gives the key for one random part of a round. */

/**
 * The source of everything random in a round.
 * @param {Round} round
 * @param {string} seed
 * @returns {DeriveKey}
 */
export const keysFrom = (round, seed) => derivedKeys(fromHex(seed), fieldsOf(round));

/**
 * @param {Uint8Array} secret
 * @param {Uint8Array} [fields] If given, they are mixed into the secret first.
 * @returns {DeriveKey}
 */
export function derivedKeys(secret, fields) {
  const roundKey = fields ? hmac(secret, fields) : secret;
  return (label) => hmac(roundKey, encoder.encode(label));
}

/**
 * @template Own
 * @typedef {object} Scheme How a round follows from its seed.
 * @property {string} name
 * @property {(round: Own) => unknown} checkSeed Throws a `Finding`, or rejects with one.
 * @property {(round: Own) => string} fingerprintOf
 * @property {(round: Own, seed: string) => DeriveKey} keysFrom
 * @property {(round: Own) => boolean} [lacksSeed] Whether it rightly has none, so that only its terms can be checked.
 */

/** @type {Scheme<Round>} */
export const firstScheme = {
  name: SCHEME,
  fingerprintOf,
  keysFrom,
  checkSeed({ seed = "", commitment }) {
    expectThat(/^[0-9a-f]{64}$/.test(seed), "seed");
    expectEqual("commitment", commitment, commitmentOf(seed));
  },
};
