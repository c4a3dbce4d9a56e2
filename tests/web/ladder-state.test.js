import assert from "node:assert/strict";
import test from "node:test";
import { applyLadderEvent, onlyRulesMoved, takesRungs } from "../../web/src/games/ladder/state.js";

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
  const next = applyLadderEvent(round, { type: "revealed", seq: 4, at: 7, outcomes, by_result: true });
  assert.deepEqual(next, { ...round, outcomes, reveals: [{ at: 7, players: ["p2"], by_result: true }] });
});

test("rungs are taken until the time is up, a result is out or nobody is left to add one", () => {
  const open = { ...round, status: "running", started_at: 0, rungs_close_at: 9, players: ["p1", "p2", "p3"] };
  const seat = (id, claimed = true) => ({ id, claimed });
  const seats = [seat("p1"), seat("p2"), seat("p3", false), seat("p4")];
  const added = { ...open, extra_rungs: [{ player: "p1" }] };
  assert.equal(takesRungs(added, seats, 8), true);
  assert.equal(takesRungs(added, seats, 9), false);
  assert.equal(takesRungs(added, seats.toSpliced(1, 1), 8), false);
  assert.equal(takesRungs(added, seats.with(1, seat("p2", false)), 8), false);
  assert.equal(takesRungs({ ...open, reveals: [{}] }, seats, 8), false);
  assert.equal(takesRungs({ ...open, status: "cancelled" }, seats, 8), false);
  assert.equal(takesRungs({ ...open, rungs_close_at: 0 }, seats, -5), false);
});

test("a rule that follows someone to a new seat is told from a host's change", () => {
  const before = { label: "Teams", apart: [["p1", "p2"]], never: [["p2", "A"]] };
  const moved = (changes) =>
    onlyRulesMoved(before, { ladder: { ...before, ...changes }, players: [{ id: "p2" }, { id: "p3" }] });
  assert.equal(moved({ apart: [["p3", "p2"]] }), true);
  assert.equal(moved({ apart: [["p3", "p2"]], label: "Groups" }), false);
  assert.equal(moved({ never: [] }), false);
  assert.equal(onlyRulesMoved(null, { ladder: before, players: [] }), false);
});
