/** What the labels say. A result enters the page when its path arrives, and not before. */

import { h, setText } from "../../../ui/dom.js";
import { paintLane } from "../../../ui/players.js";
import { whenChanged } from "../../../ui/scope.js";
import { boxOf } from "./layout.js";

/** @import { Band, Layout } from "./layout.js" */

/**
 * @typedef {Record<"names" | "results", import("./layout.js").Labels>} Extents
 * @typedef {{ name: string, character: number, tag: string }} Person Only the viewer has a `tag`.
 *
 * @typedef {object} Card
 * @property {"covered" | "final" | "sought" | "landed" | "prize"} state
 *   A `final` one is among the last to be covered, and a `sought` one shows its result but not its owner.
 * @property {string} [result]
 * @property {Person} [owner]
 *
 * @typedef {object} Facts
 * @property {(lane: number) => Person & { state: "covered" | "running" | "landed" | "prize" }} lane
 * @property {(column: number) => Card} card
 */

// In pixels. A deciding card that grew more as it turned would hide its neighbours, or be cut at the side.
const MAX_SWELL = 14;

/**
 * Labels are shortcuts for the pointer. The keyboard has the round's own controls, not two stops a lane.
 * @param {Facts} facts
 * @param {{ lane: (lane: number) => void, column: (column: number) => void }} pick
 */
export function ladderBands(facts, pick) {
  const names = labelBand("names", (lane) => {
    const node = paintLane(h("div", { onclick: () => pick.lane(lane) }), facts.lane(lane).character);
    const show = whenChanged((/** @type {string[]} */ [name, state, tag]) => {
      setText(node, name);
      Object.assign(node.dataset, { state, tag });
    });
    const update = () => {
      const { name, state, tag } = facts.lane(lane);
      show([name, state, tag]);
    };
    return { node, update };
  });

  /** @type {(kind: string, words: (card: Card) => string) => typeof names} */
  const footBand = (kind, words) =>
    labelBand(kind, (column) => {
      const node = h("div", { onclick: () => pick.column(column) });
      const update = () => {
        const card = facts.card(column);
        const state = card.state === "final" ? "covered" : card.state;
        setText(node, words(card));
        node.classList.toggle("final", card.state === "final");
        node.classList.toggle("own", Boolean(card.owner?.tag));
        if (node.dataset.state === state) return;
        node.classList.toggle("flips", node.dataset.state === "covered");
        node.dataset.state = state;
        if (card.owner) paintLane(node, card.owner.character);
      };
      return { node, update };
    });
  const results = footBand("cards", ({ result }) => result ?? "?");
  const owners = footBand("owners", ({ owner }) => owner?.name ?? "");

  return {
    head: names.node,
    foot: h("div", { class: "ladder-foot" }, results.node, owners.node),
    /** @type {(layout: Layout, extents: Extents) => void} */
    size(layout, extents) {
      names.size(layout, layout.names, extents.names.breaksWords);
      results.size(layout, layout.results, extents.results.breaksWords);
      owners.size(layout, layout.owners, extents.names.breaksWords);
    },
    /** @type {typeof names.show} */
    show(first, end, isStale) {
      for (const band of [names, results, owners]) band.show(first, end, isStale);
    },
  };
}

/**
 * A row of labels, of which only those in view are in the page.
 * @param {string} kind
 * @param {(column: number) => { node: HTMLElement, update: () => void }} build
 */
function labelBand(kind, build) {
  const node = h("div", { class: `ladder-band ladder-${kind}` });
  /** @type {Map<number, ReturnType<typeof build>>} */
  const labels = new Map();
  /** @type {(label: HTMLElement, column: number) => void} */
  let place = () => {};
  return {
    node,
    /** @type {(layout: Layout, band: Band, breaksWords: boolean) => void} */
    size(layout, band, breaksWords) {
      const { turned, tiers, font, depth } = band;
      setPixels(node, { size: font, depth });
      node.style.setProperty("--swell", String(1 + Math.min(0.35, MAX_SWELL / band.width)));
      place = (label, column) => {
        setPixels(label, boxOf(layout, band, column));
        label.style.setProperty("--tier", String(column % tiers));
      };
      for (const [column, label] of labels) place(label.node, column);
      node.classList.toggle("tiered", tiers > 1);
      node.classList.toggle("turned", turned);
      node.classList.toggle("breaking", breaksWords);
      node.hidden = depth === 0;
    },
    /** @type {(first: number, end: number, isStale: boolean) => void} */
    show(first, end, isStale) {
      for (const [column, label] of labels) {
        if (column < first || column >= end) {
          label.node.remove();
          labels.delete(column);
        } else if (isStale) label.update();
      }
      for (let column = end - 1; column >= first; column--) {
        if (labels.has(column)) continue;
        const label = build(column);
        place(label.node, column);
        label.update();
        node.insertBefore(label.node, labels.get(column + 1)?.node ?? null);
        labels.set(column, label);
      }
    },
  };
}

/**
 * Sets CSS variables.
 * @param {HTMLElement} node
 * @param {Record<string, number>} lengths
 */
export function setPixels(node, lengths) {
  for (const [name, value] of Object.entries(lengths)) node.style.setProperty(`--${name}`, `${value}px`);
}
