/** What a room that lasts says about its next draw. An ordinary room says nothing, and loads none of it. */

/** @import { View } from "../../../ui/context.js" */

import { h } from "../../../ui/dom.js";
import { placeholder, slot } from "../../../ui/slot.js";

/**
 * When the next draw is, and who is left for it.
 * @type {View}
 */
export function nextDrawNotes(scope, context) {
  const isTimed = () => Boolean(context.state.schedule ?? context.state.skipped_draw);
  const takesTurns = () => context.state.ladder?.no_repeats;
  return h(
    "div",
    { class: "slot" },
    slot(
      scope,
      placeholder(),
      takesTurns,
      async () => (await import("./rotation-note.js")).whoIsLeft,
      context,
    ),
    slot(scope, placeholder(), isTimed, async () => (await import("./countdown.js")).countdown, context),
  );
}
