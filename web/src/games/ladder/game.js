/** The ladder draw, as the rest of the page knows it. */

import { applyToRoom, onlyRulesMoved } from "./state.js";

/** @import { Game, RoundView } from "../game.js" */
/** @import { LadderRound } from "sadari/protocol" */

/** @param {LadderRound} round */
const publicViewsFor = ({ beacon }) => (beacon ? import("./public/views.js") : null);

/** @type {Game<LadderRound>} */
export const ladder = {
  apply: applyToRoom,

  terms({ height, results, extra_rungs }) {
    const rungs = [...extra_rungs].sort((one, other) => one.row - other.row || one.gap - other.gap);
    return { size: height, results, additions: rungs.map(({ row, gap }) => `${row}:${gap}`) };
  },

  load: {
    setup: async () => (await import("./setup/form.js")).ladderSetup,
    async round({ you, mode, state }) {
      // The host's controls are fetched now, so that they appear with the board. Their slot reports a failure.
      if (you.host) import("./host/controls.js").catch(() => {});
      const draw = state.round?.game === "ladder" ? state.round : null;
      const [{ ladderRound }, bigScreen, publicDraw] = await Promise.all([
        import("./views/round.js"),
        mode === "screen" ? import("./screen/round.js") : null,
        draw && publicViewsFor(draw),
        draw?.secret && draw.status === "running" && import("./secret/round.js"),
        import("./check.js"),
      ]);
      /** @type {RoundView} */
      const view = (scope, context) => ladderRound(scope, context, bigScreen);
      return publicDraw?.publicRound(view) ?? view;
    },
    async overlay(round) {
      const { ladderOverlay } = await import("./screen/overlay.js");
      return (await publicViewsFor(round))?.publicOverlay(ladderOverlay) ?? ladderOverlay;
    },
    async replay(record) {
      const { ladderReplay } = await import("./views/replay.js");
      return (await publicViewsFor(record))?.publicReplay(ladderReplay) ?? ladderReplay;
    },
    summary: () => import("./summary.js"),
    check: async ({ scheme }) =>
      scheme === "sadari/2"
        ? (await import("./scheme-2.js")).secondCheck
        : (await import("./check.js")).ladderCheck,
    ruleNotes: (round) =>
      round.rules?.length ? import("./rules/notes.js").then(({ ruleNotes }) => ruleNotes(round)) : null,
    explanation: async () => (await import("./odds/card.js")).oddsCard,
    quick: async () => (await import("./quick/quick.js")).quickLadder,
  },

  defaultFor: ["coffee", "class"],
  isLikelyNext: ({ state }) => Boolean(state.ladder),
  replaysForLatecomers: true,
  // A public draw waits for its beacon, whatever is pressed.
  takesClicker: ({ round }) => round?.game === "ladder" && (!round.beacon || round.status === "finished"),
  instantResult: {
    at: (state) => state.last_pick?.at,
    loadView: async () => (await import("./ending/last-pick.js")).lastPick,
    loadOverlay: async () => (await import("./ending/last-pick.js")).lastPickOverlay,
  },
  sharedSetup: {
    isMade: (state) => Boolean(state.ladder),
    isChangedBy: ({ type }, before, after) => type === "ladder_set" && !onlyRulesMoved(before.ladder, after),
    hadTurn: (state) => (state.ladder?.no_repeats ? state.picked : []),
    loadStart: async () => (await import("./screen/start.js")).startButton,
    loadPreview: async () => (await import("./lobby/preview.js")).preview,
  },

  outcomes: (round) => round.outcomes,
  termsMayChange: (round, at) => !round.reveals.length && at < round.rungs_close_at,
  earlierTerms: (round) =>
    round.extra_rungs.map((_, count) => ({ ...round, extra_rungs: round.extra_rungs.slice(0, count) })),
};
