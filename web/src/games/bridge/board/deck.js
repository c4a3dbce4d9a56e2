/** One bridge at one size: where its parts lie, and how the parts that stand still are drawn. */

/** @import { Glass, Mood, Spot } from "./motion.js" */

import { COLORS } from "../../../generated/palette.js";
import { characterSprite } from "../../../ui/character.js";
import { spotOf } from "./motion.js";
import { holeSprite, lampSprite, paneSprite } from "./sprites.js";
import { pixelScale } from "./surface.js";

/** The two banks together are this many steps wide. */
export const BANKS = 2.8;

/** The two rows of glass, a panel's depth and a figure, as shares of the height. */
const SHARES = { upper: 0.46, lower: 0.71, depth: 0.17, figure: 0.3 };

/** All lengths are in device pixels, from the deck's upper left corner. */
export class Deck {
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();

  /**
   * @param {{ length: number, pitch: number, height: number, margin?: number }} size
   */
  constructor({ length, pitch, height, margin = 0 }) {
    this.margin = margin;
    this.length = length;
    this.pitch = pitch;
    this.height = height;
    this.width = margin + pitch * (length + BANKS);
    this.figure = Math.round(height * SHARES.figure);
    /** Too small for shards, flashes or bending to be seen. */
    this.isSmall = this.figure < 24 * pixelScale();
    this.panelWidth = Math.max(2, Math.round(pitch - Math.max(2, pitch * 0.13)));
    this.panelDepth = Math.round(height * SHARES.depth);
    this.line = Math.max(1, Math.round(this.panelDepth / 18));
  }

  /** @param {number} step */
  x(step) {
    return this.margin + (step + 0.5 + BANKS / 2) * this.pitch;
  }

  /** @param {number} row */
  y(row) {
    return this.height * (SHARES.upper + (SHARES.lower - SHARES.upper) * row);
  }

  /**
   * @param {Spot} spot
   * @returns {[left: number, top: number, width: number, height: number]}
   */
  box({ x, y }) {
    const { panelWidth, panelDepth } = this;
    return [
      Math.round(this.x(x) - panelWidth / 2),
      Math.round(this.y(y) - panelDepth / 2),
      panelWidth,
      panelDepth,
    ];
  }

  /**
   * @param {number} character
   * @param {Mood} mood
   */
  sprite(character, mood) {
    return this.#cached(character + mood, () => characterSprite(character, mood, this.figure));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Spot} spot
   * @param {"plain" | "lit" | "hole"} kind
   */
  drawPanel(context, spot, kind) {
    const [left, top, width, depth] = this.box(spot);
    const sprite = this.#cached(kind, () =>
      kind === "hole" ? holeSprite(width, depth, this.line) : paneSprite(kind, width, depth, this.line),
    );
    context.drawImage(sprite, left, top);
  }

  /**
   * The panels of steps `first` to `last`.
   * @param {CanvasRenderingContext2D} context
   * @param {Glass} glass
   * @param {number} first
   * @param {number} last
   */
  drawGlass(context, { lit, broken }, first, last) {
    for (let step = Math.max(0, first); step <= Math.min(last, this.length - 1); step += 1) {
      for (const direction of /** @type {const} */ (["U", "D"])) {
        const isHole = broken.some((panel) => panel.step === step && panel.direction === direction);
        this.drawPanel(
          context,
          spotOf({ step, direction }),
          isHole ? "hole" : lit[step] === direction ? "lit" : "plain",
        );
      }
    }
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {number} reach How far each bank runs on beyond the deck, and down into the drop.
   */
  drawBanks(context, reach) {
    const top = Math.round(this.y(0) - this.panelDepth * 0.6);
    const depth = Math.round(this.y(1) + this.panelDepth * 0.6) - top;
    const [near, far] = [Math.round(this.x(-0.55)), Math.round(this.x(this.length - 0.45))];
    const width = near + reach;
    const cliff = context.createLinearGradient(0, top + depth, 0, this.height);
    cliff.addColorStop(0, "#2c2a4a");
    cliff.addColorStop(1, "#2c2a4a00");
    for (const left of [-reach, far]) {
      context.fillStyle = cliff;
      context.fillRect(left, top + depth, width, this.height - top - depth);
      context.fillStyle = "#4d4a72";
      context.fillRect(left, top, width, depth);
    }
    const square = depth / (depth > 40 ? 8 : 4);
    for (let row = 0; row * square < depth - 1; row += 1) {
      for (const column of [0, 1]) {
        context.fillStyle = (row + column) % 2 ? "#14162b" : COLORS.chalk;
        context.fillRect(far + column * square, top + row * square, square, square);
      }
    }
  }

  /**
   * A numbered lantern that hangs over a step.
   * @param {CanvasRenderingContext2D} context
   * @param {number} step
   * @param {boolean} isLit
   * @param {number} y
   */
  drawLamp(context, step, isLit, y) {
    const sprite = this.#cached(`lamp ${step} ${isLit}`, () =>
      lampSprite(step + 1, isLit, this.height * 0.058),
    );
    context.drawImage(sprite, Math.round(this.x(step) - sprite.width / 2), Math.round(y - sprite.height / 2));
  }

  /**
   * @param {string} key
   * @param {() => HTMLCanvasElement} draw
   */
  #cached(key, draw) {
    const sprite = this.#sprites.get(key) ?? draw();
    this.#sprites.set(key, sprite);
    return sprite;
  }
}
