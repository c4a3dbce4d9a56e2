/** A lane a racer. Names are text in the page; one canvas behind them redraws the lanes in view that move. */

/** @import { Motion } from "./motion.js" */

import { h, setText } from "../../lib/dom.js";
import { laneColor } from "../../lib/players.js";
import { drawRacer } from "./actors.js";
import { BANKS, Deck, VIEWS } from "./deck.js";
import { layOutLanes } from "./lane-layout.js";
import { isMoving, spotOf } from "./motion.js";
import { animate, pixelScale, sizeCanvas } from "./surface.js";

/**
 * @typedef {object} Field
 * @property {Motion[]} motions
 * @property {number[]} lanes Which lanes are shown, in order.
 * @property {string[]} labels One for each of `lanes`.
 * @property {number} nameEms The width that labels need.
 * @property {number} followed
 * @property {boolean} zoomed
 */

const GROUND = "#0c1226";
const SPARE_ROWS = 2;

/**
 * @param {number} length
 * @param {(lane: number) => void} [onpick]
 */
export function laneBoard(length, onpick) {
  const canvas = h("canvas", { "aria-hidden": "true" });
  const list = h("ol");
  const node = h("div", { class: "bridge-lanes" }, h("div", {}, canvas, list));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  /** @type {Field} */
  let field = { motions: [], lanes: [], labels: [], nameEms: 1, followed: -1, zoomed: false };
  /** @type {ReturnType<typeof measure> | undefined} */
  let plan;
  /** @type {(Motion | undefined)[]} For each place on the canvas, the motion that was drawn at rest there. */
  let resting = [];
  let firstRow = 0;

  function measure() {
    const layout = layOutLanes({
      count: field.lanes.length,
      length,
      nameEms: field.nameEms,
      width: node.clientWidth,
      height: node.clientHeight,
      rem: Number.parseFloat(getComputedStyle(node).fontSize),
      zoomed: field.zoomed,
    });
    const scale = pixelScale();
    const width = (layout.laneWidth - layout.trackLeft - 4) * scale;
    const height = (layout.laneHeight - layout.trackTop) * scale;
    const view = height < 40 * scale ? VIEWS.slim : VIEWS.lane;
    const deck = new Deck({ length, pitch: width / (length + BANKS), height, view });
    const rows = Math.ceil(field.lanes.length / layout.columns);
    const rowsDrawn = Math.min(rows, Math.ceil(node.clientHeight / layout.laneHeight) + 2 * SPARE_ROWS);
    return { ...layout, scale, deck, rows, rowsDrawn, bare: bareBridge(deck, width) };
  }

  function resized() {
    plan = measure();
    const { columns, laneWidth, laneHeight, font, trackTop, rowsDrawn } = plan;
    sizeCanvas(canvas, columns * laneWidth, rowsDrawn * laneHeight);
    pen.fillStyle = GROUND;
    pen.fillRect(0, 0, canvas.width, canvas.height);
    list.style.grid = `auto-flow ${laneHeight}px / repeat(${columns}, ${laneWidth}px)`;
    list.style.font = `700 ${font}px / ${trackTop || laneHeight}px var(--font)`;
    scrolled();
  }

  function scrolled() {
    if (!plan) return;
    const wanted = Math.floor(node.scrollTop / plan.laneHeight) - SPARE_ROWS;
    firstRow = Math.max(0, Math.min(wanted, plan.rows - plan.rowsDrawn));
    canvas.style.top = `${firstRow * plan.laneHeight}px`;
    resting = [];
    redraw();
  }

  /** @param {number} now */
  function draw(now) {
    if (!plan) return false;
    const { columns, rowsDrawn, laneWidth, laneHeight, trackLeft, trackTop, scale, deck, bare } = plan;
    let moving = false;
    for (let place = 0; place < rowsDrawn * columns; place += 1) {
      const lane = field.lanes[firstRow * columns + place];
      const motion = field.motions[lane];
      if (motion && resting[place] === motion) continue;
      pen.save();
      pen.translate(
        ((place % columns) * laneWidth + trackLeft) * scale,
        (Math.floor(place / columns) * laneHeight + trackTop) * scale,
      );
      pen.beginPath();
      pen.rect(0, 0, bare.width, bare.height);
      pen.clip();
      if (motion) drawLane(pen, deck, bare, motion, laneColor(lane, true), now);
      else pen.fillRect(0, 0, bare.width, bare.height);
      pen.restore();
      resting[place] = motion && isMoving(motion, now) ? undefined : motion;
      moving ||= resting[place] !== motion;
    }
    return moving;
  }

  function writeLabels() {
    while (list.children.length > field.lanes.length) list.lastChild?.remove();
    field.lanes.forEach((lane, index) => {
      const pick = onpick && (() => onpick(field.lanes[index]));
      const label = list.children[index] ?? list.appendChild(h("li", { onclick: pick }));
      setText(label, field.labels[index]);
      /** @type {HTMLElement} */ (label).style.color = laneColor(lane, true);
    });
  }

  const { redraw, dispose } = animate(node, { resized, draw });
  node.addEventListener("scroll", scrolled, { passive: true });
  return {
    node,
    dispose,
    /** @param {Field} next */
    show(next) {
      const before = field;
      field = next;
      const relabelled = next.labels !== before.labels;
      if (relabelled) writeLabels();
      if (plan && (next.nameEms !== before.nameEms || next.zoomed !== before.zoomed)) {
        resized();
        draw(performance.now());
      }
      if (relabelled || next.followed !== before.followed) {
        list.querySelector(".followed")?.classList.remove("followed");
        list.children[next.lanes.indexOf(next.followed)]?.classList.add("followed");
      }
      redraw();
    },
    /** @param {number} lane */
    scrollTo(lane) {
      if (!plan) return;
      const top = Math.floor(field.lanes.indexOf(lane) / plan.columns) * plan.laneHeight;
      const inView = top >= node.scrollTop && top + plan.laneHeight <= node.scrollTop + node.clientHeight;
      if (!inView) node.scrollTop = top - node.clientHeight / 2;
    },
  };
}

/**
 * An untouched bridge, which every lane starts from.
 * @param {Deck} deck
 * @param {number} width
 */
function bareBridge(deck, width) {
  const canvas = h("canvas", { width, height: deck.height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  pen.fillStyle = GROUND;
  pen.fillRect(0, 0, width, deck.height);
  deck.drawBanks(pen, 0);
  deck.drawGlass(pen, { lit: "", broken: [] });
  return canvas;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Deck} deck
 * @param {HTMLCanvasElement} bare
 * @param {Motion} motion
 * @param {string} color
 * @param {number} now
 */
function drawLane(pen, deck, bare, motion, color, now) {
  const { lit, broken } = now < motion.judgedAt ? motion.glassBefore : motion.glass;
  pen.drawImage(bare, 0, 0);
  for (let step = 0; step < lit.length; step += 1)
    deck.drawPanel(pen, { x: step, y: lit[step] === "U" ? 0 : 1 }, "lit");
  for (const panel of broken) deck.drawPanel(pen, spotOf(panel), "hole");
  if (motion.racer.best > 0) {
    pen.fillStyle = "#ffdf6b";
    const thickness = Math.max(1, Math.round(deck.height / 30));
    pen.fillRect(
      Math.round(deck.x(-0.5)),
      deck.height - 2 * thickness,
      Math.round(deck.pitch * motion.racer.best),
      thickness,
    );
  }
  drawRacer(pen, deck, motion, color, now);
}
