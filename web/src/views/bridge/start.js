/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Order, RoomContext } from "../context.js" */

import { nextRound } from "../../room/seen.js";

/**
 * The players whose device is here now. Presence lags, so the viewer's own seat always counts.
 * @param {RoomContext} context
 */
export function onlinePlayers({ state, presence, you }) {
  const online = new Set([...presence.online, you.player]);
  return state.players.filter(({ id, claimed }) => claimed && online.has(id)).map(({ id }) => id);
}

/** @param {BridgeRound} round */
export function settingsOf(round) {
  return {
    length: round.length,
    mode: round.mode,
    countdown_s: Math.round((round.starts_at - round.started_at) / 1000),
    step_interval_ms: round.step_interval_ms,
    time_limit_s: Math.round((round.ends_at - round.starts_at) / 1000),
    turn_limit_s: round.turn_limit_s,
  };
}

/**
 * The same game again, for whoever is here now.
 * @param {RoomContext} context
 * @param {BridgeRound} round
 * @returns {Order}
 */
export function rematchOrder(context, round) {
  return {
    type: "start_bridge",
    round: nextRound(context.state),
    ...settingsOf(round),
    players: onlinePlayers(context),
  };
}
