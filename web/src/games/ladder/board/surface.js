/** The element that a ladder is drawn in: a scrolling field, with the labels and two canvases held in view. */

import { h } from "../../../ui/dom.js";
import { laneColor } from "../../../ui/players.js";
import { setPixels } from "./bands.js";
import { extentOf, rulerFor } from "./extent.js";
import { Layers } from "./layers.js";
import { layOut } from "./layout.js";

/** @import { Extents } from "./bands.js" */
/** @import { Layout } from "./layout.js" */

export const pixelDensity = () => Math.min(2, devicePixelRatio);

export class Surface {
  layers = new Layers();
  field = h("div", { class: "ladder-field" }, h("div", {}, this.layers.still, this.layers.moving));
  zoom = 1;
  #bands;
  #content;
  /** @type {Extents | undefined} */
  #extents;
  /** @type {readonly string[]} */
  #measured = [];

  /**
   * @param {ReturnType<typeof import("./bands.js").ladderBands>} bands
   * @param {HTMLElement[]} edges
   * @param {string} description
   */
  constructor(bands, edges, description) {
    this.field.firstElementChild?.append(...edges);
    this.#bands = bands;
    this.field.append(bands.foot);
    this.#content = h("div", {}, bands.head, this.field);
    this.node = h(
      "div",
      { class: "ladder-board", role: "img", tabindex: 0, "aria-label": description },
      this.#content,
    );
  }

  /**
   * Fits the ladder to the node as it now is, and keeps the middle of the view where it was.
   * @param {{ columns: number, rows: number }} ladder
   * @param {{ names: readonly string[], results: readonly string[], isNameless: boolean, hasTag: boolean }} labels
   * @param {Layout | undefined} before
   */
  fit(ladder, { names, results, isNameless, hasTag }, before) {
    const { clientWidth: width, clientHeight: height, scrollLeft, scrollTop } = this.node;
    const { fontFamily, fontSize } = getComputedStyle(this.node);
    if (!this.#extents || names !== this.#measured) {
      const measure = rulerFor(fontFamily);
      this.#extents = { names: extentOf(names, measure), results: extentOf(results, measure) };
      this.#measured = names;
    }
    const view = { width, height, rem: Number.parseFloat(fontSize), zoom: this.zoom, hasTag };
    const layout = layOut(ladder, { ...this.#extents, names: isNameless ? null : this.#extents.names }, view);
    const { field, window, foot, scrolls } = layout;
    this.#bands.size(layout, this.#extents);
    this.#content.style.width = `${field.width}px`;
    this.field.style.height = `${field.height + foot}px`;
    this.node.style.overflow = `${scrolls.x ? "auto" : "hidden"} ${scrolls.y ? "auto" : "hidden"}`;
    setPixels(this.field, { width, height: window.height, top: layout.names.depth });
    this.layers.resize(layout, pixelDensity());
    if (before) {
      /** @type {(scroll: number, side: "width" | "height") => number} */
      const kept = (scroll, side) =>
        scroll && ((scroll + before.window[side] / 2) / before.field[side]) * field[side] - window[side] / 2;
      const wasAtFoot =
        scrollTop > 0 && scrollTop + before.window.height >= before.field.height + before.foot - 1;
      this.node.scrollTo(kept(scrollLeft, "width"), wasAtFoot ? field.height : kept(scrollTop, "height"));
    }
    return layout;
  }

  /** @returns {import("./painter.js").Colors} */
  colors() {
    const style = getComputedStyle(this.node);
    const [line, ground, highlight] = ["--ink", "--card", "--highlight"].map((name) =>
      style.getPropertyValue(name),
    );
    const isDark = this.node.closest("[data-theme=dark]") !== null;
    return { line, ground, highlight, lane: (character) => laneColor(character, isDark) };
  }
}
