import assert from "node:assert/strict";
import { test } from "node:test";
import { bridge } from "../../web/src/games/bridge/game.js";
import { shownStandings, standingsOf, winnersOf } from "../../web/src/games/bridge/standings.js";
import { applyBridgeEvent } from "../../web/src/games/bridge/state.js";
import { closed, fell, race, racer, relay, stepped, survival } from "./bridge-rounds.js";

const play = (round, ...events) => events.reduce(applyBridgeEvent, round);
const chose = (player) => ({ type: "chose", at: 1500, player });
const quit = (player) => ({ type: "quit", at: 1600, player, attempt: 1, status: "quit" });
const places = (rows) => rows.map(({ racer, place }) => `${place} ${racer.player}`);

test("a choice is listed until its racer quits, and an outage brings a fresh clock", () => {
  const fresh = { type: "turn_passed", player: null, turn_ends_at: 30_000 };
  const round = play(survival(["a", "b", "c"], 2), chose("a"), chose("b"), quit("a"), fresh);
  assert.deepEqual([round.survival.chosen, round.survival.turn_ends_at], [["b"], 30_000]);
  assert.deepEqual(round.racers[0], racer("a", { status: "quit", lives: 0 }));
});

test("a wrong panel or no choice costs a life, and whoever has one left goes on", () => {
  const hurt = stepped("a", 0, "D", { safe: false, lives: 1 });
  const first = play(survival(["a", "b"], 2), chose("a"), hurt, closed(0, "U", { missed: ["b"] }));
  const second = play(first, fell("a", 1, "U", { lives: 0 }), closed(1, "D", { missed: ["b"] }));
  const out = { position: 1, best: 1, lives: 0, status: "fallen" };
  assert.deepEqual(second.racers, [
    racer("a", { ...out, trail: "DU", moved_at: 2001 }),
    racer("b", { ...out, trail: "--" }),
  ]);
  assert.deepEqual(first.survival, { step: 1, opens_at: 5000, turn_ends_at: 25_000, chosen: [], known: "U" });
});

test("survival ranks by steps and then lives, and only a complete one has winners", () => {
  const at = (player, best, lives) => racer(player, { best, lives, status: lives ? "crossed" : "fallen" });
  const racers = [at("a", 2, 0), at("b", 3, 1), at("c", 3, 2), at("d", 3, 2)];
  const round = { ...survival([]), racers, end_reason: "complete" };
  assert.deepEqual(places(standingsOf(round)), ["1 c", "1 d", "3 b", "4 a"]);
  assert.deepEqual(places(winnersOf(round)), ["1 c", "1 d"]);
  assert.deepEqual(winnersOf({ ...round, end_reason: "host" }), []);
  assert.deepEqual(winnersOf({ ...round, racers: [at("a", 2, 0)] }), []);
});

test("whoever had no turn in an ended relay is shown last, with no place", () => {
  const round = { ...relay(["a", "b", "c"]), status: "finished" };
  round.racers[0] = racer("a", { best: 1 });
  round.racers[2] = racer("c", { status: "waiting", attempt: 2 });
  assert.deepEqual(places(shownStandings(round)), ["1 a", "2 c", "0 b"]);
});

test("the first crossing can bring the end forward, and a series is replaced whole", () => {
  const crossing = stepped("a", 2, "U", { status: "crossed", rank: 1, ends_at: 22_000 });
  assert.equal(play(race([racer("a"), racer("b")]), crossing, stepped("b", 0, "U")).ends_at, 22_000);
  assert.deepEqual(bridge.apply({ series: null }, { type: "series_set", series: { rounds: 3 } }), {
    series: { rounds: 3 },
  });
});
