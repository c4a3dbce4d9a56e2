/** What the labels say. A result enters the page when its path arrives, and not before. */

import { h, setText } from "../../lib/dom.js";
import { paintLane } from "../../lib/players.js";
import { labelBand } from "./labels.js";

/** @import { Layout } from "./layout.js" */
/** @typedef {Record<"names" | "results", ReturnType<typeof import("./extent.js").extentOf>>} Extents */

/**
 * @typedef {object} Facts
 * @property {(lane: number) => { name: string, state: "covered" | "running" | "landed", tag: string }} lane
 * @property {(column: number) => { lane: number, result: string, isPrize: boolean } | undefined} landing
 */

/**
 * Labels are shortcuts for the pointer. The keyboard has the round's own controls, not two stops a lane.
 * @param {Facts} facts
 * @param {{ lane: (lane: number) => void, column: (column: number) => void }} pick
 */
export function ladderBands(facts, pick) {
  const names = labelBand("names", (lane) => {
    const node = paintLane(h("div", { onclick: () => pick.lane(lane) }), lane);
    const update = () => {
      const { name, state, tag } = facts.lane(lane);
      setText(node, name);
      Object.assign(node.dataset, { state, tag });
    };
    return { node, update };
  });

  /** @type {(kind: string, words: (landing: ReturnType<Facts["landing"]>) => string) => typeof names} */
  const footBand = (kind, words) =>
    labelBand(kind, (column) => {
      const node = h("div", { onclick: () => pick.column(column) });
      const update = () => {
        const landing = facts.landing(column);
        const state = landing ? (landing.isPrize ? "prize" : "landed") : "covered";
        setText(node, words(landing));
        if (node.dataset.state === state) return;
        node.classList.toggle("flips", node.dataset.state === "covered");
        node.dataset.state = state;
        if (landing) paintLane(node, landing.lane);
      };
      return { node, update };
    });
  const results = footBand("cards", (landing) => landing?.result ?? "?");
  const owners = footBand("owners", (landing) => (landing ? facts.lane(landing.lane).name : ""));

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
