/** Tells whoever has a seat and is not in the round, and tells the host who they are. */

/** @import { BridgeRound, State } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { announce, toast } from "../../../ui/announce.js";
import { h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { isSittingOut } from "../../../ui/sit-out.js";
import { laneOf } from "../state.js";

const NAMED = 5;

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 */
export function leftOutNotices(scope, context, round) {
  const own = h("p", { class: "notice bridge-left-out" });
  const others = h("p", { class: "hint bridge-left-out" });
  const isRunning = () => round().status === "running";
  // Those who sit out were meant to be missing.
  const out = memo(
    () => context.state.players,
    (players) => players.filter(({ id, out }) => !out && laneOf(round(), id) < 0),
  );
  const tellsHost = () => context.you.host && out().length > 0;

  function ownText() {
    if (context.you.player === null || laneOf(round(), context.you.player) >= 0) return "";
    // Keeping the page open would not bring them into the next round.
    if (isSittingOut(context)) return t("lobby.off");
    return t(isRunning() ? "bridge.left_out.you" : "bridge.left_out.you_were");
  }

  // The host's line lies below the board, where it moves no control, and may be out of sight there.
  if (tellsHost() && isRunning()) toast(t("bridge.left_out.count", { count: out().length }));
  scope.bind(
    () => tellsHost() && out(),
    (players) => show(others, players ? listText(players) : ""),
  );
  scope.bind(ownText, (text, before) => {
    if (text && !before) announce(text);
    show(own, text);
  });
  return { own, others };
}

/** @param {State["players"]} out */
function listText(out) {
  const names = out.slice(0, NAMED).map(({ name }) => name);
  const more = out.length > NAMED ? ` ${t("bridge.news.others", { count: out.length - NAMED })}` : "";
  return t("bridge.left_out.others", { names: names.join(", ") + more });
}

/**
 * @param {HTMLElement} line
 * @param {string} text
 */
function show(line, text) {
  setText(line, text);
  line.hidden = !text;
}
