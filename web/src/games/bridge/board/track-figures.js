/** The racers on the track: their figures, their falls, and the lines that show how far each has come. */

/** @import { Mood, Motion } from "./motion.js" */
/** @import { Layout } from "./track-layout.js" */

import { COLORS } from "../../../generated/palette.js";
import { characterSprite, LOOKS } from "../../../ui/character.js";
import { characterOf, laneColor } from "../../../ui/players.js";
import { hasFallen } from "../standings.js";
import { CHEER_MS, FALL_MS, poseOf, scatter } from "./motion.js";
import { pixelScale } from "./surface.js";
import { xOf, yOf } from "./track-layout.js";

/** @typedef {HTMLCanvasElement | ImageBitmap} Sprite */

/** Draws in device pixels, on whole ones, so that a figure is a plain copy. */
export class TrackFigures {
  /** @type {Record<string, Sprite[]>[]} By size, mood and look. */
  #sprites = [{}, {}];
  #scale = pixelScale();
  /** @type {number[]} The columns as the camera now has them. */
  edges = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Layout} layout
   * @param {readonly string[]} players
   */
  constructor(context, layout, players) {
    this.context = context;
    this.layout = layout;
    this.looks = players.map((player) => characterOf(player) % LOOKS);
  }

  /**
   * A bright line to where the racer is, and a faint one to a flag at their best, by which they are ranked.
   * @param {number} lane
   * @param {Motion} motion
   * @param {number} x
   */
  drawProgress(lane, { racer, to }, x) {
    const { context, layout, edges } = this;
    const scale = this.#scale;
    const [start, best] = [edges[1] * scale, xOf(layout, edges, lane, racer.best - 1) * scale];
    const thickness = Math.round(Math.max(2, Math.min(6, layout.laneHeight / 9)) * scale);
    const y = Math.round(yOf(layout, lane, to) * scale - thickness / 2);
    context.fillStyle = laneColor(this.looks[lane], true);
    if (!hasFallen(racer) && x * scale > start) context.fillRect(start, y, x * scale - start, thickness);
    if (racer.best === 0 || racer.status === "crossed") return;
    context.globalAlpha = 0.3;
    context.fillRect(start, y, best - start, thickness);
    context.globalAlpha = 1;
    if (racer.best === racer.position) return;
    const flag = thickness * 2 + 3 * scale;
    context.fillRect(best, y - flag, scale * 1.5, flag + thickness);
    context.fill(new Path2D(`M${best} ${y - flag}l${flag} ${flag * 0.35}l${-flag} ${flag * 0.35}z`));
  }

  /**
   * A beam from above.
   * @param {number} x
   * @param {number} y
   */
  drawSpotlight(x, y) {
    const { context } = this;
    const radius = this.layout.featured * 0.75 * this.#scale;
    const [middle, feet] = [x * this.#scale, y * this.#scale + radius * 0.55];
    context.fillStyle = `${COLORS.gold}30`;
    context.beginPath();
    context.moveTo(middle, 0);
    context.ellipse(middle, feet, radius, radius * 0.35, 0, 0, Math.PI);
    context.fill();
  }

  /**
   * @param {number} lane
   * @param {Motion} motion
   * @param {boolean} isLarge
   * @param {number} now
   */
  drawRacer(lane, motion, isLarge, now) {
    const { context, layout, edges } = this;
    const { racer, fall } = motion;
    const size = isLarge ? layout.featured : layout.figure;
    const falling = fall ? (now - fall.at) / FALL_MS : -1;
    const pose = poseOf(motion, layout.length, now);
    // Until they retry, a faint figure marks where a racer fell. In a relay the hole does.
    if (fall && falling >= 0 && (falling < 1 || (!pose && !layout.isRelay))) {
      const x = xOf(layout, edges, lane, fall.x);
      const y = yOf(layout, lane, fall);
      context.globalAlpha = falling < 1 ? 1 - falling ** 3 : 0.4;
      const sprite = this.#sprite(lane, falling < 1 ? "scream" : "dizzy", isLarge);
      if (falling >= 1) this.#copy(sprite, x, y);
      else if (isLarge || layout.hasLanes) this.#drawFall(sprite, x, y, size, falling);
      // In a crowd, shards and spinning would hide the race and cost most of a frame.
      else this.#copy(sprite, x, y + falling ** 2 * size * 2.5);
      context.globalAlpha = 1;
    }
    if (!pose) return;
    const x = xOf(layout, edges, lane, pose.x);
    const y = yOf(layout, lane, pose);
    const hasQuit = racer.status === "quit";
    const isTense = racer.status === "walking" && racer.position === layout.length - 1;
    const mood = hasQuit ? "dizzy" : isTense ? "tense" : pose.mood;
    if (hasQuit) context.globalAlpha = 0.3;
    this.#copy(this.#sprite(lane, mood, isLarge), x, y - pose.lift * size * 0.35);
    if (hasQuit) context.globalAlpha = 1;
    const cheering = (now - motion.judgedAt) / CHEER_MS;
    if (mood === "cheer" && cheering < 1 && isLarge) this.#drawConfetti(x, y, cheering);
  }

  /**
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y
   * @param {number} size
   * @param {number} progress
   */
  #drawFall(sprite, x, y, size, progress) {
    const { context } = this;
    const scale = this.#scale;
    const drop = (Math.max(0, progress - 0.2) / 0.8) ** 2;
    context.fillStyle = "#04060f";
    context.beginPath();
    for (let corner = 0; corner < 12; corner += 1) {
      const [radius, turn] = [size * (corner % 2 ? 0.4 : 0.75), (corner * Math.PI) / 6];
      context.lineTo(
        (x + radius * Math.cos(turn)) * scale,
        (y + size * 0.4 + radius * Math.sin(turn) * 0.5) * scale,
      );
    }
    context.fill();
    context.fillStyle = "#bfe3ff";
    for (let shard = 1; shard <= 8; shard += 1) {
      const across = x + scatter(shard) * size * (0.4 + progress);
      const down = y + size * (0.4 + 3 * progress ** 2 - (1 + scatter(shard * 3.3)) * progress);
      context.fillRect(across * scale, down * scale, size * 0.14 * scale, size * 0.08 * scale);
    }
    context.translate(x * scale, (y + drop * size * 2.2) * scale);
    context.rotate(drop * 4);
    context.scale(1 - drop * 0.6, 1 - drop * 0.6);
    context.drawImage(sprite, -sprite.width / 2, -sprite.height * 0.6);
    context.resetTransform();
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} progress
   */
  #drawConfetti(x, y, progress) {
    const [reach, scale] = [this.layout.featured * 3, this.#scale];
    const burst = 1 - (1 - progress) ** 4;
    for (let piece = 1; piece <= 30; piece += 1) {
      const across = x + scatter(piece) * burst * reach;
      const down = y + (scatter(piece * 4.9) * burst * 0.7 - 0.3 + progress ** 2) * reach;
      this.context.fillStyle = laneColor(piece, true);
      this.context.fillRect(
        across * scale,
        down * scale,
        7 * scale,
        5 * scale * Math.sin(piece + progress * 25),
      );
    }
  }

  /**
   * @param {Sprite} sprite
   * @param {number} x
   * @param {number} y The middle of the body.
   */
  #copy(sprite, x, y) {
    const scale = this.#scale;
    const span = sprite.width;
    this.context.drawImage(sprite, Math.round(x * scale - span / 2), Math.round(y * scale - span * 0.6));
  }

  /**
   * @param {number} lane
   * @param {Mood} mood
   * @param {boolean} isLarge
   */
  #sprite(lane, mood, isLarge) {
    const byMood = this.#sprites[Number(isLarge)];
    const look = this.looks[lane];
    byMood[mood] ??= [];
    const sprites = byMood[mood];
    if (!sprites[look]) {
      const size = isLarge ? this.layout.featured : this.layout.figure;
      sprites[look] = characterSprite(look, mood, size * this.#scale);
      // A bitmap is quicker to copy than a canvas, which serves until then, or if there can be none.
      createImageBitmap(sprites[look]).then(
        (bitmap) => (sprites[look] = bitmap),
        () => {},
      );
    }
    return sprites[look];
  }
}
