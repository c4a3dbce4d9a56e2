const SAMPLES = 8;

/**
 * The server's time at an HTTP reply. Only a room's snapshot tells it more exactly than to the second.
 * Without a reply it is this device's.
 * @param {Response | null} reply
 */
export const timeOf = (reply) =>
  Number(reply?.headers.get("sadari-now")) || Date.parse(reply?.headers.get("date") ?? "") || Date.now();

/** The server's time, so that every screen shows the same frame whatever its own clock says. */
export class ServerClock {
  /** @type {{ offset: number, roundTrip: number }[]} */
  #samples = [];
  #offset = Date.now() - performance.now();

  /** In milliseconds, like every `…_at`. */
  now = () => performance.now() + this.#offset;

  /**
   * Goes by a rough reading until the first exact one.
   * @param {number} serverNow
   */
  estimate(serverNow) {
    if (this.#samples.length === 0) this.#offset = serverNow - performance.now();
  }

  /**
   * Takes a reading that has just come in. The quickest recent round trip is the most exact.
   * @param {number} serverNow
   * @param {number} askedAt By `performance.now()`.
   */
  observe(serverNow, askedAt) {
    const roundTrip = performance.now() - askedAt;
    const offset = serverNow - askedAt - roundTrip / 2;
    // `performance.now()` stands still while a phone sleeps, which makes every older reading wrong.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offset - offset) <= (old.roundTrip + roundTrip) / 2 + 1,
    );
    this.#samples = [...agreeing, { offset, roundTrip }].slice(-SAMPLES);
    this.#offset = this.#samples.reduce((best, next) =>
      next.roundTrip < best.roundTrip ? next : best,
    ).offset;
  }
}
