/** Where each character is in a frame, and what it is doing. */

import { MYSTERY } from "../../../ui/character.js";
import { clamp } from "./layout.js";
import { lanesOn, pointOf, stepOf } from "./paths.js";
import { runMs } from "./timeline.js";

/** @import { Mood, Stance } from "../../../ui/character.js" */
/** @import { Cast } from "./cast.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Scene } from "./painter.js" */
/** @import { Moment, Run } from "./timeline.js" */

/**
 * @typedef {object} Pose
 * @property {number} lane -1 for a climber, who is nobody yet.
 * @property {number} character
 * @property {number} x
 * @property {number} y Of the body's middle.
 * @property {Mood} mood
 * @property {Stance} [stance]
 * @property {number} [tilt]
 * @property {number} [scale]
 * @property {boolean} [facesLeft]
 */

export const REACTION_MS = 1500;
const STRIDE_MS = 150;
// From here on a runner can see the end.
const NERVOUS_FROM = 0.72;

/**
 * Everyone, from the back to the front.
 * @param {Pick<Scene, "ladder" | "layout">} scene
 * @param {Cast} cast
 * @param {Moment} moment
 * @param {number} now
 */
export function posesOf(scene, cast, moment, now) {
  const { x, stands } = scene.layout;
  const { sketched, runs, landed } = moment;
  const isSought = runs.some(({ climbs }) => climbs);
  /** @type {Pose[]} */
  const poses = cast.characters.map((character, lane) => ({
    lane,
    character,
    x: x(lane),
    y: stands.top,
    mood: isSought ? "tense" : "calm",
    tilt: isSought ? shiver(now, lane) * 0.05 : 0,
    scale: pop(sketched * 3 - (1.8 * lane) / cast.characters.length),
  }));
  for (const run of runs) {
    for (const pose of runnersOf(scene, run, moment, now)) {
      if (run.climbs) poses.push({ ...pose, lane: -1, character: MYSTERY });
      else poses[pose.lane] = { ...pose, character: cast.characters[pose.lane] };
    }
  }
  for (const [lane, age] of landed) Object.assign(poses[lane], reactionOf(scene, cast, lane, age));
  /** @param {Pose} pose */
  const depth = ({ lane, scale = 1 }) => scale + (lane < 0 || lane === cast.own ? 0.2 : 0);
  return poses.sort((one, other) => depth(one) - depth(other));
}

/**
 * @param {Pick<Scene, "ladder" | "layout">} scene
 * @param {Run} run
 * @param {Moment} moment
 * @param {number} now
 * @returns {Omit<Pose, "character">[]}
 */
function runnersOf({ ladder, layout }, run, { finalists, tension }, now) {
  const step = stepOf(ladder, run);
  const stepMs =
    (0.001 * runMs(ladder.rows)) /
    Math.abs(step - stepOf(ladder, { ...run, progress: run.progress - 0.001 }));
  // At speed, a full swing on every rung would be a flicker.
  const vigour = clamp(stepMs / 320, 0.1, 1);
  const mood = run.progress > NERVOUS_FROM ? "tense" : "calm";
  const running = new Set(run.lanes);
  return [...lanesOn(ladder, step)].flatMap((lane, column) => {
    if (!running.has(lane)) return [];
    const { x, y, turn, across } = pointOf(ladder, layout, column, step);
    // A climber's every move must be the same whoever waits at the top.
    const phase = run.climbs ? 0 : lane;
    if (run.progress === 1) {
      const fear = finalists.includes(lane) ? Math.min(1, tension * 4) : 0;
      const scale = 1 + 0.3 * fear;
      const tilt = shiver(now, phase) * (0.04 + 0.1 * fear);
      return { lane, x: keptInside(layout, x, scale), y: y - growth(layout, scale), mood, tilt, scale };
    }
    /** @type {Stance} */
    const stride = Math.floor(now / STRIDE_MS + phase / 2) % 2 ? "leftUp" : "rightUp";
    if (!turn) return { lane, x, y, mood, stance: stride };
    // One leaps over the rung while the other swings under it.
    const arc = Math.sin(across * Math.PI) ** 0.6 * vigour;
    const stance = vigour < 0.5 ? stride : turn > 0 ? "cheer" : "hanging";
    const tilt = (turn > 0 ? 0.3 : (across - 0.5) * 1.5) * arc;
    const facesLeft = vigour >= 0.5 && turn < 0 !== run.climbs;
    return { lane, x, y: y - turn * arc * layout.figure * 0.56, mood, stance, tilt, facesLeft };
  });
}

/**
 * How someone takes their card. One whom a climb found stays where they are.
 * @param {Pick<Scene, "ladder" | "layout">} scene
 * @param {Cast} cast
 * @param {number} lane
 * @param {number} age
 * @returns {Partial<Pose>}
 */
function reactionOf({ layout }, { outcomes, stakes, found }, lane, age) {
  const { column = lane, result = "" } = outcomes[lane] ?? {};
  const mood = stakes.moodOf(result);
  const left = Math.max(0, 1 - age / REACTION_MS);
  const scale = stakes.decides(result) ? 1.3 + 0.3 * pop(age / 300) : 1;
  // Only someone who is passed over stands still. A hop alone does not say whether a result is good.
  const isPassedOver = mood === "calm" && stakes.headline !== undefined && !stakes.decides(result);
  const hop = isPassedOver ? 0 : Math.abs(Math.sin(left * Math.PI * 4)) * left * 0.6;
  const rise = growth(layout, scale) + hop * layout.figure;
  const tilt = mood === "scream" ? Math.sin(left * 40) * left * 0.3 : 0;
  const x = keptInside(layout, layout.x(found.has(lane) ? lane : column), scale);
  const y = found.has(lane) ? layout.stands.top + rise : layout.stands.bottom - rise;
  return { x, y, mood, tilt, scale, stance: undefined };
}

/** How far a character's middle rises as it grows, with its feet where they were. @type {(layout: Layout, scale: number) => number} */
const growth = ({ figure }, scale) => (scale - 1) * 0.6 * figure;

/** One who has grown steps in from the side, or they would be cut. @type {(layout: Layout, x: number, scale: number) => number} */
function keptInside({ figure, field }, x, scale) {
  const half = figure * scale * 0.6;
  return clamp(x, half, field.width - half);
}

/** From 0 to 1 with an overshoot. @param {number} part */
function pop(part) {
  const left = 1 - clamp(part, 0, 1);
  return 1 - 3 * left ** 3 + 2 * left ** 2;
}

/** @type {(now: number, phase: number) => number} */
const shiver = (now, phase) => Math.sin(now / 40 + phase * 2);
