/** When each path runs and each card turns. It follows from the round's times, so every screen shows the same frame. */

import { formOf, revealsIn } from "../ending.js";
import { stakesOf } from "../stakes.js";
import { turnsOf } from "./turns.js";

/** @import { LadderRound } from "sadari/protocol" */

/**
 * @typedef {{ at: number, lanes: number[], climbs: boolean }} Reveal One that `climbs` runs from card to name.
 * @typedef {Omit<Reveal, "at"> & ReturnType<typeof turnsOf> & Clock} Plan Its other times count from `start`.
 * @typedef {{ start: number, speed: number, arrival: number, length: number }} Clock
 * @typedef {Omit<Reveal, "at"> & { progress: number }} Run From 0 to 1, and then 1 until its last card turns.
 *
 * @typedef {object} Moment
 * @property {number} sketched How much of the ladder is drawn, from 0 to 1.
 * @property {Map<number, number>} landed The lanes whose results show, in that order, and for how many ms.
 * @property {Run[]} runs
 * @property {number[]} busy The lanes that are revealed and have yet to land.
 * @property {number[]} finalists The lanes whose cards are the last ones covered.
 * @property {number} tension How near those are to turning, from 0 to 1.
 */

export const SKETCH_MS = 1400;
const MAX_RUN_MS = 12_000;
// A class may be revealed one by one, so one person takes this share of a crowd's time.
const ALONE = 0.5;
const CLIMB = 0.7;
// A found name is left alone for this long before the next path sets off.
const PAUSE_MS = 700;
// When a draw is played again, climbs after so many go up together.
const MAX_REPLAYED_CLIMBS = 4;

/** How long a crowd takes to run a ladder. @param {number} rows */
export const runMs = (rows) => Math.min(MAX_RUN_MS, 2200 + 1000 * Math.sqrt(rows) + 20 * rows);

export class Timeline {
  /** @type {Plan[]} Those that have not ended. */
  #plans = [];
  /** @type {Set<number>} */
  #planned = new Set();
  /** @type {Map<number, number>} When each lane landed. It stays so even if the clock is set back. */
  #landedAt = new Map();
  /** @type {Set<number>} The lanes that are reached by a climb. */
  found = new Set();
  #speed = 1;
  #replay;
  #sketchedAt = 0;

  /** @param {{ at: number, own: number }} [replay] Plays the draw from this time instead, with that lane first. */
  constructor(replay) {
    this.#replay = replay;
  }

