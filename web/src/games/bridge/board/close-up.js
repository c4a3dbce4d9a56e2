/** One bridge, large, with a camera that follows the racer. In a relay the queue waits on the bank. */

/** @import { BridgeRound, Panel } from "sadari/protocol" */
/** @import { Motion } from "./motion.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { h, reducedMotion } from "../../../ui/dom.js";
import { hasFallen } from "../standings.js";
import { drawRacer } from "./close-up-figures.js";
import { drawFrame, drawGhost, drawQueue, drawTarget } from "./close-up-scenery.js";
import { BANKS, Deck } from "./deck.js";
import { glassAt, isMoving, poseOf, sharedGlass } from "./motion.js";
import { animate, layers, pixelScale, wipe } from "./surface.js";

/**
 * @typedef {object} Scene
 * @property {BridgeRound} round
 * @property {Motion[]} motions
 * @property {number} lane Whom the camera follows.
 * @property {boolean} own Whether the viewer is that racer, and so has a step to choose.
 * @property {Panel | null} choice That step, once chosen.
 */

const CAMERA_MS = 140;
const LEAST_HEIGHT = 190;
/** The width of a step, as a share of the height. */
const PITCH = { least: 0.26, most: 0.62 };
const QUEUE_STEPS = 1;
const SIDES = /** @type {const} */ (["U", "D"]);

/**
 * @param {Scope} scope
 * @param {Pick<BridgeRound, "length" | "relay">} round
 */
export function closeUp(scope, { length, relay: hasQueue }) {
  const canvases = layers();
  const { canvas } = canvases.glass;
  const node = h("div", { class: "bridge-close-up" }, canvases.node);
  /** @type {Scene | undefined} */
  let scene;
  /** @type {Deck | undefined} */
  let deck;
  let camera = { left: Number.NaN, at: 0 };
  let painted = "";

  function resized() {
    canvases.resize(node.clientWidth, node.clientHeight);
    const queueSteps = hasQueue ? QUEUE_STEPS : 0;
    // The whole bridge is shown where that leaves it large enough. Otherwise the camera pans.
    const fitted = canvas.width / (length + BANKS + queueSteps);
    const wanted = Math.max(fitted / PITCH.least, LEAST_HEIGHT * pixelScale());
    const height = Math.min(canvas.height, canvas.width * 0.62, wanted);
    const pitch = Math.min(height * PITCH.most, Math.max(height * PITCH.least, fitted));
    deck = new Deck({ length, pitch, height, margin: pitch * queueSteps });
    [camera.left, painted] = [Number.NaN, ""];
  }

  /** @param {number} now */
  function draw(now) {
    if (!scene || !deck) return false;
    const { round, motions, lane } = scene;
    const others = round.relay ? motions.filter((motion) => motion.racer.trail && isMoving(motion, now)) : [];
    const visible = [...new Set([...others, motions[lane]])];
    // In a relay the turn passes at once, but the camera stays for the fall.
    const featured =
      visible.find((motion) => hasFallen(motion.racer) && isMoving(motion, now)) ?? motions[lane];
    const panning = pan(deck, featured, now);
    const top = Math.round((canvas.height - deck.height) * 0.45 + shake(deck, featured, now));
    drawBridge(deck, scene, visible, top, now);
    wipe(canvases.racers);
    canvases.racers.translate(-Math.round(camera.left), top);
    drawRacers(deck, scene, visible, now);
    return panning || visible.some((motion) => isMoving(motion, now));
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
   * @param {Motion[]} visible
   * @param {number} top
   * @param {number} now
   */
  function drawBridge(deck, { round: { relay }, motions, lane }, visible, top, now) {
    const glass = sharedGlass(relay, visible, now) ?? glassAt(motions[lane], now);
    const [left, best] = [Math.round(camera.left), relay ? glass.lit.length : motions[lane].racer.best];
    const picture = JSON.stringify([left, top, best, glass]);
    if (picture === painted) return;
    painted = picture;
    const first = Math.floor((left - deck.margin) / deck.pitch - BANKS);
    const last = first + Math.ceil(canvas.width / deck.pitch + BANKS);
    wipe(canvases.glass);
    canvases.glass.translate(-left, top);
    drawFrame(canvases.glass, deck, first, last, best);
    deck.drawBanks(canvases.glass, canvas.width);
    deck.drawGlass(canvases.glass, glass, first, last);
  }

  /**
   * @param {Deck} deck
   * @param {Scene} scene
   * @param {Motion[]} visible
   * @param {number} now
   */
  function drawRacers(deck, { round, motions, lane, own, choice }, visible, now) {
    const { racer, to } = motions[lane];
    if (own && racer.status === "walking" && to.x < racer.position) {
      for (const direction of choice ? [choice.direction] : SIDES)
        drawTarget(canvases.racers, deck, { step: racer.position, direction });
    }
    if (round.relay) drawQueue(canvases.racers, deck, round.relay.queue);
    else drawGhost(canvases.racers, deck, motions[lane], now);
    for (const motion of visible) drawRacer(canvases.racers, deck, motion, now);
  }

  const redraw = animate(scope, node, { resized, draw });
  return {
    node,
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
function shake(deck, { fall }, now) {
  const left = fall ? 1 - (now - fall.at) / 260 : 0;
  return left > 0 && left <= 1 ? Math.sin(left * 20) * left * deck.height * 0.02 : 0;
}
