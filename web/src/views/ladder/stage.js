/** A ladder with its caption: what the room, the Big screen, the Overlay and a replay all show. */

import { LadderBoard } from "../../boards/ladder/board.js";
import { announce } from "../../lib/announce.js";
import { button, h, loadStyle } from "../../lib/dom.js";
import { loadWords, t } from "../../lib/i18n.js";
import { paintLane, shownName } from "../../lib/players.js";
import { play } from "../../lib/sound.js";
import { linesOf, prizeOf, rowsOf, tally } from "./outcomes.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { BoardOptions, Progress } from "../../boards/ladder/board.js" */
/** @import { Row } from "./outcomes.js" */

/**
 * @typedef {object} Source
 * @property {() => { round: LadderRound, removed: string[], player: string | null }} read
 * @property {() => number} now
 * @property {() => void} [onChange] A path has set off or landed.
 * @property {BoardOptions["onPick"]} [onPick]
 * @property {BoardOptions["onSpot"]} [onSpot]
 */

await Promise.all([loadWords("ladder"), loadStyle("views/ladder/round.css")]);

const SPEEDS = [1, 2, 4, 0.5];
const MAX_SPOKEN = 8;
const MAX_STAKES = 4;

export class Stage {
  /** @type {Row[]} The outcomes that may be shown, because their paths have arrived. */
  rows = [];
  /** Whether a path has yet to arrive. */
  isBusy = false;
  #source;
  #read;
  caption = h("p", { class: "ladder-caption" });
  #skip = button(t("ladder.skip"), () => this.board.skip(), "small");
  #hasDrawn = false;
  #isHolding = false;

  /** @param {Source} source */
  constructor(source) {
    this.#source = source;
    this.#read = source.read();
    const { round, removed, player } = this.#read;
    this.subject = { round, names: namesOf(round, removed), own: round.players.indexOf(player ?? "") };
    const size = { players: round.names.length, rows: round.height };
    this.board = new LadderBoard(this.subject, {
      ...source,
      words: { board: t("ladder.board", size), you: t("player.you") },
      prize: prizeOf(round.results),
      onProgress: (progress) => this.#onProgress(progress),
    });
    this.node = h("div", { class: "ladder-stage" }, this.board.node);
  }

  /** Whether the round has ended and every path has arrived. */
  get isOver() {
    const { round } = this.subject;
    return round.status !== "running" && this.rows.length === round.players.length;
  }

  update() {
    const [before, { round, removed, player }] = [this.#read, this.#source.read()];
    if (round === before.round && removed === before.removed && player === before.player) return;
    this.#read = { round, removed, player };
    const names = removed === before.removed ? this.subject.names : namesOf(round, removed);
    this.subject = { round, names, own: round.players.indexOf(player ?? "") };
    this.board.show(this.subject);
  }

  /** Skip, speed and zoom, for this screen alone. */
  tools() {
    let turn = 0;
    const speed = button("", () => setSpeed(SPEEDS[++turn % SPEEDS.length]), "small quiet");
    /** @param {number} times */
    const setSpeed = (times) => {
      this.board.setSpeed(times);
      speed.textContent = `${times}×`;
      speed.ariaLabel = `${t("ladder.speed")} ${times}×`;
    };
    setSpeed(1);
    /** @type {(sign: string, name: string, factor: number) => Node} */
    const zoom = (sign, name, factor) =>
      Object.assign(
        button(sign, () => this.board.zoomBy(factor), "small quiet"),
        { ariaLabel: name, title: name },
      );
    const zooms = [zoom("−", t("ladder.zoom_out"), 3 / 4), zoom("+", t("ladder.zoom_in"), 4 / 3)];
    return h("div", { class: "ladder-tools", onmousedown: keepFocus }, this.#skip, speed, ...zooms);
  }

  /** @param {Progress} progress */
  #onProgress({ landed, busy, focus, isPointedAt }) {
    const { round, names } = this.subject;
    const known = new Set(this.rows.map(({ lane }) => lane));
    this.rows = rowsOf(round, names, landed);
    this.isBusy = busy.length > 0;
    this.#skip.disabled = !this.isBusy;
    const arrivals = this.#hasDrawn ? this.rows.filter(({ lane }) => !known.has(lane)) : [];
    this.#hasDrawn = true;
    if (arrivals.length) this.#tell(arrivals, arrivals.length + busy.length > MAX_SPOKEN);
    // Of several paths on their way, the caption tells of the last to arrive.
    const isTelling = isPointedAt || !busy.length || !arrivals.length;
    if (!this.#isHolding || !busy.includes(focus) || arrivals.length)
      this.caption.replaceChildren(...this.#captionOf(isTelling ? focus : arrivals[0].lane, isPointedAt));
    this.#isHolding = busy.length > 0 && (this.#isHolding || arrivals.length > 0);
    this.#source.onChange?.();
  }

  /**
   * @param {Row[]} arrivals
   * @param {boolean} isCrowd Too many to read out, but for one's own.
   */
  #tell(arrivals, isCrowd) {
    play(this.isOver ? "win" : "flip");
    const spoken = isCrowd ? arrivals.filter(({ lane }) => lane === this.subject.own) : arrivals;
    if (spoken.length) announce(linesOf(spoken));
    if (isCrowd && !this.isBusy)
      announce(t("ladder.progress", { count: this.rows.length, all: this.subject.names.length }));
  }

  /**
   * One lane and its result; at the end, who got the prize; before anything, what is at stake.
   * @param {number} focus
   * @param {boolean} isPointedAt
   */
  #captionOf(focus, isPointedAt) {
    const { round, names } = this.subject;
    /** @param {number} lane */
    const chip = (lane) => paintLane(h("span", { class: "chip solid" }, names[lane]), lane);
    const prize = prizeOf(round.results);
    const winners =
      this.isOver && round.status === "finished" ? this.rows.filter(({ result }) => result === prize) : [];
    const isSummedUp = winners.length > 0 && winners.length <= MAX_STAKES && !isPointedAt;
    const row = this.rows.find(({ lane }) => lane === focus);
    const shown = isSummedUp ? winners : row ? [row] : [];
    if (shown.length && round.status !== "cancelled")
      return [...shown.map(({ lane }) => chip(lane)), "→", h("strong", { class: "marked" }, shown[0].result)];
    if (focus >= 0 && this.isBusy) return [chip(focus), "→ ?"];
    return [h("span", { class: "hint" }, t("ladder.stakes", { results: stakesOf(round.results) }))];
  }
}

/**
 * The room's round, on the server's clock.
 * @param {import("../context.js").RoomContext} context
 * @returns {Source}
 */
export function roomSource(context) {
  const read = () => {
    const { round, removed } = context.state;
    return { round: /** @type {LadderRound} */ (round), removed, player: context.you.player };
  };
  return { read, now: () => context.now() };
}

/**
 * After a click on a button, the space bar should still reveal the next.
 * @param {MouseEvent} event
 */
export const keepFocus = (event) => event.preventDefault();

/** @type {(round: LadderRound, removed: string[]) => string[]} */
const namesOf = (round, removed) =>
  round.players.map((player, lane) => shownName({ removed }, player, round.names[lane]));

/** @param {readonly string[]} results */
function stakesOf(results) {
  const kinds = [...tally(results)].map(([result, count]) => (count > 1 ? `${result} ×${count}` : result));
  return kinds.length > MAX_STAKES ? `${kinds.slice(0, 3).join(" · ")} … ${kinds.at(-1)}` : kinds.join(" · ");
}
