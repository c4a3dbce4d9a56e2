/** The scheme's random bits, and the shuffle that is read from them. */

import { bigEndian, sha256 } from "./sha256.js";

/**
 * The stream `bits(key)`, by position. A block is hashed when first read, so any
 * part of a ladder can be drawn without the rows above it.
 * @param {Uint8Array} key
 * @returns {(position: number) => number}
 */
export function bitsOf(key) {
  /** @type {Map<number, Uint8Array>} */
  const blocks = new Map();
  let counter = -1;
  /** @type {Uint8Array} */
  let block;
  return (position) => {
    if (position >> 8 !== counter) {
      counter = position >> 8;
      block = blocks.get(counter) ?? sha256(key, bigEndian(counter));
      blocks.set(counter, block);
    }
    return (block[(position >> 3) & 31] >> (7 - (position & 7))) & 1;
  };
}

/**
 * The numbers below `count`, in an order that `key` picks uniformly.
 * @param {Uint8Array} key
 * @param {number} count
 */
export function shuffle(key, count) {
  const bit = bitsOf(key);
  const items = Array.from({ length: count }, (_, index) => index);
  let position = 0;
  for (let last = count - 1; last > 0; last--) {
    let pick;
    do {
      pick = 0;
      for (let width = last; width; width >>= 1) pick = pick * 2 + bit(position++);
    } while (pick > last);
    [items[last], items[pick]] = [items[pick], items[last]];
  }
  return items;
}
