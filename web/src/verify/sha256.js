/** SHA-256 (FIPS 180-4) and HMAC (RFC 2104), since a page on plain HTTP has no `crypto.subtle`. */

const BLOCK = 64;

/** @type {number[]} */
const PRIMES = [];
for (let number = 2; PRIMES.length < 64; number++)
  if (PRIMES.every((prime) => number % prime)) PRIMES.push(number);

/** @param {number} root */
const fractionBits = (root) => (root % 1) * 2 ** 32;
const INITIAL = Int32Array.from(PRIMES.slice(0, 8), (prime) => fractionBits(Math.sqrt(prime)));
const CONSTANTS = Int32Array.from(PRIMES, (prime) => fractionBits(Math.cbrt(prime)));
const words = new Int32Array(64);

/** @type {(word: number, by: number) => number} */
const rotate = (word, by) => (word >>> by) | (word << (32 - by));

/**
 * Mixes the block in the first 16 `words` into `state`.
 * @param {Int32Array} state
 */
function compress(state) {
  for (let i = 16; i < 64; i++) {
    const far = words[i - 15];
    const near = words[i - 2];
    const mixedFar = rotate(far, 7) ^ rotate(far, 18) ^ (far >>> 3);
    const mixedNear = rotate(near, 17) ^ rotate(near, 19) ^ (near >>> 10);
    words[i] = words[i - 16] + mixedFar + words[i - 7] + mixedNear;
  }
  let { 0: a, 1: b, 2: c, 3: d, 4: e, 5: f, 6: g, 7: h } = state;
  for (let i = 0; i < 64; i++) {
    const choice = (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
    const majority = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    const sum = (h + choice + CONSTANTS[i] + words[i]) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + sum) | 0;
    d = c;
    c = b;
    b = a;
    a = (sum + majority) | 0;
  }
  const mixed = [a, b, c, d, e, f, g, h];
  for (let i = 0; i < 8; i++) state[i] += mixed[i];
}

/**
 * The digest of `parts`, joined.
 * @param {Uint8Array[]} parts
 */
export function sha256(...parts) {
  const state = INITIAL.slice();
  let length = 0;
  /** @param {number} byte */
  const push = (byte) => {
    const word = (length % BLOCK) >> 2;
    words[word] = (words[word] << 8) | byte;
    if (++length % BLOCK === 0) compress(state);
  };
  for (const part of parts) for (let i = 0; i < part.length; i++) push(part[i]);
  const bits = length * 8;
  push(0x80);
  while (length % BLOCK !== BLOCK - 8) push(0);
  for (const half of [bits / 2 ** 32, bits]) for (let by = 24; by >= 0; by -= 8) push((half >>> by) & 0xff);
  const digest = new Uint8Array(32);
  for (let i = 0; i < 32; i++) digest[i] = state[i >> 2] >>> (24 - 8 * (i & 3));
  return digest;
}

/**
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export function hmac(key, message) {
  const padded = new Uint8Array(BLOCK);
  padded.set(key.length > BLOCK ? sha256(key) : key);
  /** @param {number} mask */
  const masked = (mask) => padded.map((byte) => byte ^ mask);
  return sha256(masked(0x5c), sha256(masked(0x36), message));
}

/** @param {Uint8Array} bytes */
export const toHex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
export const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

/**
 * Four bytes, highest first.
 * @param {number} number
 */
export const bigEndian = (number) => Uint8Array.of(number >>> 24, number >>> 16, number >>> 8, number);
