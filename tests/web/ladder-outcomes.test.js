import assert from "node:assert/strict";
import test from "node:test";
import { linesOf, prizeOf, sorted } from "../../web/src/views/ladder/outcomes.js";
import { winnersOf } from "../../web/src/views/ladder/winners.js";

test("results sort as entered, and names as a person would sort them", () => {
  const results = ["1", "2", "10"];
  const rows = [
    { lane: 2, name: "가", result: "2" },
    { lane: 0, name: "나10", result: "10" },
    { lane: 1, name: "나9", result: "1" },
  ];
  const lines = (order) => linesOf(sorted(rows, order, results, "ko"));
  assert.equal(lines("result"), "나9 : 1\n가 : 2\n나10 : 10");
  assert.equal(lines("name"), "가 : 2\n나9 : 1\n나10 : 10");
  assert.equal(lines("lane"), "나10 : 10\n나9 : 1\n가 : 2");
});

test("a prize is the rarer of two results, and even teams have none", () => {
  assert.equal(prizeOf(["pays", "free"]), "pays");
  assert.equal(prizeOf(["win", "win", "miss", "miss", "miss"]), "win");
  assert.equal(prizeOf(["1", "2", "3"]), null);
  assert.equal(prizeOf(["A", "B", "A", "B"]), null);
});

test("winners can sit out only if the set-up still fits the rest", () => {
  const results = ["win", "win", "miss", "miss", "miss"];
  const round = {
    status: "finished",
    results,
    outcomes: results.map((result, player) => ({ player, result })),
  };
  const count = (fill, entered) => winnersOf(round, { fill, results: results.slice(0, entered) }).length;
  assert.deepEqual([count("last", 3), count("last", 4), count("none", 5), count("cycle", 2)], [2, 0, 0, 0]);
});
