/** Tells a spectator whether the racer whom they backed has won. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { announce } from "../../../ui/announce.js";
import { needStyles, needWords } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { outcomeOf, rememberedPick } from "./pick.js";

needWords("crowd");
needStyles("games/bridge/crowd/crowd.css");

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {BridgeRound} round One that has ended.
 * @param {() => string[]} names
 */
export function pickResult(scope, context, round, names) {
  const hasResult = context.mode === "room" && round.status === "finished";
  const outcome = hasResult && outcomeOf(round, context.crowd.pick ?? rememberedPick(round));
  if (!outcome) return h("p", { hidden: true });
  const { lane, hasWon, place } = outcome;
  const key = hasWon ? "crowd.won" : place ? "crowd.placed" : "crowd.lost";
  const read = () => t(key, { name: names()[lane], place, total: round.racers.length });
  // After a reload it is no news.
  if (context.crowd.pick && context.state.crowd) announce(read());
  const icon = h("span", { "aria-hidden": "true" }, hasWon ? "🎉 " : "📣 ");
  const node = h(
    "p",
    { class: `notice pick-result ${hasWon ? "won" : ""}` },
    icon,
    scope.text(h("span"), read),
  );
  return scope.show(node, () => context.state.crowd);
}
