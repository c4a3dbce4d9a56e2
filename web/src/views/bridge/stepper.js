/** Turns a racer's taps into moves: none twice, none lost, and none before the server would take it. */

/** @import { BridgeMoveCommand, BridgeRound, Racer } from "sadari/protocol" */
/** @typedef {{ direction: BridgeMoveCommand, attempt: number, step: number }} Step */

/** Slower than a finger's bounce, quicker than two steps that are meant. */
const DOUBLE_TAP_MS = 180;

/**
 * @param {object} hooks
 * @param {() => number} hooks.now The server's clock.
 * @param {(step: Step) => Promise<unknown>} hooks.send Rejects if the move is refused.
 * @param {(refusal?: unknown) => void} hooks.changed The aim changed without a `sync`.
 */
export function createStepper({ now, send, changed }) {
  /** @type {{ round: BridgeRound, racer: Racer } | undefined} */
  let seen;
  /** @type {Step[]} Taps without a verdict, the oldest first. */
  let steps = [];
  /** @type {Step | undefined} */
  let sent;
  let last = { direction: "", at: Number.NEGATIVE_INFINITY };
  let timer = 0;

  function sendWhenDue() {
    clearTimeout(timer);
    const [step] = steps;
    if (!seen || !step || step === sent) return;
    const { round, racer } = seen;
    const due = racer.moved_at === null ? round.starts_at : racer.moved_at + round.step_interval_ms;
    if (due > now()) {
      timer = setTimeout(sendWhenDue, due - now());
      return;
    }
    sent = step;
    send(step).catch((refusal) => {
      if (steps[0] !== step) return;
      steps = [];
      changed(refusal);
    });
  }

  /**
   * Until a move is answered, only a quick step to the other side is a new one: the rest is impatience.
   * @param {BridgeMoveCommand} direction
   * @param {number} pause
   * @param {BridgeRound} round
   */
  function isRepeat(direction, pause, round) {
    if (steps.length > 0) return direction === last.direction || pause > round.step_interval_ms;
    return direction === last.direction && pause < DOUBLE_TAP_MS;
  }

  return {
    /**
     * @param {BridgeMoveCommand} direction
     * @param {number} at When the finger came down, which on a busy phone is well before the page hears of it.
     */
    tap(direction, at = now()) {
      if (seen?.racer.status !== "walking") return;
      const { round, racer } = seen;
      if (now() < round.starts_at) steps = [];
      else if (isRepeat(direction, at - last.at, round)) return;
      last = { direction, at };
      steps.push({ direction, attempt: racer.attempt, step: racer.position + steps.length });
      sendWhenDue();
      changed();
    },

    /**
     * @param {BridgeRound} round
     * @param {Racer} racer
     */
    sync(round, racer) {
      seen = { round, racer };
      const walks = round.status === "running" && racer.status === "walking";
      steps = steps.filter(
        ({ attempt, step }) => walks && attempt === racer.attempt && step >= racer.position,
      );
      sendWhenDue();
    },

    /** @returns {Step | null} The step that the racer has chosen, and that awaits its verdict. */
    aim: () => steps[0] ?? null,

    dispose: () => clearTimeout(timer),
  };
}
