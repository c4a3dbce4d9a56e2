/** A survival over a video: the stage and the names on solid plates, and the podium after the last break. */

/** @import { View } from "../../../ui/context.js" */

import { needStyles } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { cheerLayer } from "../crowd/cheer-layer.js";
import { endedPlates } from "../views/ended-plates.js";
import { titleIn } from "../views/series-title.js";
import { shownRound } from "../views/shown-round.js";
import { survivalArena } from "./arena.js";
import { survivalSounds } from "./sounds.js";

needStyles("games/bridge/views/results.css");

const NAMES = 12;

/** @type {View} */
export function survivalOverlay(scope, context) {
  const { round, names, ending } = shownRound(scope, context);
  const title = () => titleIn(context.state, round());
  const node = h("div", { class: "survival-overlay" });

  scope.rebuild(ending, (part, hasEnded) => {
    if (hasEnded) return node.replaceChildren(endedPlates(part, context, round(), names));
    const arena = survivalArena(part, { round, now: context.now, names, title, mostNames: NAMES });
    survivalSounds(arena.scope, arena.scene, context.now);
    arena.stage.append(cheerLayer(part, context));
    node.replaceChildren(arena.node);
  });
  return node;
}
