/** Paints characters from cached sprites. */

import { COLORS } from "../../../generated/palette.js";
import { characterSprite, LOOKS, SPRITE_SPAN } from "../../../ui/character.js";

/** @import { Scene } from "./painter.js" */
/** @import { Pose } from "./poses.js" */

// A crowd changes its mood all at once, and drawing every new sprite in one frame would drop it.
const NEW_SPRITES_A_FRAME = 2;
// Among more than this, a tilt is hardly seen, and an upright sprite is a plain copy of pixels.
const MAX_TILTED = 16;
// The radius of the disc behind the viewer's own character, in figures.
const HALO = 0.68;
// In pixels: the tag over the viewer's own character.
const TAG_HEIGHT = 24;

/**
 * The levels of the window between which the characters lie, with their tags and the steps that they are on.
 * @param {Scene} scene
 * @param {Pose[]} poses
 */
export function reachOf({ layout: { figure, rowHeight, window }, top }, poses) {
  let [from, to] = [window.height, 0];
  for (const { y, scale = 1 } of poses) {
    const reach = figure * (Math.max(1, scale) + 0.5) + Math.max(rowHeight, TAG_HEIGHT);
    const [above, below] = [Math.max(0, y - top - reach), Math.min(window.height, y - top + reach)];
    if (above < below) [from, to] = [Math.min(from, above), Math.max(to, below)];
  }
  return from < to ? [from, to] : [0, 0];
}

export class Runners {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  /** @type {Map<number, HTMLCanvasElement>} What each character last looked like. */
  #latest = new Map();
  #height = 0;
  #allowance = 0;
  /** Whether the last frame made do with an earlier sprite, and so needs another after it. */
  isBehind = false;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Scene} scene
   * @param {Pose[]} poses
   * @param {{ lane: number, tag: string }} own
   */
  paint(context, { layout, colors, left, top }, poses, own) {
    const { figure, window } = layout;
    const density = context.canvas.width / window.width;
    if (figure * density !== this.#height) this.#sprites.clear();
    [this.#height, this.#allowance, this.isBehind] = [figure * density, NEW_SPRITES_A_FRAME, false];
    /** @type {(at: number, size: number) => boolean} */
    const isNear = (at, size) => at > -figure && at < size + figure;
    const seen = poses.filter(({ x, y }) => isNear(x - left, window.width) && isNear(y - top, window.height));
    const mine = seen.find(({ lane }) => lane >= 0 && lane === own.lane);
    context.resetTransform();
    context.globalAlpha = 1;
    for (const pose of seen) {
      const { tilt = 0, scale = 1, facesLeft } = pose;
      if (scale <= 0) continue;
      const [x, y] = [(pose.x - left) * density, (pose.y - top) * density];
      if (pose === mine) {
        context.fillStyle = colors.highlight;
        context.beginPath();
        context.arc(x, y, this.#height * scale * HALO, 0, 2 * Math.PI);
        context.fill();
      }
      const sprite = this.#sprite(pose);
      const span = Math.ceil(this.#height * SPRITE_SPAN);
      const [half, above] = [span / 2, span - this.#height * 0.55];
      if (scale === 1 && (seen.length > MAX_TILTED || !(tilt || facesLeft))) {
        context.drawImage(
          sprite,
          Math.round(x - half + tilt * half * 0.5),
          Math.round(y - above),
          span,
          span,
        );
        continue;
      }
      context.translate(x, y);
      context.rotate(tilt);
      context.scale(facesLeft ? -scale : scale, scale);
      context.drawImage(sprite, -half, -above, span, span);
      context.resetTransform();
    }
    // At the top, the name above carries the tag.
    if (!mine || mine.y < layout.stands.top + figure * 1.2) return;
    const level = mine.y - top - figure * (mine.scale ?? 1) * HALO - 9;
    context.setTransform(density, 0, 0, density, (mine.x - left) * density, level * density);
    paintTag(context, own.tag);
  }

  /** @param {Pose} pose */
  #sprite({ character, mood, stance = mood, scale = 1 }) {
    const [look, detail] = [character % LOOKS, scale > 1.25 ? 2 : 1];
    const key = `${look} ${mood} ${stance} ${detail}`;
    let sprite = this.#sprites.get(key);
    if (!sprite) {
      const earlier = this.#latest.get(look);
      if (earlier && this.#allowance-- <= 0) {
        this.isBehind = true;
        return earlier;
      }
      sprite = characterSprite(look, mood, this.#height * detail, stance);
      this.#sprites.set(key, sprite);
    }
    this.#latest.set(look, sprite);
    return sprite;
  }
}

/**
 * A word on a pill, around the origin.
 * @param {CanvasRenderingContext2D} context
 * @param {string} tag
 */
function paintTag(context, tag) {
  context.font = "800 12px system-ui, sans-serif";
  const half = context.measureText(tag).width / 2;
  const pill = new Path2D(`M${-half} 0H${half}`);
  Object.assign(context, { lineCap: "round", lineWidth: 19, strokeStyle: COLORS.ink, fillStyle: COLORS.ink });
  context.stroke(pill);
  Object.assign(context, { lineWidth: 15, strokeStyle: COLORS.gold });
  context.stroke(pill);
  context.fillText(tag, -half, 4);
}
