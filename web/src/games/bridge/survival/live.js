/** A running survival: the arena, with a racer's controls, sound and announcements. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { SurvivalRound } from "./scene.js" */

import { announce } from "../../../ui/announce.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { cheerLayer } from "../crowd/cheer-layer.js";
import { backedLane } from "../crowd/pick.js";
import { isStillIn } from "../standings.js";
import { laneOf } from "../state.js";
import { darkStage } from "../views/dark-stage.js";
import { endButton } from "../views/end-button.js";
import { titleIn } from "../views/series-title.js";
import { survivalArena } from "./arena.js";
import { survivalPad } from "./pad.js";
import { survivalSounds } from "./sounds.js";
import { subline } from "./words.js";

/**
 * @param {Scope} parent
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 * @param {HTMLElement} mark Opens the proof.
 */
export function liveSurvival(parent, context, round, names, mark) {
  const own = laneOf(round(), context.you.player);
  const title = () => titleIn(context.state, round());
  const backed = () => backedLane(context, round());
  const arena = survivalArena(parent, { round, now: context.now, names, title, own, backed });
  const { scope, scene } = arena;

  scope.bind(
    () => scene().phase,
    (phase) => {
      const { survival, length } = scene().round;
      if (phase === "choosing") announce(t("survival.step", { step: survival.step + 1, length }));
      if (phase !== "broken") return;
      for (const line of [subline(scene()), arena.news(), t("survival.left", { count: arena.left() })])
        announce(line);
    },
  );
  darkStage(scope, arena.node);
  survivalSounds(scope, scene, context.now, own);

  const pad =
    own >= 0 ? survivalPad(scope, context, /** @type {() => SurvivalRound} */ (round), scene, own) : null;
  arena.stage.append(cheerLayer(parent, context));
  // The stage takes the pad's room, but not in the middle of a fall.
  scope.bind(
    () => [own >= 0 && isStillIn(scene().round.racers[own]), scene().phase],
    ([isIn, phase]) => phase !== "broken" && arena.node.classList.toggle("with-pad", isIn),
  );
  if (pad) arena.side.prepend(pad.node);
  arena.side.append(
    h("div", { class: "row survival-tools" }, pad?.giveUp, mark, endButton(scope, context, round)),
  );
  return arena.node;
}
