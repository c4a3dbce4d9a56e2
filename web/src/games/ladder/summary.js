/** An ended draw in brief. */

import { shownName, shownNames } from "../../ui/players.js";
import { endingOf, keptIn, withShownResults } from "./ending.js";
import { moodOfPrize } from "./outcomes.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { Roster } from "../../ui/players.js" */
/** @import { Group, Summarizer, Summary } from "../../ui/record/summary.js" */

export { playedUntil } from "./board/timeline.js";

/**
 * A draw that replaces an absent winner also names the winners who stand.
 * @param {LadderRound} round
 * @param {Roster} roster
 * @returns {Summary}
 */
export function summarize(round, roster) {
  const names = shownNames(round, () => roster)();
  const { kind, groups: byResult, picked, total } = endingOf(round, names);
  // Where people draw each other, a result is a name, and may be a hidden one.
  const isNames = round.fill === "names";
  /** @type {Group[]} */
  const groups = byResult.map(({ result, rows }) => ({
    title: isNames ? names[round.results.indexOf(result)] : result,
    people: rows.map(({ lane, name }) => ({ player: round.players[lane], name })),
  }));
  // A public draw that was cancelled has no outcomes.
  if (isNames || !groups.length) return { kind: "list", groups };
  if (kind === "bill") return { kind: "list", groups, caption: total ?? undefined };
  if (kind === "list") return { kind, groups, mood: "calm" };
  if (kind !== "picked") return { kind, groups };
  const prizes = groups.filter(({ title }) => picked.some(({ result }) => result === title));
  const rest = groups.find((group) => !prizes.includes(group));
  for (const { player, name, result } of keptIn(round)) {
    const person = { player, name: shownName(roster, player, name) };
    const group = prizes.find(({ title }) => title === result);
    if (group) group.people.push(person);
    else prizes.push({ title: result, people: [person] });
  }
  const [mood, ...others] = new Set(prizes.map(({ title }) => moodOfPrize(title)));
  return { kind, groups: prizes, rest, mood: others.length ? "calm" : mood };
}

/** @type {Summarizer<LadderRound>["film"]} */
export const film = async (canvas, round, names, margins) =>
  (await import("./film/film.js")).ladderFilm(canvas, {
    round: withShownResults(round, names),
    names,
    ...margins,
  });
