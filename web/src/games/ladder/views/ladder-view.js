/** A ladder with its caption: what the room, the Big screen, the Overlay and a replay all show. */

import { announce } from "../../../ui/announce.js";
import { needStyles, needWords } from "../../../ui/assets.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shownNames } from "../../../ui/players.js";
import { memo } from "../../../ui/scope.js";
import { play } from "../../../ui/sound.js";
import { LadderBoard } from "../board/board.js";
import { withShownResults } from "../ending.js";
import { linesOf, rowsOf } from "../outcomes.js";
import { stakesOf } from "../stakes.js";
import { captionOf } from "./caption.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { BoardOptions, Progress } from "../board/board.js" */
/** @import { Row } from "../outcomes.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Roster } from "../../../ui/players.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @typedef {object} Source What a `LadderView` shows.
 * @property {() => LadderRound} round
 * @property {() => Roster} roster
 * @property {() => string | null} viewer The viewer's player id.
 * @property {() => number} now
 * @property {BoardOptions["onPick"]} [onPick]
 * @property {boolean} [playFromStart] Plays what has been revealed from now, the viewer's own path first.
 * @property {boolean} [nameless] Shows the characters without names.
 */

needWords("ladder");
needStyles("games/ladder/views/round.css");

const SPEEDS = [1, 2, 4, 0.5];
const MAX_SPOKEN = 8;
// With more people than this, revealing them one by one is long enough to want a speed.
const MAX_UNHURRIED = 8;

