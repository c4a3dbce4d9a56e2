/** Notes when each racer's state changed, and works out from that where they are in any frame. */

/** @import { BridgeMoveCommand, BridgeRound, Panel, Racer } from "sadari/protocol" */

import { hasFallen } from "../standings.js";

/**
 * @typedef {{ x: number, y: number }} Spot In steps from the first; 0 is the upper row and 1 the lower.
 * @typedef {{ lit: string, broken: Panel[] }} Glass `lit` names the safe side of each step known to hold.
 * @typedef {Panel & { lane: number }} Aim A step that is chosen, and awaits its verdict.
 * @typedef {import("../../../ui/character.js").Mood} Mood
 * @typedef {Spot & { mood: Mood, lift: number, tilt: number, squash: number }} Pose
 *
 * @typedef {object} Motion
 * @property {Racer} racer
 * @property {Spot} from
 * @property {Spot} to
 * @property {number} leftAt
 * @property {number} judgedAt When the glass answers the latest move: not before the feet touch it.
 * @property {Glass} glass
 * @property {Glass} glassBefore
 * @property {(Spot & { at: number }) | null} fall Outlives a quick retry, so that the shards still land.
 */

export const HOP_MS = 170;
export const GLOW_MS = 320;
export const FALL_MS = 850;
export const CHEER_MS = 1600;
const WALK_ON_MS = 420;
const LONG_AGO = Number.NEGATIVE_INFINITY;
const START = { x: -1, y: 0.5 };
const OFF_SCREEN = { x: -1.8, y: 0.5 };

/**
 * The same scatter in every frame, between -1 and 1, so that particles need no state.
 * @param {number} index
 */
export const scatter = (index) => (Math.sin(index * 127.1 + 3.7) * 43758.5) % 1;

/** @param {Panel} panel */
export const spotOf = ({ step, direction }) => ({ x: step, y: direction === "U" ? 0 : 1 });

/**
 * @param {Racer} racer
 * @returns {Panel}
 */
const lastPanel = ({ trail }) => ({
  step: trail.length - 1,
  direction: /** @type {BridgeMoveCommand} */ (trail.at(-1)),
});

/**
 * The panels as a racer sees them. Their own bridge is whole again at each attempt.
 * A relay's stays as the others left it.
 * @param {BridgeRound} round
 * @param {Racer} racer
 * @returns {Glass}
 */
function glassOf({ relay }, racer) {
  if (relay) return { lit: relay.known, broken: relay.broken };
  return { lit: racer.trail.slice(0, racer.position), broken: hasFallen(racer) ? [lastPanel(racer)] : [] };
}

/**
 * A racer's panels in a frame. They change only when the feet touch them.
 * @param {Motion} motion
 * @param {number} now
 */
export const glassAt = ({ judgedAt, glass, glassBefore }, now) => (now < judgedAt ? glassBefore : glass);

/**
 * A relay's one bridge in a frame, or null in a race.
 * @param {BridgeRound["relay"]} relay
 * @param {Motion[]} motions
 * @param {number} now
 * @returns {Glass | null}
 */
export function sharedGlass(relay, motions, now) {
  if (!relay) return null;
  const hopping = motions.find(({ judgedAt }) => now < judgedAt);
  return hopping?.glassBefore ?? { lit: relay.known, broken: relay.broken };
}

/**
 * @param {BridgeRound} round
 * @param {Racer} racer
 * @returns {Motion}
 */
function atRest(round, racer) {
  const to = racer.trail ? spotOf(lastPanel(racer)) : START;
  const glass = glassOf(round, racer);
  const fall = hasFallen(racer) ? { ...to, at: LONG_AGO } : null;
  return { racer, from: to, to, leftAt: LONG_AGO, judgedAt: LONG_AGO, glass, glassBefore: glass, fall };
}

/**
 * @param {Motion} motion
 * @param {BridgeRound} round
 * @param {Racer} racer
 * @param {Aim | null} aim
 * @param {number} now
 * @returns {Motion}
 */
