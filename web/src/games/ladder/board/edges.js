/** Marks the sides on which a ladder goes on out of view, with how much of it is there. */

import { h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { whenChanged } from "../../../ui/scope.js";
import { beyond, sideOf } from "./layout.js";
import { pixelDensity } from "./surface.js";
import { SIDES, tear } from "./tear.js";

/** @import { Cast } from "./cast.js" */
/** @import { Side } from "./layout.js" */
/** @import { Scene } from "./painter.js" */
/** @import { Pose } from "./poses.js" */

/** @type {Record<Side, string>} */
const ARROWS = { top: "↑", bottom: "↓", left: "←", right: "→" };
const MAX_DOTS = 5;

/**
 * A tap on a mark goes to the nearest added rung on that side, else to the viewer's character, else to the end.
 * @param {(point: number[]) => void} goTo
 */
export function ladderEdges(goTo) {
  const edges = SIDES.map((side) => edge(side, goTo));
  return {
    nodes: edges.map(({ node }) => node),
    /** @type {(scene: Scene, cast: Cast, own: Pose | undefined) => void} */
    show(scene, cast, own) {
      const counts = beyond(scene.ladder, scene.layout, scene);
      for (const { side, show } of edges) show(scene, cast, own, counts[side]);
    },
  };
}

/**
 * @param {Side} side
 * @param {(point: number[]) => void} goTo
 */
function edge(side, goTo) {
  let target = [0, 0];
  const isLevel = side === "top" || side === "bottom";
  const [amount, added, you] = [h("span"), h("span", { class: "added" }), h("b", {}, t("player.you"))];
  const mark = h("p", { onclick }, amount, added, you);
  const node = h("div", { class: "ladder-edge", "data-side": side, hidden: true });
  /** @type {Scene["layout"] | undefined} The one that the tear was drawn for. */
  let torn;

  /** @param {MouseEvent} event */
  function onclick(event) {
    event.stopPropagation();
    goTo(target);
  }

  const showCount = whenChanged((/** @type {number} */ count) => {
    node.hidden = count === 0;
    setText(amount, `${ARROWS[side]} ${isLevel ? t("ladder.rows_beyond", { count }) : count}`);
  });
  const showOwn = whenChanged((/** @type {boolean} */ isThere) => (you.hidden = !isThere));
  const showAdded = whenChanged((/** @type {string[]} */ players) => {
    const dots = players.slice(0, MAX_DOTS).map((player) => paintPlayer(h("i"), player));
    added.hidden = players.length === 0;
    added.replaceChildren(...dots, t("ladder.rungs_beyond", { count: players.length }));
  });

  /** @type {(scene: Scene, cast: Cast, own: Pose | undefined, count: number) => void} */
  function show(scene, { round }, own, count) {
    showCount(count);
    if (!count) return;
    if (torn !== scene.layout) node.replaceChildren(tear(side, pixelDensity(), scene), mark);
    torn = scene.layout;
    const { x, y, field, foot, window } = scene.layout;
    const [middleX, middleY] = [scene.left + window.width / 2, scene.top + window.height / 2];
    const rungs = round.extra_rungs
      .map(({ player, row, gap }) => ({ player, point: [x(gap + 0.5), y(row)] }))
      .filter(({ point }) => sideOf(point, window, scene) === side);
    const ownPoint = own && sideOf([own.x, own.y], window, scene) === side && [own.x, own.y];
    const ends = {
      top: [middleX, 0],
      bottom: [middleX, field.height + foot],
      left: [0, middleY],
      right: [field.width, middleY],
    };
    /** @param {number[]} point */
    const distance = ([pointX, pointY]) => Math.hypot(pointX - middleX, pointY - middleY);
    const [nearest] = rungs.map(({ point }) => point).sort((one, other) => distance(one) - distance(other));
    target = nearest ?? (ownPoint || ends[side]);
    showOwn(Boolean(ownPoint));
    showAdded(rungs.map(({ player }) => player));
  }

  return { side, node, show };
}
