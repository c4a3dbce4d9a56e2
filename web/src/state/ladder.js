/** A ladder round, event by event. It applies what the server says, and judges nothing. */

/** @import { LadderRound, Revealed, RungAdded } from "sadari/protocol" */

/**
 * The round after one event. `round` is left as it was.
 * @param {LadderRound} round
 * @param {RungAdded | Revealed} event
 * @returns {LadderRound}
 */
export function applyLadderEvent(round, event) {
  if (event.type === "rung_added") {
    const { player, row, gap, fingerprint, rungs_close_at } = event;
    return {
      ...round,
      extra_rungs: [...round.extra_rungs, { player, row, gap }],
      fingerprint,
      rungs_close_at,
    };
  }
  const reveal = { at: event.at, players: event.outcomes.map(({ player }) => player) };
  return { ...round, outcomes: [...round.outcomes, ...event.outcomes], reveals: [...round.reveals, reveal] };
}