export class LadderView {
  /** @type {Row[]} The outcomes that may be shown, because their paths have arrived. */
  rows = [];
  /** Whether a path has yet to arrive. */
  isBusy = false;
  /** @type {string | null} The result from which a path is climbing to a name. */
  sought = null;
  /** @type {number[]} The lanes whose cards are the last ones covered. */
  finalists = [];
  #scope;
  caption = h("p", { class: "ladder-caption" });
  #skip = toolButton("»", t("ladder.skip"), () => this.board.skip());
  #speed = toolButton("1×", `${t("ladder.speed")} 1×`, () => this.#changeSpeed());
  #zooms = [
    toolButton("−", t("ladder.zoom_out"), () => this.board.zoomBy(3 / 4)),
    toolButton("+", t("ladder.zoom_in"), () => this.board.zoomBy(4 / 3)),
  ];
  #speedChanges = 0;
  #hasDrawn = false;
  #isCrowd = false;
  /** The lane that the caption tells of. */
  #captionLane = -1;

  /**
   * @param {Scope} scope Updated whenever a path sets off or lands.
   * @param {Source} source
   */
  constructor(scope, source) {
    this.#scope = scope;
    this.roster = source.roster;
    const round = source.round();
    const names = shownNames(round, source.roster);
    const subject = memo(
      () => [source.round(), names(), source.viewer()],
      ([round, names, viewer]) => ({
        round: withShownResults(round, names),
        names,
        own: round.players.indexOf(viewer ?? ""),
      }),
    );
    this.subject = subject();
    const size = { players: round.names.length, rows: round.height };
    this.board = new LadderBoard(scope, this.subject, {
      ...source,
      words: { board: t("ladder.board", size), you: t("player.you") },
      onFit: () => this.#showZooms(this.board.isZoomable),
      onProgress: (progress) => this.#onProgress(progress),
    });
    this.#showZooms(false);
    this.#skip.prepend(h("span", {}, t("ladder.skip")));
    this.#skip.hidden = this.#speed.hidden = true;
    this.node = h("div", { class: "ladder-frame" }, this.board.node);
    scope.bind(subject, (next) => {
      this.subject = next;
      this.board.show(next);
    });
  }

  /** Whether the round has ended and every path has arrived. */
  get isOver() {
    const { round } = this.subject;
    return round.status !== "running" && this.rows.length === round.players.length;
  }

  /** Whether a name is shown with the star of a rename. */
  get hasRenamed() {
    const { round, names } = this.subject;
    return names.some((name, lane) => name !== round.names[lane] && name.endsWith("*"));
  }

  /** For this screen alone: Skip while paths run, a speed for a long reveal, and zoom for a ladder that scrolls. */
  tools() {
    return h(
      "div",
      { class: "ladder-tools", onmousedown: keepFocus },
      ...this.#zooms,
      this.#speed,
      this.#skip,
    );
  }

  /** @param {boolean} areShown */
  #showZooms(areShown) {
    for (const zoom of this.#zooms) zoom.hidden = !areShown;
  }

  #changeSpeed() {
    const times = SPEEDS[++this.#speedChanges % SPEEDS.length];
    this.board.setSpeed(times);
    this.#speed.textContent = `${times}×`;
    this.#speed.title = this.#speed.ariaLabel = `${t("ladder.speed")} ${times}×`;
  }

  /** @param {Progress} progress */
  #onProgress({ landed, busy, finalists, sought, focus, isPointedAt }) {
    const { round, names, own } = this.subject;
    const known = new Set(this.rows.map(({ lane }) => lane));
    this.rows = rowsOf(round, names, landed);
    const arrivals = this.rows.filter(({ lane }) => !known.has(lane));
    // One by one, the caption stays with the latest to arrive while the next is on its way.
    const isInTurn = this.isBusy && busy > 0 && !isPointedAt && focus >= 0 && focus !== own;
    if (!isInTurn) this.#captionLane = focus;
    else if (arrivals.length) this.#captionLane = arrivals[arrivals.length - 1].lane;
    [this.isBusy, this.sought, this.finalists] = [busy > 0, sought, finalists];
    this.#skip.disabled = !this.isBusy;
    this.#skip.hidden = this.isOver;
    this.#speed.hidden = this.isOver || round.auto_reveal || names.length <= MAX_UNHURRIED;
    if (arrivals.length && this.#hasDrawn) this.#announce(arrivals, busy);
    this.#hasDrawn = true;
    const caption = h("p", {}, ...captionOf(this, this.#captionLane, isPointedAt));
    if (caption.textContent !== this.caption.textContent) this.caption.replaceChildren(...caption.childNodes);
    this.#scope.update();
  }

  /**
   * @param {Row[]} arrivals
   * @param {number} busy
   */
  #announce(arrivals, busy) {
    const { decides, moodOf } = stakesOf(this.subject.round);
    const deciding = arrivals.filter(({ result }) => decides(result));
    // A crowd is too many to read out, but for one's own result and those that the draw is about.
    const isCrowd = this.#isCrowd || arrivals.length + busy > MAX_SPOKEN;
    this.#isCrowd = isCrowd && this.isBusy;
    const isCheered = () => this.subject.round.results.some((result) => moodOf(result) === "cheer");
    if (this.isOver || deciding.length) play(isCheered() ? "win" : "flip");
    else play(isCrowd ? "tick" : "flip");
    const named = deciding.length > MAX_SPOKEN ? [] : deciding;
    const spoken = arrivals.filter((row) => !isCrowd || row.lane === this.subject.own || named.includes(row));
    if (spoken.length) announce(linesOf(spoken));
    if (isCrowd && !this.isBusy)
      announce(t("ladder.progress", { count: this.rows.length, all: this.subject.names.length }));
  }
}

/**
 * The room's round, on the server's clock.
 * @param {RoomContext & Partial<Pick<Source, "viewer">>} context In a public draw, a viewer needs no seat.
 * @returns {Source}
 */
export function roomSource(context) {
  return {
    round: () => /** @type {LadderRound} */ (context.state.round),
    roster: () => context.state,
    viewer: context.viewer ?? (() => context.you.player),
    now: context.now,
  };
}

/**
 * A quiet button that shows a sign, and has a name for screen readers and tooltips.
 * @type {(sign: string, name: string, onclick: () => void) => HTMLButtonElement}
 */
export const toolButton = (sign, name, onclick) =>
  Object.assign(button(sign, onclick, "small quiet"), { ariaLabel: name, title: name });

/**
 * After a click on a button, the space bar should still reveal the next.
 * @param {MouseEvent} event
 */
export const keepFocus = (event) => event.preventDefault();
