/** A survival's arena for the replay, which need not wait for its code. */

/** @import { Scope } from "../../../ui/scope.js" */
/** @import { survivalArena } from "./arena.js" */

import { placeholder, slot } from "../../../ui/slot.js";
import { darkStage } from "../views/dark-stage.js";
import { roundTitle } from "../views/text.js";

/**
 * @param {Scope} scope
 * @param {Pick<Parameters<typeof survivalArena>[1], "round" | "now" | "names">} viewer
 */
export function replayArena(scope, viewer) {
  /** @type {ReturnType<typeof survivalArena> | undefined} */
  let arena;
  async function load() {
    const { survivalArena } = await import("./arena.js");
    return (/** @type {Scope} */ part) => {
      arena = survivalArena(part, { ...viewer, title: () => roundTitle(viewer.round()) });
      darkStage(part, arena.node);
      return arena.node;
    };
  }
  const node = slot(scope, placeholder(), () => true, load);
  // Unlike a race's arena, it reads all that happened from the round.
  return { node, report: undefined, jump: () => arena?.jump() };
}
