import assert from "node:assert/strict";
import test from "node:test";
import { classicOdds } from "../../web/src/games/ladder/odds/classic.js";

test("classic odds are those that the docs give for the leftmost player", () => {
  const extremes = (columns, rows) => {
    const odds = classicOdds(columns, rows, 0);
    return [(100 * odds[0]).toFixed(1), (100 * odds[columns - 1]).toFixed(columns === 4 ? 1 : 2)];
  };
  assert.deepEqual(extremes(4, 5), ["37.7", "11.3"]);
  assert.deepEqual(extremes(8, 10), ["29.0", "0.59"]);
  assert.deepEqual(extremes(35, 30), ["17.6", "0.00"]);
  assert.equal(classicOdds(35, 30, 0)[34], 0);
});

test("a path ends somewhere", () => {
  const total = classicOdds(500, 1000, 250).reduce((sum, chance) => sum + chance);
  assert.ok(Math.abs(total - 1) < 1e-9);
});
