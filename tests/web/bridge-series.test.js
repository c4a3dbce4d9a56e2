import assert from "node:assert/strict";
import { test } from "node:test";
import "./words.js";
import {
  championsOf,
  isWonOnWins,
  listed,
  rowsOf,
  tableTitle,
} from "../../web/src/games/bridge/series/table.js";
import {
  endReasonText,
  outcomeText,
  stampOf,
  verdictText,
} from "../../web/src/games/bridge/views/outcome.js";
import { titleIn } from "../../web/src/games/bridge/views/series-title.js";
import { games } from "../../web/src/games/registry.js";
import { loadWords } from "../../web/src/ui/i18n.js";
import { race, racer, relay, survival } from "./bridge-rounds.js";

await loadWords("bridge");
await loadWords("series");

const row = (player, rank, points, gained, wins) => ({ player, name: player, rank, points, gained, wins });
const ended = (round, end_reason = "complete") => ({ ...round, status: "finished", end_reason });
const crossed = (player) => racer(player, { status: "crossed", rank: 1, best: 3, moved_at: 3500 });
const outcomes = (round) => round.racers.map((racer) => outcomeText(round, racer));

test("movement is from the table before, in which wins broke ties and a latecomer had no place", () => {
  const table = [
    row("b", 1, 26, 10, 1),
    row("a", 2, 16, 0, 1),
    row("late", 3, 8, 8, 0),
    row("z", 4, 0, 0, 0),
  ];
  const round = ended(race([crossed("b")]));
  assert.deepEqual(
    rowsOf({ table }, round).map(({ moved }) => moved),
    [1, -1, 0, 0],
  );
  assert.ok(rowsOf({ table }, { ...round, status: "cancelled" }).every((row) => !row.moved && !row.gained));
});

test("a row says when wins put it ahead of its equal", () => {
  const table = [row("b", 1, 16, 10, 1), row("a", 2, 16, 8, 0)];
  const rows = rowsOf({ table }, ended(race([crossed("b")])));
  assert.deepEqual(
    rows.map(({ leadsOnWins }) => leadsOnWins),
    [true, false],
  );
});

test("a small table lists everyone, and a large one those with points", () => {
  const rows = Array.from({ length: 500 }, (_, index) => ({ points: index < 2 ? 10 : 0 }));
  assert.deepEqual([listed(rows.slice(0, 3)).length, listed(rows).length], [3, 2]);
});

test("the title is shared in a tie, goes by wins among equals, and needs a point", () => {
  const champions = (is_over, ...table) => championsOf({ is_over, table }).map(({ player }) => player);
  const [a, b, c] = [row("a", 1, 18, 0, 1), row("b", 1, 18, 0, 1), row("c", 3, 18, 0, 0)];
  assert.deepEqual(champions(true, a, b, c), ["a", "b"]);
  assert.deepEqual(champions(false, a, b), []);
  assert.deepEqual(champions(true, row("a", 1, 0, 0, 0)), []);
  assert.equal(isWonOnWins({ is_over: true, table: [a, b] }), false);
  assert.equal(isWonOnWins({ is_over: true, table: [a, b, c] }), true);
});

test("a round keeps its number in the series once it has been counted", () => {
  const round = race([racer("a")], { number: 9 });
  const title = (round, played, is_over) => titleIn({ series: { rounds: 3, played, is_over } }, round);
  assert.match(title(round, 1, false), /^Round 2 of 3 ·/);
  assert.match(title(ended(round), 2, false), /^Round 2 of 3 ·/);
  assert.match(title(ended(round), 2, true), /^Round 2 of 3 ·/);
  assert.match(titleIn({ series: null }, round), /^Round 9 ·/);
});

