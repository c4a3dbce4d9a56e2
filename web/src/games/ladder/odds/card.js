/** Heat maps of classic against fair odds, for a size that the reader can change. */

import { MAX_HEIGHT, MAX_PLAYERS, MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { h } from "../../../ui/dom.js";
import { field } from "../../../ui/form.js";
import { language, t } from "../../../ui/i18n.js";
import { readWholeNumber } from "../../../ui/numbers.js";
import { classicOdds } from "./classic.js";

/** @import { Scope } from "../../../ui/scope.js" */
/** @import { Round } from "sadari/protocol" */

// A larger ladder is shown by evenly spaced players.
const MAX_MAP_ROWS = 50;
const STEPS_BETWEEN_PAUSES = 1e6;

/** @param {number} chance */
function percent(chance) {
  /** @param {number} value */
  const format = (value) =>
    value.toLocaleString(language(), { style: "percent", maximumSignificantDigits: 3 });
  return chance > 0 && chance < 1e-4 ? `< ${format(1e-4)}` : format(chance);
}

/** @param {string} title */
function heatMap(title) {
  const canvas = h("canvas", { role: "img", "aria-label": `${title}. ${t("fairness.map_key")}` });
  const words = h("p");
  const node = h("figure", {}, h("h3", {}, title), canvas, h("figcaption", {}, words));
  /** @type {(rows: Float64Array[], most: number, text: string) => void} */
  const paint = (rows, most, text) => {
    Object.assign(canvas, { width: rows[0].length, height: rows.length });
    const pixels = rows.flatMap((row) => [...row].flatMap((chance) => [222, 68, 32, (255 * chance) / most]));
    canvas.getContext("2d")?.putImageData(new ImageData(Uint8ClampedArray.from(pixels), canvas.width), 0, 0);
    words.textContent = text;
  };
  return { node, paint };
}

/** @type {(label: string, min: number, max: number, oninput: () => void) => { node: Node, input: HTMLInputElement, read: () => number }} */
function sizeField(label, min, max, oninput) {
  const input = h("input", { inputmode: "numeric", autocomplete: "off" });
  const { node, setError } = field(label, input);
  input.addEventListener("input", oninput);
  function read() {
    const size = readWholeNumber(input.value, min, max) ?? 0;
    setError(size ? "" : t("fairness.size_invalid", { min, max }));
    return size;
  }
  return { node, input, read };
}

/**
 * @param {Scope} scope
 * @param {() => Round | undefined} verified The round on show, whose size the maps take.
 */
export function oddsCard(scope, verified) {
  const players = sizeField(t("fairness.players"), MIN_LADDER_PLAYERS, MAX_PLAYERS, paint);
  const height = sizeField(t("fairness.rows"), 1, MAX_HEIGHT, paint);
  const [classic, fair] = [heatMap(t("fairness.classic")), heatMap(t("fairness.fair"))];
  let paintings = 0;

  async function paint() {
    const [columns, rows, painting] = [players.read(), height.read(), ++paintings];
    if (!columns || !rows) return;
    const count = Math.min(columns, MAX_MAP_ROWS);
    const odds = [];
    for (let index = 0; index < count; index++) {
      odds.push(classicOdds(columns, rows, Math.round((index * (columns - 1)) / (count - 1))));
      if (columns * rows * count > STEPS_BETWEEN_PAUSES) await new Promise((resume) => setTimeout(resume));
      if (painting !== paintings) return;
    }
    const most = Math.max(2 / columns, ...odds.map((row) => Math.max(...row)));
    const extremes = { near: percent(odds[0][0]), far: percent(odds[0][columns - 1]) };
    classic.paint(odds, most, t("fairness.classic_odds", extremes));
    fair.paint(
      [Float64Array.of(1 / columns)],
      most,
      t("fairness.fair_odds", { share: percent(1 / columns) }),
    );
  }

  const node = h(
    "section",
    { class: "card stack fairness-odds" },
    h("h2", {}, t("fairness.odds")),
    h("p", {}, t("fairness.odds_text")),
    h("div", { class: "fairness-pair" }, players.node, height.node, classic.node, fair.node),
    h("p", { class: "hint" }, t("fairness.map_key")),
  );
  /** @type {(columns: number, rows: number) => void} */
  const setSize = (columns, rows) => {
    [players.input.value, height.input.value] = [String(columns), String(rows)];
    paint();
  };
  setSize(8, 10);
  scope.bind(verified, (round) => round?.game === "ladder" && setSize(round.names.length, round.height));
  return node;
}
