import assert from "node:assert/strict";
import test from "node:test";
import "./words.js";
import { replaceable, winnersToLeaveOut } from "../../web/src/games/ladder/host/winners.js";
import { nextStep, setupProblem, startDraw, startProblem } from "../../web/src/games/ladder/setup/start.js";
import { absentFrom, seatsOf } from "../../web/src/games/ladder/views/people.js";

/** `id:name`, or a name that is its own id. A minus sign before it sits the player out. */
function seat(entry) {
  const parts = entry.replace("-", "").split(":");
  return { id: parts[0], name: parts.at(-1), out: entry.startsWith("-") };
}
const seats = (text) => text.split(" ").map(seat);
const ids = (people) => people.map(({ id }) => id).join(" ");

function draw(entries, picked = "", changes = {}) {
  const [players, names] = ["id", "name"].map((field) => seats(entries).map((person) => person[field]));
  return { status: "finished", players, names, picked: picked.split(" "), kept: [], ...changes };
}

function room(seated, picked = "", setup = {}) {
  const ladder = {
    results: ["win", "miss"],
    fill: "last",
    no_repeats: false,
    bill: null,
    never: [],
    ...setup,
  };
  return { players: seats(seated), picked: picked.split(" "), ladder, round: null, last_pick: null };
}

test("again without leaves out this draw's winners, and the earlier ones while enough remain", () => {
  const leftOut = (state) => ids(winnersToLeaveOut(state, draw("a b c d", "b")));
  assert.equal(leftOut(room("a b c d")), "b");
  assert.equal(leftOut(room("a b c d", "a gone")), "a b");
  assert.equal(leftOut(room("a b c d", "a c")), "b");
  assert.equal(leftOut(room("a b -c -d")), "");
});

test("again without is not offered for teams, a cancelled draw, or once no repeats is on", () => {
  const round = draw("a b c d", "b");
  assert.deepEqual(winnersToLeaveOut(room("a b c d", "", { fill: "cycle" }), round), []);
  assert.deepEqual(winnersToLeaveOut(room("a b c d"), { ...round, status: "cancelled" }), []);
  assert.deepEqual(winnersToLeaveOut(room("a b c d", "b", { no_repeats: true }), round), []);
});

test("someone who left and came back under the same name is the same person", () => {
  assert.equal(ids(seatsOf(seats("p1:Mina"), seats("p2:Jun p3:ｍina"))), "p3");
  assert.equal(ids(winnersToLeaveOut(room("b c p4:Mina"), draw("p1:Mina b c", "p1"))), "p4");
  assert.equal(ids(absentFrom(draw("p1:Mina b"), seats("b p3:Mina p4:Jun"))), "p4");
});

test("a renamed winner is still the winner, and a newcomer with their old name is not", () => {
  assert.equal(ids(winnersToLeaveOut(room("p1:Zoe b c p4:Mina"), draw("p1:Mina b c", "p1"))), "p1");
});

test("one winner of several can be redrawn, and then another, while two others are in", () => {
  assert.equal(ids(replaceable(room("a b c d"), draw("a b c d", "a b"))), "a b");
  assert.equal(ids(replaceable(room("a b c -d"), draw("a b c d", "a b"))), "");
  assert.equal(ids(replaceable(room("a b c d"), draw("a b c d", "a"))), "");
  assert.equal(ids(replaceable(room("a b c d"), draw("a b c d", "a", { no_repeats: true }))), "a");
  assert.equal(ids(replaceable(room("a b c", "a b"), draw("a b c", "a", { no_repeats: true }))), "");
  const redraw = draw("c d e", "c", { replaces: "a", kept: [{ player: "b", name: "b" }] });
  assert.equal(ids(replaceable(room("-a b c d e"), redraw)), "b c");
});

test("with no repeats the last ones need no ladder, and then it starts over", () => {
  const step = (seated, picked, results = ["win", "miss"]) =>
    nextStep(room(seated, picked, { no_repeats: true, results }));
  assert.equal(step("a b c", "a"), "draw");
  assert.equal(step("a b c", "a b"), "pick_last");
  assert.equal(step("a b -c", "a"), "pick_last");
  assert.equal(step("a b c", "a", ["win", "win", "miss"]), "pick_last");
  assert.equal(step("a b c", "a b c"), "start_over");
  assert.equal(step("a", "gone"), "draw");
  assert.equal(nextStep(room("a b c", "a b c")), "draw");
});

test("a set-up fits the head counts that the hub would draw it for", () => {
  const fitting = (fill, entered, bill) =>
    [1, 2, 3, 4].filter((count) => !setupProblem({ fill, results: Array(entered).fill("x"), bill }, count));
  assert.deepEqual(fitting("numbers", 3), [2, 3, 4]);
  assert.deepEqual(fitting("last", 3), [3, 4]);
  assert.deepEqual(fitting("cycle", 2), [2, 3, 4]);
  assert.deepEqual(fitting("none", 3), [3]);
  assert.deepEqual(fitting("none", 0, { total: 100 }), [2, 3, 4]);
  assert.deepEqual(startProblem(room("a -b -c")), { reason: "too_few", needed: 2, players: 1 });
});

test("only a draw for coffee reveals itself", async () => {
  const sent = [];
  for (const use of ["coffee", "class", "stream", null])
    await startDraw({ state: room("a b"), use, send: async ({ auto_reveal }) => sent.push(auto_reveal) });
  assert.deepEqual(sent, [true, false, false, false]);
});

test("a start that someone else's overtook is no error, and any other refusal is", async () => {
  const context = { state: room("a b"), send: () => Promise.reject(new Error("refused")) };
  await assert.rejects(startDraw(context), /refused/);
  const overtaken = startDraw(context);
  context.state = { ...context.state, round: { number: 1 } };
  await overtaken;
});

test("a rotation ends without whoever is spared its prize", () => {
  const step = (picked) => nextStep(room("a b c d", picked, { no_repeats: true, never: [["d", "win"]] }));
  assert.deepEqual(["a", "a b", "a b c"].map(step), ["draw", "pick_last", "start_over"]);
});
