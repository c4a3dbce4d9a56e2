/** Paints a whole draw on one canvas, labels and all, for a clip. It is always ink on paper. */

import { COLORS } from "../../../generated/palette.js";
import { laneColor } from "../../../ui/players.js";
import { aimOf, towards } from "../board/camera.js";
import { cardsOf, castOf, ladderOf, laneStateOf } from "../board/cast.js";
import { extentOf, rulerFor } from "../board/extent.js";
import { nextFocus } from "../board/focus.js";
import { Layers } from "../board/layers.js";
import { beyond, boxOf, clamp, inView, layOut } from "../board/layout.js";
import { posesOf, REACTION_MS } from "../board/poses.js";
import { SIDES, tear } from "../board/tear.js";
import { Timeline } from "../board/timeline.js";
import { paintLabel } from "./label.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { Look } from "./label.js" */
/** @import { Band } from "../board/layout.js" */

const FONT = "system-ui, sans-serif";
const MARGIN = 16;
const COVERED = { fill: COLORS.sunk, edge: COLORS.muted, ink: COLORS.muted };
const MARKED = { fill: COLORS.gold, edge: COLORS.ink, ink: COLORS.ink };

/**
 * Call `paint` with rising times, from 0 to `duration` in ms. The canvas must have its size already.
 * @param {HTMLCanvasElement} canvas
 * @param {{ round: LadderRound, names: readonly string[], top?: number, bottom?: number }} subject
 *   An ended round, its names as shown, and the pixels to leave bare above and below the ladder.
 */
export function ladderFilm(canvas, { round, names, top = 0, bottom = 0 }) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [ladder, timeline, layers] = [ladderOf(round), new Timeline({ at: 0, own: -1 }), new Layers()];
  timeline.follow(round);
  const cast = castOf(round, -1, timeline.found);
  const measure = rulerFor(FONT);
  const layout = layOut(
    ladder,
    { names: extentOf(names, measure), results: extentOf(round.results, measure) },
    {
      width: canvas.width - 2 * MARGIN,
      height: canvas.height - top - bottom - 2 * MARGIN,
      rem: Math.min(canvas.width, canvas.height) / 40,
      zoom: 1,
    },
  );
  const { window, field, foot } = layout;
  layers.resize(layout, 1);
  /** @param {number} character */
  const lane = (character) => laneColor(character, false);
  const colors = { line: COLORS.ink, ground: COLORS.card, highlight: COLORS.gold, lane };
  const scene = { ladder, layout, colors, left: 0, top: 0 };
  const tears = SIDES.map((side) => ({ side, strip: tear(side, 1, scene) }));
  let [focus, before] = [-1, timeline.at(0)];

  /** @type {(owner: number, isSolid: boolean) => Look} */
  function lookOf(owner, isSolid) {
    const edge = lane(cast.characters[owner]);
    return isSolid ? { fill: edge, edge, ink: COLORS.card } : { fill: COLORS.card, edge, ink: edge };
  }

  /** @type {(band: Band, level: number, column: number, text: string, look: Look) => void} */
  function label(band, level, column, text, look) {
    if (!band.depth) return;
    const box = boxOf(layout, band, column);
    const placed = { ...box, left: box.left + MARGIN - scene.left, top: box.top + level };
    paintLabel(context, text, placed, { ...look, ...band, family: FONT });
  }

  /** @param {number} ms */
  function paint(ms) {
    // A chat shows a clip's first frame, so the ladder is whole from the start.
    const moment = { ...timeline.at(ms), sketched: 1 };
    const poses = posesOf(scene, cast, moment, ms);
    const cards = cardsOf(cast, moment);
    [focus, before] = [nextFocus(cast, focus, before, moment), moment];
    const [x, y] = aimOf(layout, poses, moment, focus) ?? [NaN, NaN];
    scene.left = Math.round(clamp(towards(scene.left, x, window.width, 0.1), 0, field.width - window.width));
    scene.top = Math.round(
      clamp(towards(scene.top, y, window.height, 0.3), 0, field.height + foot - window.height),
    );
    layers.paint(scene, { cast, moment, poses, focus: -1, tag: "" });

    const fieldTop = top + MARGIN + layout.names.depth;
    const cardsTop = fieldTop + field.height - scene.top;
    context.fillStyle = COLORS.card;
    context.fillRect(0, 0, canvas.width, canvas.height);
    const { width, height } = window;
    const { still, lead } = layers;
    context.drawImage(still, lead.x, lead.y, width, height, MARGIN, fieldTop, width, height);
    context.save();
    context.clip(new Path2D(`M${MARGIN} 0h${width}V${fieldTop + height}H${MARGIN}z`));
    context.drawImage(layers.moving, MARGIN, fieldTop + layers.strip.top);
    const counts = beyond(ladder, layout, scene);
    for (const { side, strip } of tears.filter(({ side }) => counts[side])) {
      const x = side === "right" ? width - strip.width : 0;
      context.drawImage(strip, MARGIN + x, fieldTop + (side === "bottom" ? height - strip.height : 0));
    }
    const { firstColumn, endColumn } = inView(ladder, layout, scene);
    for (let column = firstColumn; column < endColumn; column++) {
      const isSolid = ["running", "prize"].includes(laneStateOf(cast, moment, column));
      label(layout.names, top + MARGIN, column, names[column], lookOf(column, isSolid));
      const { state, result = "?", lane: owner } = cards.get(column) ?? {};
      const look = owner !== undefined ? lookOf(owner, state === "prize") : state ? MARKED : COVERED;
      label(layout.results, cardsTop, column, result, look);
      if (owner === undefined) continue;
      const bare = { ...lookOf(owner, false), edge: COLORS.card };
      label(layout.owners, cardsTop + layout.results.depth + 2, column, names[owner], bare);
    }
    context.restore();
  }

  return { duration: timeline.end + REACTION_MS, paint };
}
