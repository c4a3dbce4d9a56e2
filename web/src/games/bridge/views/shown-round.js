/** A room's bridge round as one screen shows it, on which it plays a little longer than it runs. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { RoundContext } from "../../game.js" */

import { shownNames } from "../../../ui/players.js";
import { CHEER_MS } from "../board/motion.js";
import { revealedAt } from "../survival/timing.js";

/**
 * Whoever watched a round run sees its last step land, so `isLive` holds until then.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {RoundContext["show"]} [show] Is told when that ending begins and ends.
 */
export function shownRound(scope, context, show) {
  const read = () => /** @type {BridgeRound} */ (context.state.round);
  // This is a copy because timers and closing parts read it once more, when the room may have another round.
  let current = read();
  let isLive = current.status === "running";
  let timer = 0;

  function playEnding() {
    const shownAt = Math.max(current.ended_at ?? 0, revealedAt(current)) + CHEER_MS;
    const wait = current.end_reason === "complete" ? shownAt - context.now() : 0;
    isLive = wait > 0;
    if (!isLive) return;
    show?.begin();
    timer = setTimeout(() => {
      isLive = false;
      show?.end(0);
      scope.update();
    }, wait);
  }

  scope.bind(read, (next) => (current = next));
  scope.bind(
    () => current.status === "running",
    (isRunning) => !isRunning && isLive && playEnding(),
  );
  scope.onClose(() => clearTimeout(timer));
  return {
    round: () => current,
    names: shownNames(current, () => context.state),
    isLive: () => isLive,
    /** Null until the results show. A restore can still turn a finished round into a cancelled one. */
    ending: () => (isLive ? null : current.status),
  };
}
