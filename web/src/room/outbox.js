/** Commands that have no answer yet. Each is resent under its own id, so it takes effect once. */

/** @import { Ack, Error as ErrorMessage } from "sadari/protocol" */
/** @import { Order } from "../views/context.js" */

import { Refusal } from "../lib/refusal.js";
import { randomSecret } from "./keys.js";

const MAX_MESSAGE_BYTES = 256 * 1024;
const PASSING = ["unavailable", "too_fast", "rate_limited"];

/**
 * @typedef {object} Letter
 * @property {string} text
 * @property {(ack: Ack) => void} resolve
 * @property {(refusal: Refusal) => void} reject
 * @property {Ack} [ack]
 * @property {number} [timer]
 */

export class Outbox {
  /** @type {Map<string | null, Letter>} */
  #letters = new Map();
  #write;

  /** @param {(text: string) => void} write */
  constructor(write) {
    this.#write = write;
  }

  get size() {
    return this.#letters.size;
  }

  /**
   * @param {Order} order
   * @returns {Promise<Ack>}
   */
  add(order) {
    const id = randomSecret();
    const text = JSON.stringify({ ...order, id });
    return new Promise((resolve, reject) => {
      // The hub would close the socket, and the resend would close the next one.
      if (new Blob([text]).size > MAX_MESSAGE_BYTES) {
        throw new Refusal({ code: "bad_message", message: "Too large.", params: { reason: "too_large" } });
      }
      this.#letters.set(id, { text, resolve, reject });
      this.#write(text);
    });
  }

  /** After a reconnect, in the order first sent. */
  resend() {
    for (const letter of this.#letters.values()) {
      clearTimeout(letter.timer);
      if (!letter.ack) this.#write(letter.text);
    }
  }

  /** @param {Ack | ErrorMessage} answer */
  answer(answer) {
    const letter = this.#letters.get(answer.id);
    if (!letter) return;
    clearTimeout(letter.timer);
    if (answer.type === "ack") letter.ack = answer;
    else if (PASSING.includes(answer.code)) {
      const wait = answer.retry_after_ms ?? 500 + 1000 * Math.random();
      letter.timer = setTimeout(() => this.#write(letter.text), wait);
    } else {
      this.#letters.delete(answer.id);
      letter.reject(new Refusal(answer));
    }
  }

  /**
   * An ack can overtake its events. It is held until they are in, so a sender finds its command in the state.
   * @param {number} seq
   */
  settle(seq) {
    for (const [id, { ack, resolve }] of this.#letters) {
      if (!ack || ack.seq > seq) continue;
      this.#letters.delete(id);
      resolve(ack);
    }
  }

  /** @param {Refusal} [refusal] Without one, nobody is left to tell. */
  close(refusal) {
    this.settle(Infinity);
    for (const { timer, reject } of this.#letters.values()) {
      clearTimeout(timer);
      if (refusal) reject(refusal);
    }
    this.#letters.clear();
  }
}
