/** One bridge, large, with a camera that follows the racer. In a relay the queue waits on the bank. */

/** @import { BridgeRound, Panel } from "sadari/protocol" */
/** @import { Motion } from "./motion.js" */

import { h, reducedMotion } from "../../lib/dom.js";
import { laneColor } from "../../lib/players.js";
import { laneOf } from "../../state/bridge.js";
import { drawFigure, drawRacer } from "./actors.js";
import { BANKS, Deck, VIEWS } from "./deck.js";
import { FALL_MS, hasFallen, isMoving, poseOf, spotOf } from "./motion.js";
import { animate, sizeCanvas } from "./surface.js";

/**
 * @typedef {object} Scene
 * @property {BridgeRound} round
 * @property {Motion[]} motions
 * @property {number} lane Whom the camera follows.
 * @property {boolean} own Whether the viewer is that racer, and so has a step to choose.
 * @property {Panel | null} choice That step, once chosen.
 */

const STILL = { lift: 0, tilt: 0, squash: 0 };
const CAMERA_MS = 140;
const QUEUE_SPOTS = [
  [-1.6, -0.1],
  [-1.65, 0.55],
  [-1.6, 1.2],
];

/** @param {number} length */
export function closeUp(length) {
  const canvas = h("canvas");
  const node = h("div", { class: "bridge-close-up", "aria-hidden": "true" }, canvas);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Scene | undefined} */
  let scene;
  /** @type {Deck | undefined} */
  let deck;
  let camera = { left: Number.NaN, at: 0 };

  function resized() {
    sizeCanvas(canvas, node.clientWidth, node.clientHeight);
    const height = Math.min(canvas.height, canvas.width * 0.62);
    const pitch = Math.min(height * 0.5, Math.max(height * 0.3, canvas.width / (length + BANKS)));
    deck = new Deck({ length, pitch, height, view: VIEWS.closeUp });
    camera.left = Number.NaN;
  }

  /** @param {number} now */
  function draw(now) {
    if (!scene || !deck) return false;
    const { round, motions, lane } = scene;
    const others = round.relay ? motions.filter((motion) => motion.racer.trail && isMoving(motion, now)) : [];
    const cast = [...new Set([...others, motions[lane]])];
    // In a relay the turn passes at once, but the camera stays for the fall.
    const star = cast.find((motion) => hasFallen(motion.racer) && isMoving(motion, now)) ?? motions[lane];
    const panning = pan(deck, star, now);
    pen.resetTransform();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.translate(
      -Math.round(camera.left),
      Math.round((canvas.height - deck.height) / 2 + jolt(deck, star, now)),
    );
    drawBridge(deck, scene, cast, now);
    if (round.relay) drawQueue(deck, round, round.relay.queue);
    else drawGhost(deck, motions[lane], laneColor(lane, true), now);
    for (const motion of cast)
      drawRacer(pen, deck, motion, laneColor(laneOf(round, motion.racer.player), true), now);
    return panning || cast.some((motion) => isMoving(motion, now));
  }

  /**
   * Moves the camera, and says whether it has further to go.
   * @param {Deck} deck
   * @param {Motion} motion
   * @param {number} now
   */
  function pan(deck, motion, now) {
    const spare = deck.width - canvas.width;
    const wanted = deck.x((poseOf(motion, length, now) ?? motion.to).x) - canvas.width * 0.38;
    const goal = spare <= 0 ? spare / 2 : Math.max(0, Math.min(spare, wanted));
    const eases = Math.abs(goal - camera.left) > 1 && !reducedMotion();
    const share = 1 - Math.exp(-Math.min(now - camera.at, 50) / CAMERA_MS);
    camera = { left: eases ? camera.left + (goal - camera.left) * share : goal, at: now };
    return eases;
  }

  /**
   * @param {Deck} deck
   * @param {Scene} scene
   * @param {Motion[]} cast
   * @param {number} now
   */
  function drawBridge(deck, { round, motions, lane, own, choice }, cast, now) {
    const first = Math.floor(camera.left / deck.pitch - BANKS);
    const last = first + Math.ceil(canvas.width / deck.pitch + BANKS);
    const { racer, glass, to } = motions[lane];
    const shared = round.relay && { lit: round.relay.known, broken: round.relay.broken };
    drawFrame(deck, first, last, racer.best);
    deck.drawBanks(pen, canvas.width);
    deck.drawGlass(
      pen,
      cast.find(({ judgedAt }) => now < judgedAt)?.glassBefore ?? shared ?? glass,
      first,
      last,
    );
    if (!own || racer.status !== "walking" || to.x >= racer.position) return;
    for (const direction of /** @type {const} */ (["U", "D"])) {
      if (!choice || choice.direction === direction) drawTarget(deck, { step: racer.position, direction });
    }
  }

  /**
   * The girders, a lamp over each step and its number. Lamps burn as far as the racer has ever come.
   * @param {Deck} deck
   * @param {number} first
   * @param {number} last
   * @param {number} best
   */
  function drawFrame(deck, first, last, best) {
    const { height, line, pitch } = deck;
    pen.fillStyle = "#39416b";
    for (const row of [0, 1]) {
      for (const side of [-0.3, 0.3]) {
        pen.fillRect(
          deck.x(-0.6),
          Math.round(deck.y(row) + side * deck.panelDepth),
          pitch * (length + 0.2),
          line * 2,
        );
      }
    }
    for (let step = Math.max(0, first); step <= Math.min(last, length - 1); step += 1) {
      deck.drawLamp(pen, step, step < best, height * 0.12);
    }
  }

  /**
   * @param {Deck} deck
   * @param {Panel} panel
   */
  function drawTarget(deck, panel) {
    const { x, y } = spotOf(panel);
    const size = deck.panelDepth * 0.24;
    const tip = panel.direction === "U" ? -size : size;
    pen.fillStyle = pen.strokeStyle = "#ffdf6b";
    pen.lineWidth = deck.line * 1.5;
    pen.strokeRect(...deck.box({ x, y }));
    pen.fill(new Path2D(`M${deck.x(x)} ${deck.y(y) + tip}l${size * 1.2} ${-2 * tip}h${-size * 2.4}z`));
  }

  /**
   * One who has fallen and not yet retried hovers over the hole.
   * @param {Deck} deck
   * @param {Motion} motion
   * @param {string} color
   * @param {number} now
   */
  function drawGhost(deck, { racer, fall }, color, now) {
    if (!fall || !hasFallen(racer)) return;
    const risen = Math.min(1, ((now - fall.at) / FALL_MS - 0.7) / 0.3);
    if (risen <= 0) return;
    pen.globalAlpha = 0.55 * risen;
    drawFigure(pen, deck, { ...fall, ...STILL, lift: 0.8 * risen, tilt: -0.2, mood: "dizzy" }, color, 0.85);
    pen.globalAlpha = 1;
  }

  /**
   * @param {Deck} deck
   * @param {BridgeRound} round
   * @param {string[]} queue
   */
  function drawQueue(deck, round, queue) {
    QUEUE_SPOTS.slice(0, queue.length).forEach(([x, y], index) => {
      const color = laneColor(laneOf(round, queue[index]), true);
      drawFigure(pen, deck, { x, y, ...STILL, mood: "tense" }, color, 0.55);
    });
  }

  const { redraw, dispose } = animate(node, { resized, draw });
  return {
    node,
    dispose,
    /** @param {Scene} next */
    show(next) {
      const same = scene?.motions[scene.lane] === next.motions[next.lane] && scene.choice === next.choice;
      if (!same || next.round.relay) redraw();
      scene = next;
    },
  };
}

/**
 * How far breaking glass shakes the picture.
 * @param {Deck} deck
 * @param {Motion} motion
 * @param {number} now
 */
function jolt(deck, { fall }, now) {
  const left = fall ? 1 - (now - fall.at) / 260 : 0;
  return left > 0 && left <= 1 ? Math.sin(left * 20) * left * deck.height * 0.02 : 0;
}
