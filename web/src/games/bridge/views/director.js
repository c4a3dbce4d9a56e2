/** Decides what is worth watching in a race or a relay: whom the camera shows, and who is named in a crowd. */

/** @import { BridgeRound, Racer } from "sadari/protocol" */

import { hasFallen } from "../standings.js";
import { laneOf } from "../state.js";

/**
 * @typedef {object} Shot
 * @property {keyof typeof SHOTS} kind
 * @property {number[]} lanes The first is shown in the close-up.
 * @property {number} step Where it happens.
 */

/** A shot is held for so many milliseconds, unless one of greater interest comes. */
const SHOTS = {
  lead: { interest: 0, hold: 2000 },
  last_step: { interest: 1, hold: 0 },
  close_finish: { interest: 1, hold: 0 },
  long_fall: { interest: 2, hold: 1100 },
  crossed: { interest: 3, hold: 1600 },
};
/** Someone who stands on the last step for longer has probably walked away. */
const SUSPENSE_MS = 8000;
const NEWS_MS = 600;
/** In a crowd someone is always falling, so after one such shot the camera rests. */
const BETWEEN_FALLS_MS = 6000;
const LONG_WAY = 0.6;
const PODIUM = 3;
const NAMED_IN_FRONT = 6;

/** How far along a racer stands now. Whoever fell or quit is behind everyone. @param {Racer} racer */
const reach = (racer) => (hasFallen(racer) || racer.status === "quit" ? -1 : racer.position);

/**
 * The lanes from the front to the back. Of two on one step, the first to get there is ahead.
 * @param {BridgeRound} round
 */
export function runningOrder({ racers }) {
  const [reaches, times] = [racers.map(reach), racers.map(({ moved_at }) => moved_at ?? 0)];
  return [...racers.keys()].sort(
    (one, other) =>
      reaches[other] - reaches[one] ||
      (racers[one].rank ?? 0) - (racers[other].rank ?? 0) ||
      times[one] - times[other],
  );
}

/**
 * @param {BridgeRound} round
 * @param {number[]} order
 * @param {number} now
 * @param {number[]} watched Who is at the finish in the picture. A fall of theirs is always shown.
 * @param {boolean} wantsFall Whether anyone else's long fall may be.
 * @returns {Shot}
 */
function bestShot(round, order, now, watched, wantsFall) {
  const { racers, length, relay } = round;
  const age = (/** @type {number} */ lane) => now - (racers[lane].moved_at ?? -Infinity);
  const crossed = order
    .slice(0, PODIUM)
    .find((lane) => racers[lane].status === "crossed" && age(lane) < NEWS_MS);
  if (crossed !== undefined) return { kind: "crossed", lanes: [crossed], step: length - 1 };

  const walkers = order.filter((lane) => racers[lane].status === "walking");
  const far = Math.ceil(length * LONG_WAY);
  const [first, second] = walkers.filter(
    (lane) => racers[lane].position >= Math.max(far, length - 2) && age(lane) < SUSPENSE_MS,
  );
  const isOnLastStep = first !== undefined && racers[first].position === length - 1;
  const front = walkers.length > 0 ? racers[walkers[0]].position : 0;
  const fallen = order.find(
    (lane) =>
      hasFallen(racers[lane]) &&
      age(lane) < NEWS_MS &&
      (watched.includes(lane) ||
        (wantsFall && !isOnLastStep && racers[lane].position >= Math.max(far, front - 1))),
  );
  if (fallen !== undefined) return { kind: "long_fall", lanes: [fallen], step: racers[fallen].position };
  if (isOnLastStep && second !== undefined)
    return { kind: "close_finish", lanes: [first, second], step: length - 2 };
  if (isOnLastStep) return { kind: "last_step", lanes: [first], step: length - 2 };
  const waiting = order.find((lane) => racers[lane].status === "fallen");
  const lane = relay ? walkerOf(round) : (walkers[0] ?? waiting ?? order[0]);
  return { kind: "lead", lanes: [lane], step: racers[lane].position - 1 };
}

/**
 * Whose turn it is in a relay, or between turns, who moved last.
 * @param {BridgeRound} round
 */
export function walkerOf(round) {
  if (round.relay?.turn) return laneOf(round, round.relay.turn);
  const times = round.racers.map(({ moved_at }) => moved_at ?? 0);
  return times.indexOf(Math.max(...times));
}

/** Returns a function that gives the shot for a moment of the round, and holds each long enough to take in. */
export function createDirector() {
  /** @type {Shot | undefined} */
  let shot;
  let since = 0;
  let fellAt = -Infinity;
  /** @type {(round: BridgeRound, order: number[], now: number) => Shot} */
  return (round, order, now) => {
    const watched = shot?.kind === "last_step" || shot?.kind === "close_finish" ? shot.lanes : [];
    const next = bestShot(round, order, now, watched, now < fellAt || now >= fellAt + BETWEEN_FALLS_MS);
    const { interest, hold } = SHOTS[shot?.kind ?? "lead"];
    const isOver = now < since || now >= since + hold || (shot?.kind === "lead" && round.relay);
    if (shot && !isOver && SHOTS[next.kind].interest <= interest) return shot;
    if (next.kind !== shot?.kind || next.lanes[0] !== shot.lanes[0] || now < since) since = now;
    if (next.kind === "long_fall") fellAt = now;
    shot = next;
    return shot;
  };
}

/**
 * The lanes in the order in which they deserve a name, and how many of them do so in a crowd.
 * @param {BridgeRound} round
 * @param {number[]} order
 * @param {number[]} wanted Named wherever they are; -1 stands for nobody.
 */
export function namingOrder({ racers, relay }, order, wanted) {
  const podium = order.slice(0, PODIUM).filter((lane) => racers[lane].status === "crossed");
  const ahead = order.filter((lane) => racers[lane].status === "walking" && racers[lane].position > 0);
  const notable = new Set([
    ...wanted.filter((lane) => lane >= 0),
    ...podium,
    ...ahead.slice(0, NAMED_IN_FRONT),
  ]);
  const all = [...new Set([...notable, ...order])];
  return { order: all, notable: racers.length <= NAMED_IN_FRONT && !relay ? all.length : notable.size };
}