  /**
   * Takes in the reveals that are new.
   * @param {LadderRound} round
   */
  follow(round) {
    const replay = this.#sketchedAt ? undefined : this.#replay;
    this.#sketchedAt ||= (replay?.at ?? round.started_at) + SKETCH_MS;
    const reveals = revealsOf(round);
    for (const reveal of replay ? condensed(reveals, replay.own) : reveals) {
      const lanes = [...new Set(reveal.lanes)].filter((lane) => !this.#planned.has(lane));
      for (const lane of lanes) this.#planned.add(lane);
      if (reveal.climbs) for (const lane of lanes) this.found.add(lane);
      if (lanes.length) this.#plan(round, { ...reveal, lanes }, Boolean(replay));
    }
    if (round.status === "cancelled" && !this.#replay && !round.reveals.length) this.skip();
  }

  /**
   * @param {LadderRound} round
   * @param {Reveal} reveal
   * @param {boolean} waits Whether it lets all before it end first.
   */
  #plan(round, { at, lanes, climbs }, waits) {
    // Beside a climb, any other runner would show whom the climb is not for.
    const ahead = this.#plans.filter((plan) => waits || climbs || plan.climbs);
    const free = ahead.map(({ start, length, speed }) => start + (length + PAUSE_MS) / speed);
    const start = Math.max(at, this.#sketchedAt, ...free);
    // While another path is under way, to hold the rest back would tell that it leads to the prize.
    const isAfterAll = this.#plans.every((plan) => plan.start + plan.length / plan.speed <= start);
    const isRest = this.#planned.size === round.players.length && (waits || lanes.length > 1);
    const isNeedless = isAfterAll && isRest && areBlanks(round, lanes);
    const share = climbs ? CLIMB : isNeedless ? 0 : lanes.length > 1 ? 1 : ALONE;
    const arrival = runMs(round.height) * share;
    /** @type {ReturnType<typeof turnsOf>} */
    const cards =
      climbs || isNeedless
        ? { turns: lanes.map((lane) => [lane, 0]), finalists: [], holdAt: 0 }
        : turnsOf(dealtTo(round, lanes), round.ladder_key);
    const length = arrival + cards.turns[cards.turns.length - 1][1];
    this.#plans.push({ lanes, climbs, start, speed: this.#speed, arrival, length, ...cards });
  }

  skip() {
    for (const { turns } of this.#plans) for (const [lane] of turns) this.#land(lane, -Infinity);
    this.#plans = [];
  }

  /** @type {(lane: number, at: number) => unknown} */
  #land = (lane, at) => this.#landedAt.has(lane) || this.#landedAt.set(lane, at);

  /**
   * Paths under way go on from where they are.
   * @param {number} speed
   * @param {number} now
   */
  setSpeed(speed, now) {
    for (const plan of this.#plans)
      Object.assign(plan, { start: now + ((plan.start - now) * plan.speed) / speed, speed });
    this.#speed = speed;
  }

  /** When the last card that is planned turns. */
  get end() {
    return Math.max(
      this.#sketchedAt,
      ...this.#plans.map(({ start, length, speed }) => start + length / speed),
    );
  }

  /**
   * @param {number} now
   * @returns {Moment}
   */
  at(now) {
    for (const { start, speed, arrival, turns } of this.#plans) {
      for (const [lane, after] of turns) {
        const due = start + (arrival + after) / speed;
        if (now >= due) this.#land(lane, due);
      }
    }
    this.#plans = this.#plans.filter(({ lanes }) => lanes.some((lane) => !this.#landedAt.has(lane)));
    /** @type {Moment} */
    const moment = {
      sketched: this.#landedAt.size ? 1 : Math.max(0, Math.min(1, 1 + (now - this.#sketchedAt) / SKETCH_MS)),
      landed: new Map([...this.#landedAt].map(([lane, at]) => [lane, Math.max(0, now - at)])),
      runs: [],
      busy: this.#plans.flatMap(({ lanes }) => lanes).filter((lane) => !this.#landedAt.has(lane)),
      finalists: [],
      tension: 0,
    };
    for (const { lanes, climbs, start, speed, arrival, length, finalists, holdAt } of this.#plans) {
      const age = (now - start) * speed;
      if (age >= 0) moment.runs.push({ lanes, climbs, progress: Math.min(1, age / arrival) });
      if (!finalists.length || age < arrival + holdAt) continue;
      moment.finalists = finalists.filter((lane) => !this.#landedAt.has(lane));
      moment.tension = (age - arrival - holdAt) / (length - arrival - holdAt);
    }
    return moment;
  }
}

/** The server's time at which a round's last revealed card has turned, at the usual speed. @param {LadderRound} round */
export function playedUntil(round) {
  const timeline = new Timeline();
  timeline.follow(round);
  return timeline.end;
}

/**
 * A round's reveals. Those whom the host ended it on follow as one more.
 * @param {LadderRound} round
 * @returns {Reveal[]}
 */
function revealsOf(round) {
  const { players, status, ended_at } = round;
  const laneOf = new Map(players.map((player, lane) => [player, lane]));
  const rest = status === "running" ? [] : [{ at: ended_at ?? 0, players, by_result: false }];
  return [...revealsIn(round), ...rest].map(({ at, players, by_result }) => ({
    at,
    lanes: players.flatMap((/** @type {string} */ player) => laneOf.get(player) ?? []),
    climbs: by_result === true,
  }));
}

/**
 * Reveals as they are played again: one's own path first, and then without the pauses.
 * @param {Reveal[]} reveals
 * @param {number} own
 */
function condensed(reveals, own) {
  const isOut = reveals.some(({ lanes }) => lanes.includes(own));
  /** @type {Reveal[]} */
  const merged = [];
  for (const { lanes, climbs } of reveals) {
    const last = merged.at(-1);
    if (last?.climbs === climbs && (!climbs || merged.length > MAX_REPLAYED_CLIMBS))
      last.lanes.push(...lanes);
    else merged.push({ at: 0, lanes: [...lanes], climbs });
  }
  return isOut ? [{ at: 0, lanes: [own], climbs: false }, ...merged] : merged;
}

/**
 * The cards that these lanes lead to.
 * @param {LadderRound} round
 * @param {number[]} lanes
 */
function dealtTo(round, lanes) {
  const { decides } = stakesOf(round);
  const outcomes = outcomesByLane(round);
  return lanes.map((lane) => {
    const { column = lane, result = "" } = outcomes[lane] ?? {};
    return { lane, column, decides: decides(result) };
  });
}

/**
 * Whether a draw picks some people, and none of these. Once those are known, these paths have nothing to tell.
 * @param {LadderRound} round
 * @param {number[]} lanes
 */
function areBlanks(round, lanes) {
  return formOf(round).kind === "picked" && !dealtTo(round, lanes).some(({ decides }) => decides);
}

/** The outcomes that the hub has sent, whether or not their paths have arrived. @param {LadderRound} round */
export function outcomesByLane({ players, outcomes }) {
  const byPlayer = new Map(outcomes.map((outcome) => [outcome.player, outcome]));
  return players.map((player) => byPlayer.get(player));
}
