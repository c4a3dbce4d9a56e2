/** Draws a ladder round. It is told the round and the time, and knows no network. */

import { needStyles } from "../../../ui/assets.js";
import { reducedMotion } from "../../../ui/dom.js";
import { ladderBands } from "./bands.js";
import { aimOf, Camera } from "./camera.js";
import { cardsOf, castOf, ladderOf, laneStateOf } from "./cast.js";
import { ladderEdges } from "./edges.js";
import { nextFocus } from "./focus.js";
import { clamp, inView } from "./layout.js";
import { posesOf, REACTION_MS } from "./poses.js";
import { soundtrack } from "./soundtrack.js";
import { Surface } from "./surface.js";
import { Timeline } from "./timeline.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { Spot } from "../ladder.js" */
/** @import { Colors } from "./painter.js" */
/** @import { Layout } from "./layout.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @typedef {{ round: LadderRound, names: readonly string[], own: number }} Subject `own` is a lane, or -1.
 * @typedef {{ spot: Spot, onTap: (near: Spot, rowsPerGap: number) => void }} Cursor
 *
 * @typedef {object} Progress
 * @property {number[]} landed Lanes, in the order in which their results showed.
 * @property {number} busy How many have yet to land.
 * @property {number[]} finalists The lanes whose cards are the last ones covered.
 * @property {string | null} sought The result from which a path is climbing.
 * @property {number} focus The lane that stands out, or -1.
 * @property {boolean} isPointedAt Whether the viewer chose it.
 *
 * @typedef {object} BoardOptions
 * @property {() => number} now
 * @property {{ board: string, you: string }} words
 * @property {boolean} [playFromStart] Plays what has been revealed from now, the viewer's own path first.
 * @property {boolean} [nameless] Shows the characters without names.
 * @property {() => void} onFit Called when the ladder has been fitted to the board.
 * @property {(progress: Progress) => void} onProgress Called when a path sets off or lands.
 * @property {(lane: number) => void} [onPick] A covered lane was tapped, at either end.
 */

needStyles("games/ladder/board/board.css");

export class LadderBoard {
  #options;
  #subject;
  #timeline;
  #moment;
  #cast;
  #edges;
  #sound;
  #surface;
  #bands;
  #camera;

  /** @type {{ layout: Layout, colors: Colors } | undefined} */
  #look;
  /** @type {ReturnType<typeof cardsOf>} */
  #cards = new Map();
  /** @type {Cursor | null} */
  #cursor = null;
  #focus = -1;
  #pointedAt = NaN;
  #frame = 0;
  #needsFit = true;
  /** The progress that the labels show, as text. Empty makes the next frame go over them. */
  #shown = "";

