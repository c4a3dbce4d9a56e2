/** A survival's picture: the crowd, with names and lives where they fit, on the glass. */

/** @import { Mood } from "../../../ui/character.js" */
/** @import { Scope } from "../../../ui/scope.js" */
/** @import { Figure } from "./layout.js" */
/** @import { Scene } from "./scene.js" */

import { COLORS } from "../../../generated/palette.js";
import { characterSprite, LOOKS, SPRITE_SPAN } from "../../../ui/character.js";
import { h, reducedMotion } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { characterOf } from "../../../ui/players.js";
import { token } from "../../../ui/theme.js";
import { animate, pixelScale, wipe } from "../board/surface.js";
import { glassPainter } from "./glass.js";
import { boxesOf, figuresOf } from "./layout.js";
import { hearts } from "./words.js";

/** In CSS pixels: the smallest lettering, and the smallest figure that carries any. */
const [SMALLEST_TEXT, LABELLED] = [10, 22];
/** A smaller figure's hearts would run into the name of the one above. */
const WITH_HEARTS = 31;
const NIGHT = "#101527";

/**
 * @param {Scope} scope
 * @param {() => Scene} scene
 * @param {() => string[]} names
 * @param {number} own The viewer's lane, or -1.
 * @param {() => number} backed The lane that the viewer backs, or -1.
 */
export function survivalStage(scope, scene, names, own, backed) {
  const canvas = h("canvas", { "aria-hidden": "true" });
  const node = h("div", { class: "survival-stage" }, canvas);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const font = token("--font");
  /** @type {Map<string, HTMLCanvasElement>} */
  const sprites = new Map();
  let boxes = boxesOf(1, 1, 1);
  /** @type {ReturnType<typeof glassPainter> | undefined} */
  let paintGlass;

  function resized() {
    canvas.width = node.clientWidth * pixelScale();
    canvas.height = node.clientHeight * pixelScale();
    boxes = boxesOf(canvas.width, canvas.height, LABELLED * pixelScale());
    paintGlass = glassPainter(context, boxes, font);
  }

  /** Figures change size as they move, so each is drawn at a few sizes and scaled down. */
  function spriteOf(/** @type {string} */ player, /** @type {Mood} */ mood, /** @type {number} */ size) {
    const [look, height] = [characterOf(player) % LOOKS, 2 ** Math.ceil(Math.log2(Math.max(32, size)))];
    const key = `${look} ${mood} ${height}`;
    const sprite = sprites.get(key) ?? characterSprite(look, mood, height);
    sprites.set(key, sprite);
    return sprite;
  }

  /** @type {(figure: Figure, player: string) => void} */
  function drawFigure({ x, y, size, mood, alpha, tilt }, player) {
    const [span, cos, sin] = [size * SPRITE_SPAN, Math.cos(tilt), Math.sin(tilt)];
    context.globalAlpha = alpha;
    context.setTransform(cos, sin, -sin, cos, x, y);
    context.drawImage(spriteOf(player, mood, size), -span / 2, size / 2 - span, span, span);
    context.resetTransform();
  }

  /** Draws nothing that would be too small to read. @type {(text: string, at: Figure, color: string) => void} */
  function label(text, { x, y, size, room }, color) {
    const smallest = SMALLEST_TEXT * pixelScale();
    if (!text || size < boxes.labelled) return;
    const wanted = Math.max(smallest, size * 0.26);
    context.font = `800 ${wanted}px ${font}`;
    const fitted = Math.min(wanted, (wanted * room * 0.96) / context.measureText(text).width);
    if (fitted < smallest * 0.9) return;
    Object.assign(context, { font: `800 ${fitted}px ${font}`, lineWidth: fitted / 4, fillStyle: color });
    const half = context.measureText(text).width / 2;
    const middle = Math.max(half, Math.min(x, canvas.width - half));
    context.strokeText(text, middle, y);
    context.fillText(text, middle, y);
  }

  /** @param {Figure} figure */
  function drawTick({ x, y, size }) {
    const radius = size * 0.17;
    const [left, top] = [x + size * 0.42, y - size * 0.3];
    Object.assign(context, { fillStyle: "#5cf2c4", lineWidth: radius * 0.35 });
    context.beginPath();
    context.arc(left, top, radius, 0, 2 * Math.PI);
    context.fill();
    const arm = radius * 0.4;
    if (radius > 3)
      context.stroke(new Path2D(`M${left - arm * 1.3} ${top}l${arm} ${arm}l${arm * 1.6} ${-arm * 2}`));
  }

  /** Draws a figure that stands out of any crowd. @type {(figure: Figure, player: string) => Figure} */
  function drawMarked(figure, player) {
    const large = { ...figure, size: Math.max(figure.size, LABELLED * pixelScale()) };
    Object.assign(context, { globalAlpha: figure.alpha, fillStyle: COLORS.gold });
    context.beginPath();
    context.arc(large.x, large.y, large.size * 0.58, 0, 2 * Math.PI);
    context.fill();
    drawFigure(large, player);
    return large;
  }

  function draw() {
    const [now, isStill] = [scene(), reducedMotion()];
    const { players, racers, survival, lives } = now.round;
    const chosen = new Set(now.phase === "split" ? [] : survival.chosen);
    wipe(context);
    paintGlass?.(now, isStill);
    Object.assign(context, {
      textAlign: "center",
      textBaseline: "middle",
      lineJoin: "round",
      strokeStyle: NIGHT,
    });
    const figures = figuresOf(now, boxes, isStill).filter(({ alpha }) => alpha > 0);
    const marked = [own, backed()];
    figures.sort((one, other) => Number(marked.includes(one.lane)) - Number(marked.includes(other.lane)));
    for (const each of figures) {
      const { lane } = each;
      const isMarked = marked.includes(lane);
      if (!isMarked) drawFigure(each, players[lane]);
      const figure = isMarked ? drawMarked(each, players[lane]) : each;
      const { y, size } = figure;
      if (chosen.has(players[lane])) drawTick(figure);
      if (size >= WITH_HEARTS * pixelScale())
        label(hearts(racers[lane], lives, ""), { ...figure, y: y - size * 0.72 }, "#ff8f8f");
      const below = { ...figure, y: y + size * 0.68 };
      const name = lane === own ? t("survival.you") : names()[lane];
      if (isMarked) label(name, { ...below, room: canvas.width / 2 }, COLORS.gold);
      else label(name, below, COLORS.chalk);
    }
    context.globalAlpha = 1;
    return !isStill && (now.phase === "split" || now.phase === "broken");
  }

  return { node, redraw: animate(scope, node, { resized, draw }) };
}
