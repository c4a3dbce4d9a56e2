/** An ended round in brief, as a game gives it for the picture and the History page. Types only. */

/** @import { Roster } from "../players.js" */

/**
 * @typedef {{ player: string, name: string }} Person The name is as shown: renamed or masked.
 * @typedef {{ title: string, people: Person[], note?: string }} Group Those with one result, or one place.
 */

/**
 * @typedef {object} Summary
 * @property {"picked" | "teams" | "order" | "list" | "podium"} kind
 * @property {Group[]} groups In the order shown. For `picked`, only those who pay or win.
 * @property {Group} [rest] For `picked`, everyone else.
 * @property {import("../character.js").Mood} [mood] How those who are picked take it. They cheer unless it is given.
 *   A picture of calm people has no confetti.
 * @property {string} [caption] A fact about the whole round, such as a bill's total.
 */

/**
 * @typedef {object} Film A round played from start to end, for a clip.
 * @property {number} duration In ms.
 * @property {(ms: number) => void} paint Draws one whole frame. Times must rise.
 */

/**
 * @template Own The game's kind of round.
 * @typedef {object} Summarizer
 * @property {(round: Own, roster: Roster) => Summary} summarize
 * @property {(round: Own) => number} [playedUntil] The server's time at which screens have shown its ending.
 * @property {(canvas: HTMLCanvasElement, round: Own, names: string[], margins: { top: number, bottom: number })
 *   => Promise<Film>} [film] `margins` are strips, in pixels, that it leaves free.
 */

export {};