test("only who fell, and was not stopped from going again, has failed", () => {
  const stamps = (round) => round.racers.map((racer) => stampOf(round, racer).text);
  const afterFall = { trail: "U", position: 0 };
  const field = race([
    racer("walking"),
    racer("fallen", { status: "fallen", ...afterFall }),
    racer("gave up after a fall", { status: "quit", ...afterFall }),
    racer("quit, left or timed out", { status: "quit" }),
  ]);
  const quitters = ["Failure", "Did not finish"];
  for (const reason of ["host", "seed_replaced"])
    assert.deepEqual(stamps(ended(field, reason)), ["Did not finish", "Did not finish", ...quitters]);
  assert.deepEqual(stamps(ended(field, "time_limit")), ["Out of time", "Out of time", ...quitters]);

  const queued = racer("c", { status: "waiting", attempt: 2 });
  const won = { ...relay([..."abc"]), racers: [crossed("a"), field.racers[1], queued] };
  assert.deepEqual(stamps(ended(won)), ["Success", "Failure", "Did not finish"]);
  assert.deepEqual(outcomes(ended(relay(["a", "b"]), "host")), ["Did not finish · 1 try · 0/3", "No turn"]);

  const lasted = (reason) => stamps(ended(survival(["a", "b"]), reason))[0];
  assert.deepEqual(["complete", "host", "time_limit"].map(lasted), [
    "Survived",
    "Did not finish",
    "Out of time",
  ]);
});

test("nobody wins a cancelled round, though they had crossed", () => {
  const round = ended(race([crossed("a"), racer("b")]), "host");
  assert.equal(verdictText(round, round.names), "a wins!");
  assert.equal(verdictText({ ...round, status: "cancelled" }, round.names), "Nobody wins a cancelled round");
});

test("the finish closes only after a crossing", () => {
  const racers = [crossed("a"), racer("b", { best: 2 })];
  const closed = ended(race(racers, { finish_window_s: 20 }), "time_limit");
  assert.deepEqual(outcomes(closed), ["Success · 1 try · 2.50 s", "Out of time · 1 try · 2/3"]);
  assert.equal(endReasonText(closed), "The finish closed");
  assert.equal(endReasonText({ ...closed, racers: racers.slice(1) }), "Time ran out");
});

test("survival is told in steps and lives, and may have several winners or none", () => {
  const round = ended(survival([..."abcd"], 2));
  assert.equal(verdictText(round, round.names), "4 share the win!");
  assert.equal(verdictText({ ...round, end_reason: "host" }, round.names), "Ended with 4 still in");
  const out = [racer("c", { status: "fallen", best: 1, lives: 0 }), racer("d", { status: "quit", lives: 0 })];
  round.racers = [{ ...crossed("a"), lives: 1 }, { ...crossed("b"), lives: 1 }, ...out];
  assert.equal(verdictText(round, round.names), "a, b share the win!");
  assert.deepEqual(outcomes(round).slice(1), [
    "Survived · 1 life · 3/3",
    "Out at step 2 · 1/3",
    "Out at step 1 · 0/3",
  ]);
  assert.equal(verdictText({ ...round, racers: out }, round.names), "Nobody survived");
});

test("a table names no round before one has counted", () => {
  const title = (played) => tableTitle({ rounds: 3, played, is_over: false });
  assert.deepEqual([title(0), title(1)], ["Series", "After round 1 of 3"]);
});

test("the clicker is offered between the rounds of a series, and not while a public draw waits", () => {
  const takes = (round, series = null) => Boolean(games[round.game].takesClicker({ round, series }));
  const round = race([racer("a")]);
  assert.deepEqual(
    [takes(ended(round), { is_over: false }), takes(round, { is_over: false }), takes(ended(round))],
    [true, false, false],
  );
  const lastReveal = { round: ended(round), series: { is_over: false } };
  assert.equal(games.bridge.takesClicker(lastReveal, true), false);
  const draw = { game: "ladder", status: "running" };
  assert.deepEqual(
    [takes(draw), takes({ ...draw, beacon: {} }), takes(ended({ ...draw, beacon: {} }))],
    [true, false, true],
  );
});