function advance(motion, round, racer, aim, now) {
  const rest = atRest(round, racer);
  const next = { ...motion, racer, glass: rest.glass, to: aim ? spotOf(aim) : rest.to };
  const retried = racer.attempt !== motion.racer.attempt;
  if (retried || next.to.x !== motion.to.x || next.to.y !== motion.to.y) {
    next.from = !retried ? motion.to : next.to === START ? OFF_SCREEN : START;
    next.leftAt = now;
  }
  if (retried) next.judgedAt = LONG_AGO;
  if (racer.trail && (retried || racer.trail !== motion.racer.trail)) {
    next.judgedAt = aim ? now : Math.max(now, next.leftAt + HOP_MS);
    next.glassBefore = retried && !round.relay ? { lit: "", broken: [] } : motion.glass;
    if (hasFallen(racer)) next.fall = { ...rest.to, at: next.judgedAt };
  }
  return next;
}

/**
 * Every racer's motion, given a new state. With no `motions` before, all stand where they are.
 * A racer who did not change keeps the same object.
 * @param {Motion[] | null} motions
 * @param {BridgeRound} round
 * @param {Aim | null} aim
 * @param {number} now
 */
export function nextMotions(motions, round, aim, now) {
  return round.racers.map((racer, lane) => {
    const motion = motions?.[lane];
    if (!motion) return atRest(round, racer);
    const own = aim?.lane === lane ? aim : null;
    const wasAiming = motion.to.x >= motion.racer.trail.length;
    return motion.racer === racer && !own && !wasAiming ? motion : advance(motion, round, racer, own, now);
  });
}

/**
 * @param {Motion} motion
 * @param {number} now
 */
export function isMoving({ racer, from, to, leftAt, judgedAt, fall }, now) {
  const afterglow = racer.status === "crossed" ? CHEER_MS : GLOW_MS;
  const travel = from === OFF_SCREEN ? WALK_ON_MS : HOP_MS;
  const fallEnds = fall ? fall.at + FALL_MS : LONG_AGO;
  return to.x >= racer.trail.length || now < Math.max(leftAt + travel, judgedAt + afterglow, fallEnds);
}

/**
 * Where and how a racer stands in a frame. Null once the glass has given way under them.
 * It runs for every racer in every frame, and spreading a spot into the pose would be most of its cost.
 * @param {Motion} motion
 * @param {number} length
 * @param {number} now
 * @returns {Pose | null}
 */
export function poseOf({ racer, from, to, leftAt, judgedAt }, length, now) {
  if (now >= judgedAt && hasFallen(racer)) return null;
  if (now >= judgedAt && racer.status === "crossed") return celebration(to, length, now - judgedAt);
  const walksOn = from === OFF_SCREEN;
  const progress = (now - leftAt) / (walksOn ? WALK_ON_MS : HOP_MS);
  if (progress < 1) {
    const sway = Math.sin(progress * Math.PI * (walksOn ? 4 : 1));
    const lift = walksOn ? Math.abs(sway) * 0.2 : sway;
    const { x, y } = between(from, to, progress);
    return { x, y, mood: "calm", lift, tilt: sway * 0.2, squash: -0.12 * lift };
  }
  const waits = to.x >= racer.trail.length;
  const squash = progress < 1.8 ? 0.2 * Math.sin(((progress - 1) / 0.8) * Math.PI) : 0;
  return {
    x: to.x,
    y: to.y,
    mood: waits ? "tense" : "calm",
    lift: 0,
    tilt: waits ? Math.sin(now / 45) * 0.07 : 0,
    squash,
  };
}

/**
 * @param {Spot} last The last panel.
 * @param {number} length
 * @param {number} age
 * @returns {Pose}
 */
function celebration(last, length, age) {
  const bounce = (Math.min(age, CHEER_MS) / CHEER_MS) * 5;
  const spot = between(last, { x: length + 0.1, y: 0.5 }, Math.min(1, bounce));
  const lift = age < CHEER_MS ? Math.abs(Math.sin(bounce * Math.PI)) : 0;
  return { ...spot, mood: "cheer", lift, tilt: 0, squash: -0.1 * lift };
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} share
 */
function between(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
