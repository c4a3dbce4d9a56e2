/** A bridge round from its countdown to its results. */

/** @import { Scope } from "../../../ui/scope.js" */
/** @import { RoundView } from "../../game.js" */

import { h } from "../../../ui/dom.js";
import { proofMark } from "../../../ui/record/check-mark.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { crowdBar } from "../crowd/bar.js";
import { pickResult } from "../crowd/pick-result.js";
import { leftOutNotices } from "./left-out.js";
import { liveRound } from "./live.js";
import { roomResults } from "./room-results.js";
import { shownRound } from "./shown-round.js";

const loadSeries = () => import("../series/results.js");

/** @type {RoundView} */
export function bridgeRound(scope, context) {
  const node = h("div", { class: `bridge-round ${context.mode}` });
  const { round, names, isLive, ending } = shownRound(scope, context, context.show);
  const leftOut = leftOutNotices(scope, context, round);
  const mark = proofMark(scope, context, () => !isLive());

  /** @param {Scope} part */
  function results(part) {
    if (!context.state.series) return roomResults(part, context, round(), mark);
    const load = async () => (await loadSeries()).seriesResults;
    return slot(part, placeholder(), () => true, load, context, round(), mark);
  }

  // A series' code is fetched during the race, so that its table does not keep anyone waiting.
  if (context.state.series) loadSeries().catch(() => {});
  scope.rebuild(
    () => [context.you.player, ending(), ending() && context.state.series],
    (part) => {
      const hadFocus = node.contains(document.activeElement);
      const parts = isLive()
        ? [
            liveRound(part, context, round, names, mark),
            leftOut.others,
            crowdBar(part, context, round, names),
          ]
        : [pickResult(part, context, round(), names), results(part), leftOut.others];
      node.replaceChildren(leftOut.own, ...parts);
      if (hadFocus) node.closest("main")?.focus({ preventScroll: true });
      // The page may have been scrolled to the foot of the lobby, or of the lanes.
      scrollTo(0, 0);
    },
  );
  return node;
}
