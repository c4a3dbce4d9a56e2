/** A room's ladder and its round, event by event. It applies what the server says. */

/** @import { LadderRound, LadderSetup, Looked, Player, Revealed, RoomEvent, RungAdded, State } from "sadari/protocol" */

import {
  AUTO_ROWS_PER_COLUMN,
  MAX_AUTO_HEIGHT,
  MIN_AUTO_HEIGHT,
  MIN_LADDER_PLAYERS,
} from "../../generated/limits.js";

const LOOK_COUNTS = /** @type {const} */ ({
  device: "devices",
  host: "by_host",
  released: "releases",
  claimed: "claims",
});

/**
 * The room after one event. `state` is left as it was.
 * @param {State} state
 * @param {RoomEvent} event
 * @returns {State}
 */
export function applyToRoom(state, event) {
  switch (event.type) {
    case "ladder_set":
    case "picked_set":
    case "last_picked":
    case "schedule_set": {
      const { type, seq, at, ...fields } = event;
      return { ...state, ...fields };
    }
    case "lane_picked": {
      const { player, lane } = event;
      const others = Object.entries(state.lanes).filter(([who, theirs]) => who !== player && theirs !== lane);
      return { ...state, lanes: Object.fromEntries(lane === null ? others : [...others, [player, lane]]) };
    }
    case "lobby_cleared":
      return { ...state, lanes: {}, last_pick: null, skipped_draw: null };
    case "rung_added":
    case "revealed":
    case "looked":
      return state.round?.game === "ladder"
        ? { ...state, round: applyLadderEvent(state.round, event) }
        : state;
    default:
      return state;
  }
}

/**
 * The round after one event. `round` is left as it was.
 * @param {LadderRound} round
 * @param {RungAdded | Revealed | Looked} event
 * @returns {LadderRound}
 */
export function applyLadderEvent(round, event) {
  if (event.type === "looked") return { ...round, looks: looksAfter(round.looks, event) };
  if (event.type === "rung_added") {
    const { player, row, gap, fingerprint, rungs_close_at } = event;
    return {
      ...round,
      extra_rungs: [...round.extra_rungs, { player, row, gap }],
      fingerprint,
      rungs_close_at,
    };
  }
  const reveal = {
    at: event.at,
    players: event.outcomes.map(({ player }) => player),
    by_result: event.by_result,
  };
  return { ...round, outcomes: [...round.outcomes, ...event.outcomes], reveals: [...round.reveals, reveal] };
}

/**
 * @param {LadderRound["looks"]} looks
 * @param {Looked} event
 */
function looksAfter(looks, { player, what, at }) {
  const count = LOOK_COUNTS[what];
  const byPlayer = new Map(looks.map((look) => [look.player, look]));
  const look = byPlayer.get(player) ?? { player, at, devices: 0, by_host: 0, releases: 0, claims: 0 };
  return [...byPlayer.set(player, { ...look, at, [count]: look[count] + 1 }).values()];
}

/**
 * Whether the hub still waits for a rung. No event marks the end of that time, so this repeats its rule.
 * @param {LadderRound} round
 * @param {readonly Player[]} seats
 * @param {number} now
 */
export function takesRungs(round, seats, now) {
  const { status, reveals, started_at, rungs_close_at } = round;
  if (status !== "running" || reveals.length || rungs_close_at <= Math.max(started_at, now)) return false;
  const awaited = new Set(round.players);
  for (const { player } of round.extra_rungs) awaited.delete(player);
  return seats.some(({ id, claimed }) => claimed && awaited.has(id));
}

/**
 * The fewest players for whom a set-up can be drawn.
 * @param {Pick<LadderSetup, "results" | "fill">} setup
 */
export const playersNeeded = ({ results, fill }) =>
  Math.max(MIN_LADDER_PLAYERS, fill === "numbers" ? 0 : results.length);

/**
 * Those in the next draw, in the roster's order: not out and, with no repeats, not picked.
 * @param {Pick<State, "players" | "ladder" | "picked">} state
 */
export function entrants({ players, ladder, picked }) {
  const done = new Set(ladder?.no_repeats ? picked : []);
  return players.filter(({ id, out }) => !out && !done.has(id));
}

/**
 * Those in the next draw, in lane order. Each has the lane that they chose, and the rest fill the gaps.
 * @param {Pick<State, "players" | "ladder" | "picked" | "lanes">} state
 */
export function standing(state) {
  const seats = entrants(state);
  const lanes = state.ladder?.mode === "classic" ? {} : state.lanes;
  const placed = new Map(
    seats.filter(({ id }) => lanes[id] < seats.length).map((seat) => [lanes[seat.id], seat]),
  );
  const others = seats.filter(({ id }) => !placed.has(lanes[id]));
  return seats.map((_, lane) => /** @type {Player} */ (placed.get(lane) ?? others.shift()));
}

/**
 * The next draw's height.
 * @param {Pick<State, "players" | "ladder" | "picked">} state
 */
export function heightFor(state) {
  if (state.ladder && !state.ladder.auto_height) return state.ladder.height;
  return Math.min(Math.max(MIN_AUTO_HEIGHT, AUTO_ROWS_PER_COLUMN * entrants(state).length), MAX_AUTO_HEIGHT);
}

/** Whether a set-up has rules, as drawing names always does. @param {LadderSetup | null} setup */
export const hasRules = (setup) =>
  Boolean(setup && (setup.fill_names || setup.apart.length || setup.never.length));

/**
 * Whether a set-up differs from the one before only in rules about someone who had left. The hub moves those
 * to their new seat when they come back.
 * @param {LadderSetup | null} before
 * @param {Pick<State, "ladder" | "players">} state
 */
export function onlyRulesMoved(before, { ladder, players }) {
  if (!before || !ladder) return false;
  /** @param {LadderSetup} setup */
  const peopleIn = ({ apart, never }) => [...apart.flat(), ...never.map(([player]) => player)];
  /** @param {LadderSetup} setup */
  const restOf = (setup) => JSON.stringify({ ...setup, apart: [], never: [] });
  const remaining = new Set([...peopleIn(ladder), ...players.map(({ id }) => id)]);
  return restOf(before) === restOf(ladder) && peopleIn(before).some((id) => !remaining.has(id));
}

/**
 * Whether a draw can begin without a host.
 * @param {Pick<State, "schedule" | "members_start">} state
 */
export const drawsWithoutHost = ({ schedule, members_start }) => Boolean(schedule) || members_start;
