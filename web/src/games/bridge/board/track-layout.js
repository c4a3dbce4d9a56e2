/** Where the track's steps, racers and name tags lie. Lengths are in CSS pixels. */

/**
 * @typedef {ReturnType<typeof layOutTrack>} Layout
 * @typedef {{ step: number, zoom: number }} Focus The step that the camera is on, and how close, from 0 to 1.
 * @typedef {{ lane: number, x: number, y: number, ems: number, reach: number }} Wearer `reach` is half their width.
 * @typedef {{ lane: number, font: number, width: number, height: number, reach: number }} Tag
 */

const REMS = { head: 1.5, foot: 2.1, lane: 0.9, smallest: 0.95, largest: 4.5, featured: 2.3 };
const MOST_LANES = 24;
const SMALLEST_FONT = 10;
const GOLDEN_RATIO = 0.618034;
const TAG_LINE = 1.2;
/** In ems, with room for a rank. */
const TAG_PADDING = 2;

/** @type {(least: number, value: number, most: number) => number} */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * A few racers have a lane each. More run as a crowd, in which only those in front are named.
 * @param {{ width: number, height: number, rem: number, count: number, length: number, isRelay: boolean }} space
 */
export function layOutTrack(space) {
  const { width, height, rem, count, length, isRelay } = space;
  const bottom = height - clamp(REMS.foot * rem, height / 10, 2.7 * rem);
  const room = bottom - REMS.head * rem;
  const widest = Math.max((width / (length + 3)) * 1.4, 1.9 * rem);
  const hasLanes = !isRelay && count <= MOST_LANES && room / (count + 0.5) >= REMS.lane * rem;
  const inCrowd = (room * 0.36) / count ** 0.42;
  const wanted = hasLanes ? (room / count) * Math.min(1.7, 0.7 + count / 18) : inCrowd;
  const fitting = Math.min(wanted, widest, REMS.largest * rem);
  const figure = Math.round(Math.max(REMS.smallest * rem, isRelay ? fitting * 0.7 : fitting));
  const walker = isRelay ? Math.min(room * 0.36, widest, REMS.largest * rem) : 0;
  const featured = Math.round(Math.max(figure * 1.15, Math.min(REMS.featured * rem, room / 4), walker));
  const top = REMS.head * rem + (hasLanes ? figure : featured) * 0.3;
  const laneHeight = (bottom - top) / count;
  const font = hasLanes
    ? Math.min(laneHeight / TAG_LINE - 0.5, clamp(0.9 * rem, figure * 0.42, 1.5 * rem))
    : clamp(0.8 * rem, width / 55, 1.1 * rem);
  return { ...space, top, bottom, figure, featured, laneHeight, hasLanes, font };
}

/**
 * The edges of the near bank, each step and the far bank, from left to right.
 * The camera widens the steps that it is on and narrows the rest, so nobody ever leaves the picture.
 * @param {Layout} layout
 * @param {Focus} focus
 */
export function columnEdges({ width, length, count, isRelay }, { step, zoom }) {
  const bank = Math.max(1, length * 0.13);
  const steps = Array.from(
    { length },
    (_, index) => 1 + zoom * (0.5 + length / 10) * Math.exp(-(((index - step) / 1.7) ** 2)),
  );
  const shares = [bank * (count > MOST_LANES || isRelay ? 1.4 : 1), ...steps, bank * (1.2 + zoom * 0.5)];
  const unit = width / shares.reduce((sum, share) => sum + share);
  const edges = [0];
  for (const share of shares) edges.push(edges[edges.length - 1] + share * unit);
  return edges;
}

/**
 * How far across a racer is. A crowd spreads over its step, and never on to the next or out of the picture.
 * @param {Layout} layout
 * @param {number[]} edges
 * @param {number} lane
 * @param {number} step -1 is the near bank, and a fraction lies between two steps.
 */
export function xOf({ hasLanes, isRelay, length, width, figure, featured }, edges, lane, step) {
  const offBridge = isRelay ? clamp(0, Math.max(-step, step - length + 1), 1) : 1;
  const spread = hasLanes ? 0 : (((lane * GOLDEN_RATIO) % 1) - 0.5) * 0.6 * offBridge;
  const column = clamp(0, step + 1, length + 1);
  const whole = Math.min(Math.floor(column), length);
  const from = edges[whole] + (edges[whole + 1] - edges[whole]) * (0.5 + spread);
  const to = edges[whole + 1] + (edges[whole + 2] - edges[whole + 1]) * (0.5 + spread);
  const margin = (isRelay ? featured : figure) / 2;
  return clamp(margin, from + (to - from) * (column - whole), width - margin);
}

/**
 * How far down a racer is. In a race each has their own bridge, so the side that they chose plays no part.
 * @param {Layout} layout
 * @param {number} lane
 * @param {{ x: number, y: number }} spot
 */
export function yOf({ top, bottom, laneHeight, isRelay, length }, lane, spot) {
  const inLane = top + (lane + 0.5) * laneHeight;
  if (!isRelay) return inLane;
  const onGlass = clamp(0, Math.min(spot.x + 1, length - spot.x), 1);
  return inLane + (top + (bottom - top) * (0.25 + spot.y / 2) - inLane) * onGlass;
}

/**
 * Where a tag lies while its racer is at a point. It trails them where there is room, and leads them otherwise.
 * @param {Pick<Tag, "width" | "height" | "reach">} tag
 * @param {{ x: number, y: number }} wearer
 */
export function tagSpot({ width, height, reach }, { x, y }) {
  const isAhead = x - reach - width < 0;
  return { isAhead, left: isAhead ? x + reach : x - reach - width, top: y - height / 2 };
}

/**
 * Gives tags to `wearers`, the most notable first, and leaves out each that would cover an earlier one.
 * A long name shrinks and then wraps.
 * @param {Layout} layout
 * @param {Wearer[]} wearers
 */
export function placeTags(layout, wearers) {
  /** @type {(Tag & { left: number, top: number })[]} */
  const placed = [];
  for (const { lane, x, y, ems, reach } of wearers) {
    const widest = layout.width / 2 - reach;
    const font = clamp(SMALLEST_FONT, widest / (ems + TAG_PADDING), layout.font);
    const width = Math.min(widest, (ems + TAG_PADDING) * font);
    const height = Math.ceil(ems / (width / font - TAG_PADDING) - 0.001) * font * TAG_LINE;
    const { left, top } = tagSpot({ width, height, reach }, { x, y });
    const covers = placed.some(
      (other) =>
        left < other.left + other.width &&
        other.left < left + width &&
        top < other.top + other.height &&
        other.top < top + height,
    );
    if (!covers) placed.push({ lane, font, width, height, reach, left, top });
  }
  return placed;
}
