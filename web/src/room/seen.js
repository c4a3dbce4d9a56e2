/** What this browser saw while rounds were live, kept to hold their records against. */

/** @import { Outcome, State } from "sadari/protocol" */

import { recall, remember } from "../lib/storage.js";

/**
 * @typedef {object} Seen A field is absent when this browser was not there to see it.
 * @property {string} [commitment] Seen before the round started, and before any nonce was sent.
 * @property {string} [nonce] The nonce that the hub acknowledged for `player`'s seat.
 * @property {string} [player]
 * @property {string} [fingerprint] Seen while the round ran, once no rung could change it.
 * @property {Outcome[]} [outcomes] A ladder's, as revealed while it ran.
 */

// Notes must never fill the storage that also holds host keys.
const CHARACTERS_KEPT = 40_000;

/**
 * @param {string} room
 * @returns {Record<number, Seen>}
 */
const notes = (room) => recall(`seen:${room}`, {});

/**
 * @param {string} room
 * @param {number} round
 * @returns {Seen | null}
 */
export function seenRound(room, round) {
  return notes(room)[round] ?? null;
}

/**
 * @param {string} room
 * @param {number} round
 * @param {Seen} seen Replaces what was noted.
 */
export function noteRound(room, round, seen) {
  const rounds = Object.entries({ ...notes(room), [round]: seen });
  while (rounds.length > 2 && JSON.stringify(rounds).length > CHARACTERS_KEPT) rounds.shift();
  remember(`seen:${room}`, Object.fromEntries(rounds));
}

/** @param {State} state */
export function nextRound(state) {
  return (state.round?.number ?? 0) + 1;
}
