/** A running round: the arena, with a racer's controls and the host's. */

/** @import { BridgeRound, RoomEvent } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { announce } from "../../../ui/announce.js";
import { t } from "../../../ui/i18n.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { cheerLayer } from "../crowd/cheer-layer.js";
import { backedLane } from "../crowd/pick.js";
import { laneOf } from "../state.js";
import { createArena } from "./arena.js";
import { countdownText } from "./clock.js";
import { endButton } from "./end-button.js";
import { racerPad } from "./pad.js";
import { titleIn } from "./series-title.js";

/** @type {(...view: Parameters<typeof liveRace>) => HTMLElement} */
export function liveRound(scope, context, round, ...rest) {
  if (!round().survival) return liveRace(scope, context, round, ...rest);
  const load = async () => (await import("../survival/live.js")).liveSurvival;
  return slot(scope, placeholder(), () => true, load, context, round, ...rest);
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 * @param {HTMLElement} mark Opens the proof.
 */
function liveRace(scope, context, round, names, mark) {
  const own = laneOf(round(), context.you.player);
  const pad = own >= 0 ? racerPad(scope, context, round, own, acted) : null;
  const arena = createArena(scope, {
    round,
    now: context.now,
    names,
    own,
    backed: () => backedLane(context, round()),
    title: () => titleIn(context.state, round()),
    over: cheerLayer(scope, context),
    aim: pad?.aim,
    pad: pad?.node,
    tools: [mark, endButton(scope, context, round)],
  });
  let countdown = 0;

  function acted() {
    scope.update();
    arena.follow(own);
  }

  function countAloud() {
    const text = countdownText(round(), context.now());
    const left = round().starts_at - context.now();
    if (left > 0) countdown = setTimeout(countAloud, (left % 1000) + 1);
    if (!text || left > 3000) return;
    announce(text);
  }

  /** @param {RoomEvent} event */
  function onEvent(event) {
    arena.report(event);
    if (event.type !== "moved") return;
    const lane = laneOf(round(), event.player);
    if (event.rank === 1 && lane !== own)
      announce(`${names()[lane]} ${t("bridge.news.crossed", { number: 1 })}`);
  }

  context.subscribe(scope, onEvent);
  countAloud();
  scope.onClose(() => clearTimeout(countdown));
  return arena.node;
}
