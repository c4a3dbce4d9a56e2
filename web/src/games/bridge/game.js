/** The bridge race, as the rest of the page knows it. */

import { applyBridgeEvent } from "./state.js";

/** @import { Game } from "../game.js" */
/** @import { BridgeEvent } from "./state.js" */
/** @import { BridgeRound, RoomEvent } from "sadari/protocol" */

const PLAY = ["moved", "retried", "quit", "turn_passed", "chose", "step_closed"];

/**
 * @param {RoomEvent} event
 * @returns {event is BridgeEvent}
 */
const isPlay = (event) => PLAY.includes(event.type);

/** @type {Game<BridgeRound>} */
export const bridge = {
  apply(state, event) {
    const { round } = state;
    if (event.type === "series_set") return { ...state, series: event.series };
    if (!isPlay(event) || round?.game !== "bridge") return state;
    return { ...state, round: applyBridgeEvent(round, event) };
  },

  terms: ({ length }) => ({ size: length, results: [], additions: [] }),

  load: {
    setup: async () => (await import("./setup/form.js")).bridgeSetup,
    async round({ state: { round } }) {
      // A survival's clock is running, so its code does not wait for the round's to ask for it.
      const isSurvival = round?.game === "bridge" && round.status === "running" && round.survival;
      const [view] = await Promise.all([
        import("./views/round.js"),
        isSurvival && import("./survival/live.js"),
      ]);
      return view.bridgeRound;
    },
    overlay: async ({ survival }) =>
      survival
        ? (await import("./survival/overlay.js")).survivalOverlay
        : (await import("./views/overlay.js")).bridgeOverlay,
    replay: async () => (await import("./views/record.js")).recordView,
    summary: () => import("./summary.js"),
    check: async () => (await import("./check.js")).bridgeCheck,
  },

  defaultFor: ["stream"],
  isLikelyNext: ({ you, use }) => use === "stream" || (you.player !== null && !you.host),
  takesClicker: ({ round, series }, isPlaying) =>
    !isPlaying && round?.status !== "running" && series?.is_over === false,
  recordOnly: ["actions"],
};
