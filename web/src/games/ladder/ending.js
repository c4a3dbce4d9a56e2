/** How a draw ends: which question it answers, and its rows in the order that answers it. */

import { isOrder, moodOfPrize, prizeOf, tally } from "./outcomes.js";

/** @import { Row } from "./outcomes.js" */

/**
 * @typedef {"picked" | "order" | "teams" | "bill" | "list"} Kind
 * @typedef {{ total: number, currency: string, locale: string }} Bill
 * @typedef {{ result: string, rows: Row[] }} Group
 * @typedef {Row & { drew: number }} Pair `drew` is the lane of the person whose name is the result.
 */

/**
 * @typedef {object} Terms What is known of a round before any reveal.
 * @property {readonly string[]} results One for each lane, in the order entered.
 * @property {string | null} [fill] The first release's records have none.
 * @property {Bill | null} [bill]
 * @property {readonly number[] | null} [amounts]
 */

/**
 * @typedef {object} Dealt
 * @property {readonly string[]} players
 * @property {readonly string[]} names
 * @property {readonly { player: string, result: string, drew?: number }[]} outcomes
 *   `drew` is the lane of the person drawn, as `withShownResults` adds it.
 */

/**
 * @typedef {object} Ending
 * @property {Kind} kind
 * @property {Row[]} rows Everyone, in the order shown.
 * @property {Group[]} groups The same rows, by result.
 * @property {Row[]} picked Those who pay or win. Empty unless the kind is `picked`.
 * @property {string | null} total A bill's, in its currency.
 * @property {Pair[]} pairs Where people draw each other: who drew whom. Otherwise empty.
 */

/**
 * The kind of a draw, and the results that it picks people for. It tells nothing of who gets them.
 * @param {Terms} round
 * @returns {{ kind: Kind, prizes: string[] }}
 */
export function formOf(round) {
  const { results, fill } = round;
  if (fill === "names") return { kind: "list", prizes: [] };
  if (isBill(round)) return { kind: "bill", prizes: [] };
  if (fill === "numbers" || isOrder(round)) return { kind: "order", prizes: [] };
  if (fill === "cycle") return { kind: "teams", prizes: [] };
  const prizes = prizesIn(round);
  if (prizes.length) return { kind: "picked", prizes };
  return { kind: !fill && areNumberedTeams(results) ? "teams" : "list", prizes };
}

/** A record from a file may hold anything in the fields that its check does not cover. @param {Terms} round */
const isBill = ({ bill, amounts, results }) =>
  Boolean(bill) && Array.isArray(amounts) && amounts.length === results.length;

/**
 * All but the filler, where there is one. Otherwise it is a guess.
 * @param {Terms} round
 */
function prizesIn({ results, fill }) {
  if (fill === "last") return [...tally(results).keys()].filter((result) => result !== results.at(-1));
  const prize = prizeOf(results);
  return prize === null ? [] : [prize];
}

/** Whether the results are like `Team 1`, `Team 2` and so on, in turn. @param {readonly string[]} results */
export function areNumberedTeams(results) {
  const teams = tally(results).size;
  const isInTurn = results.every((result, at) => result === results[0].replace("1", `${(at % teams) + 1}`));
  return teams > 1 && isInTurn;
}

/**
 * @param {Terms & Dealt} round Only its known outcomes make rows.
 * @param {readonly string[]} [names] By lane, as shown: renamed and masked.
 * @returns {Ending}
 */
export function endingOf(round, names = round.names) {
  const { kind, prizes } = formOf(round);
  /** @type {Map<string, Row[]>} */
  const byResult = new Map(ranking(round).map((result) => [result, []]));
  const results = new Map(round.outcomes.map(({ player, result }) => [player, result]));
  round.players.forEach((player, lane) => {
    const result = results.get(player);
    if (result !== undefined) byResult.get(result)?.push({ lane, name: names[lane], result });
  });
  const groups = [...byResult].map(([result, rows]) => ({ result, rows })).filter(({ rows }) => rows.length);
  const rows = groups.flatMap((group) => group.rows);
  const picked = rows.filter(({ result }) => prizes.includes(result));
  const total = kind === "bill" && round.bill ? totalOf(round.bill) : null;
  return { kind, rows, groups, picked, total, pairs: pairsOf(round, names) };
}

/**
 * Whether an ending is a treat: a win, a coffee or a gift. A host's own result may be a chore.
 * @param {Ending} ending
 */
export const isCelebrated = ({ picked, pairs }) =>
  pairs.length > 0 || picked.some(({ result }) => moodOfPrize(result) !== "calm");

/**
 * Who drew whom, in chains: each row is followed by that of the person drawn, until the chain closes.
 * @param {Dealt} round
 * @param {readonly string[]} names
 * @returns {Pair[]}
 */
function pairsOf({ players, outcomes }, names) {
  const drawn = new Map(outcomes.map(({ player, drew }) => [player, drew]));
  /** @type {Map<number, Pair>} */
  const pairs = new Map();
  for (let lane of players.keys()) {
    while (!pairs.has(lane)) {
      const drew = drawn.get(players[lane]);
      if (drew === undefined) break;
      pairs.set(lane, { lane, name: names[lane], result: names[drew], drew });
      lane = drew;
    }
  }
  return [...pairs.values()];
}

