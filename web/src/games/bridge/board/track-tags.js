/** The racers' name tags, which are text in the page and follow their figures over the track's canvases. */

/** @import { Racer } from "sadari/protocol" */
/** @import { Billing } from "./track.js" */
/** @import { Tag } from "./track-layout.js" */
/** @typedef {{ tag: Tag, racer: Racer, billing: Billing }} Item */

import { h, keyedList, setText } from "../../../ui/dom.js";
import { paintPlayer } from "../../../ui/players.js";
import { whenChanged } from "../../../ui/scope.js";
import { tagSpot } from "./track-layout.js";

export function trackTags() {
  const node = h("ol", { class: "bridge-tags" });
  const fill = keyedList(node, (/** @type {Item} */ { tag }) => String(tag.lane), tagRow);
  /** @type {{ tag: Tag, item: HTMLElement, shift: string }[]} */
  let shown = [];

  return {
    node,

    /**
     * @param {Tag[]} tags
     * @param {Racer[]} racers
     * @param {Billing} billing
     */
    show(tags, racers, billing) {
      const sorted = [...tags].sort((one, other) => one.lane - other.lane);
      fill(sorted.map((tag) => ({ tag, racer: racers[tag.lane], billing })));
      const items = /** @type {HTMLElement[]} */ ([...node.children]);
      shown = sorted.map((tag, index) => ({ tag, item: items[index], shift: "" }));
    },

    /** @param {(lane: number) => { x: number, y: number }} pointOf */
    move(pointOf) {
      for (const each of shown) {
        const { isAhead, left, top } = tagSpot(each.tag, pointOf(each.tag.lane));
        const shift = `translate(${Math.round(left)}px, ${Math.round(Math.max(0, top))}px)`;
        if (shift === each.shift) continue;
        each.item.style.transform = shift;
        each.item.classList.toggle("ahead", isAhead);
        each.shift = shift;
      }
    },

    /** The lane whose tag holds a node, if any does. @param {Node} target */
    laneAt: (target) => shown.find(({ item }) => item.contains(target))?.tag.lane,
  };
}

/** @param {Item} first */
function tagRow(first) {
  const name = h("bdi");
  const plate = h("span", {}, name);
  const node = paintPlayer(h("li", {}, plate), first.racer.player);
  const setSize = whenChanged((/** @type {number[]} */ [font, width]) =>
    Object.assign(node.style, { fontSize: `${font}px`, width: `${width}px` }),
  );
  return {
    node,
    /** @param {Item} item */
    fill({ tag: { lane, font, width }, racer, billing }) {
      for (const kind of /** @type {const} */ (["front", "own", "backed"]))
        node.classList.toggle(kind, lane === billing[kind]);
      setText(name, billing.names[lane]);
      if (racer.status === "crossed") plate.dataset.rank = String(racer.rank);
      else delete plate.dataset.rank;
      setSize([font, width]);
    },
  };
}
