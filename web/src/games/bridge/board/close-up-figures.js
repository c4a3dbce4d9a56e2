/** What moves in the close-up: the racer, the flash of a safe panel, shards and confetti. */

/** @import { Deck } from "./deck.js" */
/** @import { Motion, Pose, Spot } from "./motion.js" */

import { characterOf, laneColor } from "../../../ui/players.js";
import { hasFallen } from "../standings.js";
import { CHEER_MS, FALL_MS, GLOW_MS, poseOf, scatter } from "./motion.js";

/** Where the feet are below a panel's middle, and how high a hop goes, as shares of the deck's height. */
const [FEET, HOP] = [0.03, 0.14];

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Motion} motion
 * @param {number} now
 */
export function drawRacer(context, deck, motion, now) {
  const { racer, fall, judgedAt, to } = motion;
  const character = characterOf(racer.player);
  const age = now - judgedAt;
  if (fall && now >= fall.at && now < fall.at + FALL_MS)
    drawFall(context, deck, fall, character, (now - fall.at) / FALL_MS);
  if (!deck.isSmall && age >= 0 && age < GLOW_MS && !hasFallen(racer) && to.x < racer.position)
    drawFlash(context, deck, to, age / GLOW_MS);
  const pose = poseOf(motion, deck.length, now);
  if (!pose) return;
  if (racer.status === "quit") {
    context.globalAlpha = 0.45;
    drawFigure(context, deck, { ...pose, mood: "dizzy" }, character);
    context.globalAlpha = 1;
  } else drawFigure(context, deck, pose, character);
  if (pose.mood === "cheer" && age < CHEER_MS) drawConfetti(context, deck, age / CHEER_MS);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Pose} pose
 * @param {number} character
 */
export function drawFigure(context, deck, { x, y, lift, tilt, squash, mood }, character, scale = 1) {
  const sprite = deck.sprite(character, mood);
  const half = sprite.width / 2;
  // One who walks on must not come out from under their name.
  const middle = Math.max(deck.x(x), half * scale * 0.7);
  const feet = deck.y(y) + deck.height * (FEET - lift * HOP);
  // A small figure looks the same unbent, and an unbent one is a plain copy of pixels.
  if (deck.isSmall) {
    context.drawImage(sprite, Math.round(middle - half), Math.round(feet - sprite.height));
    return;
  }
  context.save();
  context.translate(middle, feet - half * scale * (1 - squash));
  context.rotate(tilt);
  context.scale(scale * (1 + squash), scale * (1 - squash));
  context.drawImage(sprite, -half, -half);
  context.restore();
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Spot} spot
 * @param {number} progress
 */
function drawFlash(context, deck, spot, progress) {
  const [left, top, width, depth] = deck.box(spot);
  const spread = Math.round(progress * depth * 0.35);
  context.globalAlpha = 0.8 * (1 - progress);
  context.fillStyle = "#d9fff3";
  context.fillRect(left - spread, top - spread, width + 2 * spread, depth + 2 * spread);
  context.globalAlpha = 1;
}

/**
 * The racer hangs in the air for a moment, as in a cartoon, and then follows the glass down.
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Spot} spot
 * @param {number} character
 * @param {number} progress
 */
function drawFall(context, deck, spot, character, progress) {
  const drop = Math.max(0, progress - 0.2) / 0.8;
  const lift = (-0.85 * drop ** 2) / HOP;
  const tilt = drop === 0 ? Math.sin(progress * 90) * 0.12 : drop * 5;
  context.globalAlpha = 1 - progress ** 3;
  deck.drawPanel(context, spot, "hole");
  if (!deck.isSmall) drawShards(context, deck, spot, progress);
  drawFigure(
    context,
    deck,
    { x: spot.x, y: spot.y, mood: "scream", lift, tilt, squash: 0 },
    character,
    1 - drop * 0.6,
  );
  context.globalAlpha = 1;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {Spot} spot
 * @param {number} progress
 */
function drawShards(context, deck, spot, progress) {
  const { panelWidth, panelDepth } = deck;
  const reach = deck.height;
  context.fillStyle = "#bfe3ff";
  for (let shard = 0; shard < (panelDepth < 24 ? 8 : 20); shard += 1) {
    const rise = (0.5 + 0.5 * scatter(shard * 3.3)) * progress;
    const x = deck.x(spot.x) + scatter(shard) * (panelWidth * 0.4 + progress * reach * 0.6);
    const y = deck.y(spot.y) + scatter(shard * 7.7) * panelDepth * 0.4 + (1.5 * progress ** 2 - rise) * reach;
    const size = 1.5 + panelDepth * (0.18 + 0.1 * scatter(shard * 5.1));
    const turn = shard + progress * 9 * scatter(shard * 2.3);
    context.beginPath();
    for (const corner of [0, 2.5, 3.7])
      context.lineTo(x + size * Math.cos(turn + corner), y + size * Math.sin(turn + corner));
    context.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Deck} deck
 * @param {number} progress
 */
function drawConfetti(context, deck, progress) {
  const { height } = deck;
  const size = Math.max(2, height / 45);
  const burst = 1 - (1 - progress) ** 4;
  for (let piece = 0; piece < Math.min(70, height / 3); piece += 1) {
    const x = deck.x(deck.length) + scatter(piece) * burst * Math.max(height, deck.pitch * 2);
    const y = height * (0.45 - burst * (0.3 + 0.3 * scatter(piece * 4.9)) + progress ** 2 * 1.2);
    context.fillStyle = laneColor(piece, true);
    context.fillRect(x, y, size * 1.4, size * Math.sin(piece + progress * 25));
  }
}
