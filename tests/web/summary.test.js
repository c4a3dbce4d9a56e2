import "./words.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { summarize } from "../../web/src/games/ladder/summary.js";
import { loadWords } from "../../web/src/ui/i18n.js";

await loadWords("common");

/** The last player gets the first result. */
function drawOf(results, more) {
  const players = results.map((_, lane) => `p${lane + 1}`);
  const outcomes = players.map((player, lane) => ({ player, result: results.at(-1 - lane) }));
  return { players, names: [..."abc"], results, outcomes, ...more };
}

const lineOf = ({ title, people }) => `${title}: ${people.map(({ name }) => name)}`;

test("a payer is set apart from the rest, as a loss", () => {
  const { kind, groups, rest, mood } = summarize(drawOf(["☕", "x", "x"], { fill: "last" }), {
    removed: [],
  });
  assert.deepEqual([kind, groups.map(lineOf), lineOf(rest), mood], ["picked", ["☕: c"], "x: a,b", "scream"]);
});

test("the winners who stand are named beside a replacement, and masked like anyone", () => {
  const kept = [
    { player: "p7", name: "rude", result: "Bike" },
    { player: "p8", name: "h", result: "Pen" },
  ];
  const { groups, mood } = summarize(drawOf(["Bike", "x", "x"], { fill: "last", kept }), {
    removed: ["p7"],
  });
  assert.deepEqual([groups.map(lineOf), mood], [["Bike: c,(removed)", "Pen: h"], "calm"]);
});

test("a bill lists every share under its total", () => {
  const bill = { total: 600, currency: "USD", locale: "en" };
  const round = drawOf(["$3", "$2", "$1"], { bill, amounts: [300, 200, 100] });
  const { kind, groups, caption } = summarize(round, { removed: [] });
  assert.deepEqual([kind, groups.map(lineOf), caption], ["list", ["$3: c", "$2: b", "$1: a"], "$6.00"]);
});

test("a hidden name is masked as a result too", () => {
  const { groups } = summarize(drawOf([..."abc"], { fill: "names" }), { removed: ["p1"] });
  assert.deepEqual(groups.map(lineOf), ["(removed): c", "b: b", "c: (removed)"]);
});

test("a public draw that was cancelled has nothing to sum up", () => {
  const round = { players: ["p1", "p2"], names: ["a", "b"], results: ["Space", "None"], fill: "last" };
  assert.deepEqual(summarize({ ...round, outcomes: [] }, { removed: [] }), { kind: "list", groups: [] });
});