/**
 * The lane of the person whom a result names, or -1. The check does not cover `fill`, so that is not trusted alone.
 * @param {Terms & Pick<Dealt, "names">} round
 * @param {string} result
 */
export const laneNamedBy = ({ fill, names }, result) => (fill === "names" ? names.indexOf(result) : -1);

/**
 * A round as screens show it. Where people draw each other a result is a name, so it is masked and renamed too.
 * @template {Terms & Dealt} Round
 * @param {Round} round
 * @param {readonly string[]} names By lane, as shown.
 * @returns {Round}
 */
export function withShownResults(round, names) {
  if (!round.results.every((result) => laneNamedBy(round, result) >= 0)) return round;
  const results = round.results.map((result) => names[laneNamedBy(round, result)]);
  const outcomes = round.outcomes.map((outcome) => {
    const drew = laneNamedBy(round, outcome.result);
    return { ...outcome, result: names[drew], drew };
  });
  return { ...round, results, outcomes };
}

/**
 * The results in the order shown: prizes first, and then as entered, which puts 2 before 10.
 * A bill's go from the largest down.
 * @param {Terms} round
 */
export function ranking(round) {
  const { results, amounts } = round;
  if (!amounts || !isBill(round)) return [...formOf(round).prizes, ...results];
  return [...results.keys()].sort((one, other) => amounts[other] - amounts[one]).map((at) => results[at]);
}

/**
 * The ending for those who were the last ones left.
 * @param {{ players: readonly string[], results: readonly string[] }} pick One result for each player.
 * @param {readonly string[]} names
 * @returns {Ending}
 */
export function endingOfPick({ players, results }, names) {
  const outcomes = players.map((player, lane) => ({ player, result: results[lane] }));
  const ending = endingOf({ players, names, results, outcomes });
  return { ...ending, kind: "picked", picked: ending.rows };
}

/**
 * A bill's total as text, or null if the browser does not know its currency or locale.
 * @param {Bill} bill
 */
function totalOf({ total, currency, locale }) {
  try {
    const money = new Intl.NumberFormat(locale, { style: "currency", currency });
    return money.format(total / 10 ** (money.resolvedOptions().maximumFractionDigits ?? 0));
  } catch {
    return null;
  }
}

/**
 * Whether everyone who pays or wins has arrived, so that the other paths would tell nothing.
 * @param {Terms} round
 * @param {readonly Row[]} rows Those whose paths have arrived.
 */
export function arePrizesFound(round, rows) {
  const { prizes } = formOf(round);
  /** @param {readonly string[]} results */
  const prizesAmong = (results) => results.filter((result) => prizes.includes(result)).length;
  return prizes.length > 0 && prizesAmong(rows.map(({ result }) => result)) === prizesAmong(round.results);
}

/**
 * Whether a climb from the prize has found the last of those picked.
 * @param {Terms & { reveals: readonly { by_result?: boolean }[] }} round
 * @param {readonly Row[]} rows Those whose paths have arrived.
 */
export const isDecided = (round, rows) =>
  round.reveals.some((reveal) => reveal.by_result) && arePrizesFound(round, rows);

/**
 * The indexes under which the next winner may be found, the likeliest first. The first prize is kept for last.
 * @param {Terms & { outcomes: readonly { result: string }[] }} round
 */
export function prizesToSeek(round) {
  const found = tally(round.outcomes.map(({ result }) => result));
  for (const prize of formOf(round).prizes.reverse()) {
    const indexes = [...round.results.keys()].filter((index) => round.results[index] === prize);
    const count = found.get(prize) ?? 0;
    if (count < indexes.length) return [...indexes.slice(count), ...indexes.slice(0, count)];
  }
  return [];
}

/**
 * Whether a player was revealed by a climb from their result.
 * @param {{ reveals: readonly { by_result?: boolean, players: readonly string[] }[] }} round
 * @param {string} player
 */
export const isClimbedTo = ({ reveals }, player) =>
  reveals.some(({ by_result, players }) => by_result && players.includes(player));

/**
 * The earlier winners who stand, in a draw that replaces an absent one. The check does not cover them.
 * @param {{ kept?: readonly { player: string, name: string, result: string }[] | null }} round
 */
export const keptIn = ({ kept }) =>
  Array.isArray(kept)
    ? kept.filter((winner) => ["player", "name", "result"].every((key) => typeof winner?.[key] === "string"))
    : [];

/**
 * A round's reveals, less any that make no sense. The check does not cover them, so a file's may be anything.
 * @param {Pick<import("sadari/protocol").LadderRound, "reveals">} round
 */
export const revealsIn = ({ reveals }) =>
  Array.isArray(reveals)
    ? reveals.filter((reveal) => Number.isFinite(reveal?.at) && Array.isArray(reveal.players))
    : [];
