/** The viewer's choice of whom to follow. Without one, the camera goes where the director sends it. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Scope } from "../../../ui/scope.js" */

import { h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { isOut } from "../standings.js";

const AUTOMATIC = -1;
/** Long enough to see one's own celebration out. */
const FAREWELL_MS = 2500;

/**
 * @param {Scope} scope
 * @param {BridgeRound} first
 * @param {() => string[]} names
 * @param {number} own The viewer's lane, or -1.
 * @param {(lane: number) => void} picked
 */
export function followMenu(scope, first, names, own, picked) {
  const options = first.players.map((_, lane) => h("option", { value: lane }));
  const select = h("select", {}, h("option", { value: AUTOMATIC }, t("bridge.follow_action")), ...options);
  const node = h("label", { class: "bridge-follow" }, t("bridge.follow"), select);
  node.hidden = Boolean(first.relay) || first.racers.length === 1;
  select.addEventListener("change", () => picked(Number(select.value)));
  scope.bind(names, (all) => {
    for (const [lane, option] of options.entries()) setText(option, all[lane]);
  });

  let chosen = AUTOMATIC;
  let wasOut = false;
  let leavesAt = Infinity;

  /** @param {number} lane */
  function choose(lane) {
    [chosen, leavesAt] = [first.relay ? AUTOMATIC : lane, Infinity];
    select.value = String(chosen);
  }

  choose(own);
  return {
    node,
    choose,

    /**
     * The lane that the viewer follows, or -1. A racer who is done soon becomes a spectator.
     * @param {BridgeRound} round
     * @param {number} now
     */
    chosen(round, now) {
      if (own >= 0 && !wasOut && isOut(round.racers[own])) {
        wasOut = true;
        if (chosen === own) leavesAt = now + FAREWELL_MS;
      }
      if (now >= leavesAt) choose(AUTOMATIC);
      return chosen;
    },
  };
}
