import assert from "node:assert/strict";
import { test } from "node:test";
import {
  awaitsFirstTurn,
  hasLeader,
  mapOf,
  placeOf,
  shownStandings,
  standingsOf,
  winsOf,
} from "../../web/src/games/bridge/standings.js";
import { race, racer, survival } from "./bridge-rounds.js";

const places = (round) => standingsOf(round).map(({ racer, place }) => `${place} ${racer.player}`);

test("those who crossed lead in order of crossing, then the best, then the fewest attempts", () => {
  const round = race([
    racer("tried", { best: 2, attempt: 5 }),
    racer("second", { best: 3, status: "crossed", rank: 2 }),
    racer("behind", { best: 1 }),
    racer("first", { best: 3, status: "crossed", rank: 1, attempt: 9 }),
    racer("lucky", { best: 2, status: "quit" }),
  ]);
  assert.deepEqual(places(round), ["1 first", "2 second", "3 lucky", "4 tried", "5 behind"]);
});

test("ties go 1, 1, 3, in lane order", () => {
  const round = race([racer("a"), racer("b", { best: 1 }), racer("c", { best: 1 })]);
  assert.deepEqual(places(round), ["1 b", "1 c", "3 a"]);
  assert.deepEqual(
    round.racers.map((one) => placeOf(round, one)),
    [3, 1, 1],
  );
});

test("screens give no place before a step or a win, nor to those who await a turn, who come last", () => {
  const shown = (round) => shownStandings(round).map(({ racer, place }) => `${place} ${racer.player}`);
  const queue = [racer("next", { status: "waiting" }), racer("walker"), racer("fell", { best: 1 })];
  assert.deepEqual(shown(race(queue)), ["1 fell", "2 walker", "0 next"]);
  const stopped = { ...survival(["a", "b"], 1), status: "finished", end_reason: "host" };
  assert.deepEqual(shown(stopped), ["0 a", "0 b"]);
  const racers = [racer("a", { status: "quit", lives: 0 }), racer("b", { lives: 1 })];
  assert.deepEqual(shown({ ...stopped, racers, end_reason: "complete" }), ["1 b", "2 a"]);
});

test("the map marks the chosen panel of this attempt's steps, the upper row first", () => {
  assert.equal(mapOf(racer("a", { trail: "UU", position: 1 })), "[ O | X ]\n[   |   ]");
  assert.equal(mapOf(racer("a", { trail: "UDD", position: 3 })), "[ O |   |   ]\n[   | O | O ]");
  assert.equal(mapOf(racer("a")), "[   ]\n[   ]");
});

test("wins are counted by player, most first, under their latest name", () => {
  const won = (player, name) => ({ winner: { player, name } });
  const cancelled = { ...won("p1", "pobi"), status: "cancelled" };
  const rounds = [won("p1", "pobi"), { winner: null }, cancelled, won("p2", "jk"), won("p2", "JK")];
  assert.deepEqual(winsOf(rounds), [
    { player: "p2", name: "JK", wins: 2 },
    { player: "p1", name: "pobi", wins: 1 },
  ]);
});

test("nobody leads before a step has held, and only a relay's queue has yet to walk", () => {
  assert.equal(hasLeader(race([racer("a"), racer("b", { attempt: 2 })])), false);
  assert.equal(hasLeader(race([racer("a"), racer("b", { best: 1 })])), true);
  const racers = [{ status: "waiting" }, { status: "waiting", attempt: 2 }, {}].map((own) => racer("a", own));
  assert.deepEqual(racers.map(awaitsFirstTurn), [true, false, false]);
});