  /**
   * @param {Scope} scope
   * @param {Subject} subject
   * @param {BoardOptions} options
   */
  constructor(scope, subject, options) {
    this.#subject = subject;
    this.#options = options;
    this.ladder = ladderOf(subject.round);
    this.#timeline = new Timeline(
      options.playFromStart ? { at: options.now(), own: subject.own } : undefined,
    );
    this.#moment = this.#timeline.at(0);
    this.#cast = castOf(subject.round, subject.own, this.#timeline.found);
    this.#sound = soundtrack(this.ladder);
    this.#edges = ladderEdges((point) => this.#look && this.#camera.centre(point, this.#look.layout.window));
    this.#bands = ladderBands(
      { lane: (lane) => this.#laneFacts(lane), card: (column) => this.#cardFacts(column) },
      {
        lane: (lane) => this.#pick(lane),
        column: (column) => this.#pickCard(column),
      },
    );
    this.#surface = new Surface(this.#bands, this.#edges.nodes, options.words.board);
    this.node = this.#surface.node;
    this.#camera = new Camera(this.node);
    this.node.addEventListener("scroll", () => this.#redraw());
    this.#surface.field.addEventListener("click", (event) => this.#tapField(event));
    scope.onResize(this.node, this.#refit);
    scope.listen(window, "themechange", this.#refit);
    scope.onClose(() => {
      cancelAnimationFrame(this.#frame);
      // While a frame seems to be pending, no further one is requested.
      this.#frame = -1;
    });
    this.show(subject);
  }

  /** @param {Subject} subject */
  show(subject) {
    if (subject.round.fingerprint !== this.#subject.round.fingerprint) this.ladder = ladderOf(subject.round);
    this.#needsFit ||= subject.names !== this.#subject.names || subject.own !== this.#subject.own;
    if (subject.round.outcomes.length > this.#subject.round.outcomes.length) this.#camera.release();
    this.#subject = subject;
    this.#timeline.follow(subject.round);
    this.#cast = castOf(subject.round, subject.own, this.#timeline.found);
    if (reducedMotion()) this.#timeline.skip();
    this.#redraw(true);
  }

  /** @param {Cursor | null} cursor Where the viewer is about to add a rung. */
  setCursor(cursor) {
    this.#cursor = cursor;
    this.node.classList.toggle("placing", cursor !== null);
    this.#camera.release();
    this.#redraw(true);
  }

  /** @param {number} lane Its path stands out, and comes into view. */
  spotlight(lane) {
    if (!this.#moment.landed.has(lane)) return;
    this.#focus = this.#pointedAt = lane;
    this.#camera.release();
    this.#redraw(true);
  }

  skip() {
    this.#timeline.skip();
    this.#redraw();
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#timeline.setSpeed(speed, this.#options.now());
  }

  /** Whether the ladder is larger than the board, or has been zoomed. */
  get isZoomable() {
    return this.#surface.zoom !== 1 || !this.#fits;
  }

  get #fits() {
    const scrolls = this.#look?.layout.scrolls;
    return !(scrolls?.x || scrolls?.y);
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#surface.zoom = clamp(this.#surface.zoom * factor, 9 / 16, 3);
    this.#refit();
  }

  #refit = () => {
    this.#needsFit = true;
    this.#redraw(true);
  };

  #redraw(isStale = false) {
    if (isStale) this.#shown = "";
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const now = this.#options.now();
    const hasChanged = this.#advance(now);
    const [cast, moment] = [this.#cast, this.#moment];
    const isReacting = [...moment.landed.values()].some((age) => age < REACTION_MS);
    const isMoving = moment.sketched < 1 || moment.busy.length > 0 || isReacting;
    if (isMoving) this.#redraw();
    this.#sound(moment, now);
    if (this.#needsFit && this.node.clientHeight) this.#fit();
    if (!this.#look) return;
    const { layout } = this.#look;
    const poses = posesOf({ ladder: this.ladder, layout }, cast, moment, now);
    if (!this.#fits && (hasChanged || moment.runs.length || isReacting))
      this.#follow(layout, poses, isMoving);
    // Reading a scroll position makes the browser lay the page out, so a board that fits does not ask.
    const [left, top] = this.#fits ? [0, 0] : [this.node.scrollLeft, this.node.scrollTop];
    const scene = { ...this.#look, ladder: this.ladder, left, top };
    const { firstColumn, endColumn } = inView(this.ladder, layout, scene);
    // Labels come and go eight at a time, so that most frames of a scroll leave the page as it is.
    this.#bands.show(firstColumn & ~7, Math.min((endColumn + 7) & ~7, this.ladder.columns), hasChanged);
    this.#edges.show(scene, cast, cast.own < 0 ? undefined : poses.find(({ lane }) => lane === cast.own));
    this.node.classList.toggle("scrolled-down", top > 0);
    const marks = { focus: this.#focus, tag: this.#options.words.you, cursor: this.#cursor?.spot };
    this.#surface.layers.paint(scene, { cast, moment, poses, ...marks });
    if (this.#surface.layers.runners.isBehind) this.#redraw();
  }

  #fit() {
    const { round, names, own } = this.#subject;
    const labels = {
      names,
      results: round.results,
      isNameless: Boolean(this.#options.nameless),
      hasTag: own >= 0,
    };
    const before = this.#look?.layout;
    const layout = this.#surface.fit(this.ladder, labels, before);
    this.#look = { layout, colors: this.#surface.colors() };
    this.#needsFit = false;
    if (!before && own >= 0) this.#camera.centre([layout.x(own), 0], layout.window);
    this.#options.onFit();
  }

  /**
   * Moves the timeline on, and says whether a path has set off or a card has turned.
   * @param {number} now
   */
  #advance(now) {
    const before = this.#moment;
    this.#moment = this.#timeline.at(now);
    if (this.#moment.sketched < 1 && reducedMotion()) this.#moment.sketched = 1;
    const { landed, runs, busy, finalists } = this.#moment;
    const progress = [landed.size, runs.length, busy.length, finalists.length].join();
    if (progress === this.#shown) return false;
    this.#shown = progress;
    this.#cards = cardsOf(this.#cast, this.#moment);
    this.#focus = nextFocus(this.#cast, this.#focus, before, this.#moment);
    const climb = runs.find(({ climbs }) => climbs);
    this.#options.onProgress({
      landed: [...landed.keys()],
      busy: busy.length,
      finalists,
      sought: (climb && this.#cast.outcomes[climb.lanes[0]]?.result) ?? null,
      focus: this.#focus,
      isPointedAt: this.#focus === this.#pointedAt,
    });
    return true;
  }

  /**
   * @param {Layout} layout
   * @param {import("./poses.js").Pose[]} poses
   * @param {boolean} isMoving Whether more frames follow, in which the camera can glide.
   */
  #follow(layout, poses, isMoving) {
    const { x, y, window } = layout;
    const spot = this.#cursor?.spot;
    const aim = aimOf(layout, poses, this.#moment, this.#focus);
    if (spot) this.#camera.approach([x(spot.gap + 0.5), y(spot.row)], window, [0, 0]);
    else if (aim) this.#camera.approach(aim, window, isMoving ? [0.05, 0.2] : [0, 1]);
  }

  /** @param {number} lane */
  #person(lane) {
    const { names, own } = this.#subject;
    const tag = lane === own ? this.#options.words.you : "";
    return { name: names[lane], character: this.#cast.characters[lane], tag };
  }

  /** @param {number} lane */
  #laneFacts(lane) {
    return { ...this.#person(lane), state: laneStateOf(this.#cast, this.#moment, lane) };
  }

  /**
   * @param {number} column
   * @returns {import("./bands.js").Card}
   */
  #cardFacts(column) {
    const { state = "covered", result, lane } = this.#cards.get(column) ?? {};
    return { state, result, owner: lane === undefined ? undefined : this.#person(lane) };
  }

  /** @param {number} lane */
  #pick(lane) {
    if (this.#moment.landed.has(lane)) this.spotlight(lane);
    else this.#options.onPick?.(lane);
  }

  /** @param {number} column */
  #pickCard(column) {
    this.#pick(this.ladder.lanesAt(this.ladder.rows)[column]);
  }

  /** @param {MouseEvent} event */
  #tapField({ clientX, clientY, target }) {
    if (!this.#look || !(target instanceof HTMLCanvasElement)) return;
    const { margin, pitch, rowHeight, head } = this.#look.layout;
    const { left, top } = this.#surface.field.getBoundingClientRect();
    const [row, gap] = [(clientY - top - head) / rowHeight - 0.5, (clientX - left - margin) / pitch - 1];
    const column = Math.floor(gap + 1);
    if (this.#cursor) this.#cursor.onTap({ row, gap }, pitch / rowHeight);
    else if (column < 0 || column >= this.ladder.columns) return;
    else if (row > this.ladder.rows - 0.5) this.#pickCard(column);
    // With no name to tap, the whole rail stands for its lane.
    else if (row < -0.5 || this.#options.nameless) this.#pick(column);
  }
}
