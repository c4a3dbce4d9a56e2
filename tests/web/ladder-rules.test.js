import assert from "node:assert/strict";
import test from "node:test";
import "./words.js";
import { ruleOdds } from "../../web/src/games/ladder/rules/odds.js";
import { oddsText, ruleLines } from "../../web/src/games/ladder/rules/text.js";
import { nextDrawTerms } from "../../web/src/games/ladder/setup/terms.js";
import { loadWords, setLanguage } from "../../web/src/ui/i18n.js";

await setLanguage("en");
await loadWords("rules");

const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((first) =>
        orders(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
      );

function* subsets(items, most, from = 0) {
  yield [];
  for (let at = from; most > 0 && at < items.length; at++)
    for (const rest of subsets(items, most - 1, at + 1)) yield [items[at], ...rest];
}

/** By counting every allowed deal: whether each result is as likely for one as for another. Null if none is. */
function areTrulyEqual({ names, results, rules }) {
  const read = rules.map((rule) => rule.split(":"));
  const keeps =
    (deal) =>
    ([kind, i, j]) =>
      kind === "never" ? deal[i] !== Number(j) : results[deal[i]] !== results[deal[j]];
  const deals = orders([...names.keys()]).filter((deal) => read.every(keeps(deal)));
  if (deals.length === 0) return null;
  const times = (lane, result) => deals.filter((deal) => results[deal[lane]] === result).length;
  // Where people draw each other, one's own name is left out of the comparison if nobody can get theirs.
  const neverOwn = names.every((name, lane) => results[lane] === name && times(lane, name) === 0);
  return results.every((result) => {
    const lanes = [...names.keys()].filter((lane) => !neverOwn || names[lane] !== result);
    return new Set(lanes.map((lane) => times(lane, result))).size === 1;
  });
}

test("odds are never called equal unless counting every deal shows it", () => {
  let claims = 0;
  for (const letters of [
    "xy",
    "ab",
    "xyy",
    "xyz",
    "abc",
    "bca",
    "xyyy",
    "xxyy",
    "xxyz",
    "wxyz",
    "abcd",
    "xxxyy",
  ]) {
    const [results, names] = [[...letters], [..."abcde".slice(0, letters.length)]];
    const pairs = names.flatMap((_, i) => names.map((_, j) => [i, j]));
    const possible = pairs.flatMap(([i, j]) => [`never:${i}:${j}`, ...(i < j ? [`apart:${i}:${j}`] : [])]);
    const notSelf = names.map((_, lane) => `never:${lane}:${lane}`);
    for (const some of subsets(possible, 3))
      for (const rules of [some, [...new Set([...notSelf, ...some])]]) {
        const draw = { names, results, rules };
        if (ruleOdds(draw)?.kind !== "equal") continue;
        claims += 1;
        assert.notEqual(areTrulyEqual(draw), false, JSON.stringify(draw));
      }
  }
  assert.ok(claims > 100);
});

function lobby(setup, { count = 4, out = "", picked = [] } = {}) {
  const players = [..."abcdefg".slice(0, count)].map((id) => ({
    id,
    name: id.toUpperCase(),
    out: id === out,
  }));
  return nextDrawTerms({
    players,
    picked,
    ladder: { results: [], fill: "none", apart: [], never: [], ...setup },
  });
}
const PAYS = { results: ["pays", "free"], fill: "last" };
const TEAMS = { results: ["1", "2"], fill: "cycle", apart: [["b", "a"]] };

test("a set-up's odds follow who is in", () => {
  assert.equal(oddsText(lobby(PAYS)), "");
  assert.equal(oddsText(lobby(TEAMS)), "1 rule, equal odds");
  assert.equal(oddsText(lobby(TEAMS, { count: 5 })), "1 rule, unequal odds");
  assert.equal(oddsText(lobby(TEAMS, { count: 5, out: "a" })), "");
  assert.equal(oddsText(lobby({ ...PAYS, apart: TEAMS.apart })), "1 rule, unequal odds");
  assert.equal(
    oddsText(
      lobby({
        fill: "numbers",
        never: [
          ["a", "4"],
          ["a", "5"],
        ],
      }),
    ),
    "1 rule, unequal odds",
  );
  assert.equal(oddsText(lobby({ fill_names: true })), "1 rule, equal odds");
  const rigged = { ...PAYS, never: [..."abcdef"].map((id) => [id, "pays"]) };
  assert.equal(oddsText(lobby(rigged, { count: 7 })), "6 rules, unequal odds");
});

test("a few kept apart among uneven teams are no warning", () => {
  const kindOf = (setup, count) => ruleOdds(lobby(setup, { count })).kind;
  assert.deepEqual([kindOf(TEAMS, 3), kindOf(TEAMS, 5)], ["unequal", "uneven"]);
  const pairs = ["ab", "cd"].map((pair) => [...pair]);
  assert.equal(kindOf({ ...TEAMS, apart: pairs }, 5), "unequal");
  assert.equal(kindOf({ ...PAYS, apart: TEAMS.apart }, 7), "unequal");
});

test("couples are no warning, unless they leave someone few to draw", () => {
  const santa = (partners, count) =>
    lobby({ fill_names: true, apart: [...partners].map((id) => ["a", id]) }, { count });
  assert.equal(oddsText(santa("b", 4)), "2 rules, odds differ for some");
  assert.equal(ruleOdds(santa("bc", 7)).kind, "couples");
  assert.equal(oddsText(santa("bc", 4)), "3 rules, unequal odds");
  assert.equal(ruleOdds(santa("bcd", 7)).kind, "unequal");
  const spared = lobby({ fill_names: true, apart: TEAMS.apart }, { count: 7 });
  assert.equal(ruleOdds({ ...spared, rules: [...spared.rules, "never:2:3"] }).kind, "unequal");
});

test("a rotation that is over is judged as the draw that starts it anew", () => {
  const setup = { ...PAYS, no_repeats: true, never: [["d", "pays"]] };
  assert.equal(lobby(setup, { picked: [..."abc"] }).names.length, 4);
});

test("a record's rules are told as a host would set them", () => {
  const spared = { names: [..."ABC"], results: ["pays", "free", "free"], rules: ["never:0:1", "never:0:2"] };
  assert.deepEqual(ruleLines(spared), ["A does not get “free”"]);
  const santa = lobby({ fill_names: true, apart: [["a", "b"]], never: [["c", "d"]] });
  assert.deepEqual(ruleLines(santa, ["A", "B", "C", "(removed)"]), [
    "Nobody draws themselves",
    "A and B do not draw each other",
    "C does not get “(removed)”",
  ]);
});
