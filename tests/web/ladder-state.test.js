import assert from "node:assert/strict";
import test from "node:test";
import { applyLadderEvent } from "../../web/src/state/ladder.js";

const frozen = Object.freeze;
const round = frozen({
  fingerprint: "aa",
  extra_rungs: frozen([]),
  outcomes: frozen([]),
  reveals: frozen([]),
});

test("an added rung brings a new fingerprint and closing time", () => {
  const rung = { player: "p1", row: 3, gap: 0 };
  const changes = { fingerprint: "bb", rungs_close_at: 9 };
  const next = applyLadderEvent(round, { type: "rung_added", seq: 4, at: 7, ...rung, ...changes });
  assert.deepEqual(next, { ...round, ...changes, extra_rungs: [rung] });
});

test("a reveal keeps its outcomes and its time", () => {
  const outcomes = [{ player: "p2", name: "둘", column: 0, result: "꽝" }];
  const next = applyLadderEvent(round, { type: "revealed", seq: 4, at: 7, outcomes });
  assert.deepEqual(next, { ...round, outcomes, reveals: [{ at: 7, players: ["p2"] }] });
});
