/** What a draw's rules come to: how many a host would count, and whether they leave the odds equal. */

import { tally } from "../outcomes.js";

/** @import { LadderRound } from "sadari/protocol" */

/**
 * @typedef {Pick<LadderRound, "names" | "results"> & { rules?: readonly string[] }} RuledDraw
 *   A record, or what `nextDrawTerms` makes of a set-up.
 * @typedef {"equal" | "couples" | "uneven" | "unequal"} OddsKind
 *   All but the first are unequal. `couples` in a gift exchange, and a few kept apart among `uneven` teams,
 *   are the everyday cases, which get no warning colour.
 * @typedef {{ kind: "not_self" }
 *   | { kind: "apart" | "couple", lane: number, other: number }
 *   | { kind: "never", lane: number, place: number }} PlainRule
 *   A `couple` do not draw each other. `place` is the first of the results with that text.
 */

/** Whether people draw each other. @param {Pick<RuledDraw, "names" | "results">} draw */
export const drawsNames = ({ names, results }) => results.every((result, at) => result === names[at]);

/**
 * A draw's rules as a host sets them. The record has one for each copy of a result, one for each person who
 * does not draw themselves, and two for a couple.
 * @param {RuledDraw} draw
 * @returns {PlainRule[]}
 */
export function plainRules({ names, results, rules = [] }) {
  const written = new Set(rules);
  const isBarred = (/** @type {number} */ lane, /** @type {number} */ place) =>
    written.has(`never:${lane}:${place}`);
  const isExchange = drawsNames({ names, results }) && names.every((_, lane) => isBarred(lane, lane));
  /** @type {Map<string, PlainRule>} */
  const plain = new Map();
  if (isExchange && rules.length > 0) plain.set("not_self", { kind: "not_self" });
  for (const text of rules) {
    const [lane, other] = text.split(":").slice(1).map(Number);
    if (text.startsWith("apart")) plain.set(text, { kind: "apart", lane, other });
    else if (!isExchange || !isBarred(other, lane)) {
      const place = results.indexOf(results[other]);
      plain.set(`${lane} ${place}`, { kind: "never", lane, place });
    } else if (lane < other) plain.set(text, { kind: "couple", lane, other });
  }
  return [...plain.values()];
}

/**
 * Null for a draw with no rules. As in the hub's exports, odds count as equal only where symmetry shows it:
 * nobody draws themselves and that is all, or people are kept apart among results that occur equally often.
 * @param {RuledDraw} draw
 * @returns {{ count: number, kind: OddsKind } | null}
 */
export function ruleOdds(draw) {
  const rules = plainRules(draw);
  return rules.length > 0 ? { count: rules.length, kind: oddsKind(draw, rules) } : null;
}

/** @type {(draw: RuledDraw, rules: PlainRule[]) => OddsKind} */
function oddsKind(draw, rules) {
  const copies = tally(draw.results);
  const areAll = (/** @type {PlainRule["kind"]} */ wanted) => rules.every(({ kind }) => kind === wanted);
  const [fewest, most] = [Math.min(...copies.values()), Math.max(...copies.values())];
  if (areAll("not_self")) return most === 1 ? "equal" : "unequal";
  if (!areAll("apart")) return areJustCouples(rules, draw.names.length) ? "couples" : "unequal";
  if (most === fewest) return "equal";
  // With as many rules as a result has places, someone can be shut out of it.
  return most === fewest + 1 && rules.length < fewest ? "uneven" : "unequal";
}

/**
 * Whether the rules only keep couples apart, and leave everyone most of the others to draw.
 * Keeping one person from all but a few would steer the draw as any other rule can.
 * @param {PlainRule[]} rules
 * @param {number} size
 */
function areJustCouples(rules, size) {
  const partners = Array(size).fill(0);
  for (const rule of rules) {
    if (rule.kind === "couple") for (const lane of [rule.lane, rule.other]) partners[lane] += 1;
    else if (rule.kind !== "not_self") return false;
  }
  return partners.every((count) => 2 * count < size - 1);
}
