/** A room's cheers and backers, and this tab's part in them. The hub stores and acknowledges none of it. */

/** @import { Back, Cheer, Crowd as Counts, State } from "sadari/protocol" */

import { CHEERS_PER_SECOND } from "../generated/limits.js";

export class Crowd {
  /** Each hears the cheers, by emoji, since it was last called. @type {Set<(cheers: Counts["cheers"]) => void>} */
  listeners = new Set();
  #send;
  #round = 0;
  #isOn = false;
  #isRunning = false;
  /** The hub sends only changes, so these are kept until it replaces them. @type {Counts | null} */
  #counts = null;
  /** @type {string | null} */
  #pick = null;
  /** The pick as the hub has it. @type {string | null} */
  #sentPick = null;
  /** Own cheers, which the listeners have heard and the hub has yet to report. @type {Counts["cheers"]} */
  #echoes = {};
  #cheeredAt = -Infinity;

  /** @param {(message: Cheer | Back) => boolean} send Answers whether the connection was up. */
  constructor(send) {
    this.#send = send;
  }

  /** The player whom this tab backs in the latest round. */
  get pick() {
    return this.#pick;
  }

  /** @param {string} player */
  backersOf = (player) => {
    const areShown = this.#isOn && this.#counts?.round === this.#round;
    return areShown ? (this.#counts?.backers[player] ?? 0) : 0;
  };

  /** @param {string | null} player */
  back(player) {
    this.#pick = player;
    this.#sendPick();
  }

  /**
   * Taps that come faster than the hub counts them are dropped here, so that it never slows this socket.
   * @param {Cheer["emoji"]} emoji
   * @param {number} now
   */
  cheer(emoji, now = performance.now()) {
    if (now - this.#cheeredAt < 1000 / CHEERS_PER_SECOND || !this.#send({ type: "cheer", emoji })) return;
    this.#cheeredAt = now;
    this.#echoes[emoji] = (this.#echoes[emoji] ?? 0) + 1;
    for (const listener of this.listeners) listener({ [emoji]: 1 });
  }

  /** A new socket backs nobody until it says so. */
  reconnected() {
    [this.#sentPick, this.#counts, this.#echoes] = [null, null, {}];
  }

  /** @param {State} state After a welcome or an event. */
  follow({ round, crowd }) {
    const number = round?.number ?? 0;
    if (number !== this.#round) [this.#round, this.#pick, this.#sentPick] = [number, null, null];
    [this.#isOn, this.#isRunning] = [crowd, round?.status === "running"];
    // The hub forgets every pick when the host turns the crowd off.
    if (!crowd) this.#sentPick = null;
    this.#sendPick();
  }

  /** @param {Counts} counts */
  take(counts) {
    // The last counts of a round stay on screen while its ending plays.
    if (counts.round !== this.#round || this.#isRunning) this.#counts = counts;
    /** @type {Counts["cheers"]} */
    const fresh = {};
    for (const [emoji, count] of Object.entries(counts.cheers)) {
      const own = Math.min(count, this.#echoes[emoji] ?? 0);
      if (own) this.#echoes[emoji] -= own;
      if (count > own) fresh[emoji] = count - own;
    }
    if (Object.keys(fresh).length > 0) for (const listener of this.listeners) listener(fresh);
  }

  #sendPick() {
    if (!this.#isOn || !this.#isRunning || this.#pick === this.#sentPick) return;
    if (this.#send({ type: "back", player: this.#pick, round: this.#round })) this.#sentPick = this.#pick;
  }
}
