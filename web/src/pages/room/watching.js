/** Whether a viewer is still watching a round, so that the room's next step must wait on their screen. */

/** @import { Round } from "sadari/protocol" */

// What an ending gets at the least.
const GLANCE_MS = 2500;
// After a tap, a key or a scroll, someone is taken to be reading for this long.
const TOUCH_MS = 8000;
// A round that reaches a screen later than this would be joined in mid-run.
const LATE_MS = 2000;
// After this a draw is no news to someone who was not in it.
export const NEWS_MS = 12 * 3_600_000;

export class Watching {
  /** Whether the result has yet to arrive on this screen. */
  isPlaying = false;
  #endingAt = -Infinity;
  #readingMs = 0;
  #touchedAt = -Infinity;

  /**
   * @param {number} now
   * @param {number} readingMs How long its ending takes to read.
   */
  end(now, readingMs) {
    this.isPlaying = false;
    [this.#endingAt, this.#readingMs] = [now, readingMs];
  }

  get hasEnding() {
    return this.#readingMs > 0;
  }

  /** @param {number} now */
  touch(now) {
    this.#touchedAt = now;
  }

  /**
   * A new round waits for the result, and a glance at it. Whoever has acted since has had that.
   * @param {number} now
   */
  holdsRound(now) {
    return this.isPlaying || (now < this.#endingAt + GLANCE_MS && this.#touchedAt < this.#endingAt);
  }

  /**
   * The lobby waits until the ending has been read. It always waits a little, as a new round may follow at once.
   * @param {number} now
   * @param {number} dueAt When the set-up changed.
   */
  holdsLobby(now, dueAt) {
    const until = Math.max(this.#endingAt + this.#readingMs, this.#touchedAt + TOUCH_MS, dueAt + GLANCE_MS);
    return this.isPlaying || (this.hasEnding && now < until);
  }
}

/**
 * Whether a round has nothing to show until it ends: a secret draw, or a public one, which has no commitment.
 * @param {Round & { secret?: boolean }} round
 */
export const playsAtEnd = ({ commitment, secret }) => commitment === "" || secret === true;

/**
 * Whether a round that this browser has not shown yet should be played from its start.
 * @param {Round} round
 * @param {string | null} player
 * @param {number} now
 */
export function isLateFor(round, player, now) {
  const { status, started_at, ended_at, players } = round;
  const age = now - (playsAtEnd(round) ? Number(ended_at) : started_at);
  return status === "finished" && age > LATE_MS && (age < NEWS_MS || players.includes(player ?? ""));
}
