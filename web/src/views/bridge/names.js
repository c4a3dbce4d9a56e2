/** Racers' names as screens show them: masked once removed, and sized so that none is cut. */

/** @import { BridgeRound } from "sadari/protocol" */

import { h, setText } from "../../lib/dom.js";
import { paintLane, shownName } from "../../lib/players.js";
import { token } from "../../lib/theme.js";

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/**
 * How wide a name is in bold, in ems.
 * @param {string} name
 */
export function nameEms(name) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
    ruler.font = `700 16px ${token("--font")}`;
  }
  return Math.max(1, (ruler.measureText(name).width / 16) * 1.05);
}

/**
 * Gives a round's names by lane. The list stays the same object until the host removes someone.
 * @param {BridgeRound} round
 * @param {() => string[]} removed
 */
export function namesOf({ players, names }, removed) {
  /** @type {{ removed?: string[], names: string[] }} */
  let shown = { names };
  return () => {
    const state = { removed: removed() };
    if (state.removed !== shown.removed) {
      shown = { ...state, names: names.map((name, lane) => shownName(state, players[lane], name)) };
    }
    return shown.names;
  };
}

/** A name in its lane's colour, which shrinks and then wraps to fit the width that it is given. */
export function nameTag() {
  const text = h("bdi");
  const node = h("span", { class: "bridge-name" }, text);
  let painted = -1;
  return {
    node,
    /**
     * @param {string} name
     * @param {number} lane
     */
    set(name, lane) {
      if (lane !== painted && lane >= 0) paintLane(node, lane);
      painted = lane;
      if (text.textContent !== name) text.style.setProperty("--ems", String(nameEms(name)));
      setText(text, name);
    },
  };
}
