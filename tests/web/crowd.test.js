/** Backing and cheering: what a tab sends and hears, and what a spectator is shown. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { outcomeOf, rememberedPick, rememberPick } from "../../web/src/games/bridge/crowd/pick.js";
import { MOST_SPRITES, spritesFor } from "../../web/src/games/bridge/crowd/sprites.js";
import { CHEERS, CHEERS_PER_SECOND } from "../../web/src/generated/limits.js";
import { Session } from "../../web/src/net/session.js";
import { emptyRoom, sockets } from "./fake-hub.js";

const [CLAP, FIRE] = CHEERS;
const running = (number) => ({ number, status: "running" });
const backs = (socket) =>
  socket.sent.filter(({ type }) => type === "back").map(({ player, round }) => [player, round]);

function watch(context) {
  const session = new Session("room", { origin: "https://hub", anonymous: false, changed() {} });
  context.after(() => session.stop());
  const socket = sockets.at(-1).welcome({ state: emptyRoom({ crowd: true, round: running(1) }) });
  let seq = 1;
  const happen = (...events) =>
    sockets.at(-1).deliver(...events.map((event) => ({ ...event, seq: ++seq, at: seq })));
  return { session, crowd: session.crowd, socket, happen };
}

test("a pick is sent once, and again to a new socket, also one made while the link was down", (context) => {
  const { session, crowd, socket } = watch(context);
  crowd.back("p1");
  crowd.back("p1");
  socket.deliver({ type: "crowd", round: 1, cheers: {}, backers: { p1: 3 } });
  assert.deepEqual([backs(socket), crowd.backersOf("p1")], [[["p1", 1]], 3]);
  for (const player of ["p1", "p2"]) {
    session.socket.drop();
    crowd.back(player);
    session.socket.probe();
    assert.deepEqual(backs(sockets.at(-1).welcome({ state: undefined })), [[player, 1]]);
    assert.equal(crowd.backersOf("p1"), 0);
  }
});

test("a pick and the counts outlast their round's end, and not the next start", (context) => {
  const { crowd, socket, happen } = watch(context);
  crowd.back("p1");
  socket.deliver({ type: "crowd", round: 1, cheers: {}, backers: { p1: 3 } });
  happen({ type: "round_ended", round: { number: 1, status: "finished" } });
  socket.deliver({ type: "crowd", round: 1, cheers: {}, backers: {} });
  assert.deepEqual([crowd.pick, crowd.backersOf("p1")], ["p1", 3]);
  happen({ type: "round_started", round: running(2) });
  socket.deliver({ type: "crowd", round: 1, cheers: {}, backers: { p1: 3 } });
  assert.deepEqual([crowd.pick, crowd.backersOf("p1"), backs(socket)], [null, 0, [["p1", 1]]]);
});

test("a pick is sent again when the host turns the crowd off and on", (context) => {
  const { crowd, socket, happen } = watch(context);
  crowd.back("p1");
  happen({ type: "room_set", crowd: false }, { type: "room_set", crowd: true });
  assert.equal(backs(socket).length, 2);
});

test("counts are hidden while the crowd is off, and return though the hub has no change to report", (context) => {
  const { crowd, socket, happen } = watch(context);
  socket.deliver({ type: "crowd", round: 1, cheers: {}, backers: { p1: 3 } });
  happen({ type: "room_set", crowd: false });
  assert.equal(crowd.backersOf("p1"), 0);
  happen({ type: "room_set", crowd: true });
  assert.equal(crowd.backersOf("p1"), 3);
  happen({ type: "room_set", crowd: false });
  socket.deliver({ type: "crowd", round: 1, cheers: {}, backers: {} });
  happen({ type: "room_set", crowd: true });
  assert.equal(crowd.backersOf("p1"), 0);
});

test("counts that a long resume brings ahead of their round are kept for it", (context) => {
  const { crowd, socket, happen } = watch(context);
  socket.deliver({ type: "crowd", round: 2, cheers: {}, backers: { p1: 3 } });
  assert.equal(crowd.backersOf("p1"), 0);
  happen({ type: "round_ended", round: { number: 1, status: "finished" } });
  happen({ type: "round_started", round: running(2) });
  assert.equal(crowd.backersOf("p1"), 3);
});

test("one's own cheer is heard at once and only once, and hammering stays within the hub's rate", (context) => {
  const { crowd, socket } = watch(context);
  const heard = [];
  crowd.listeners.add((cheers) => heard.push(cheers));
  crowd.cheer(CLAP, 0);
  socket.deliver({ type: "crowd", round: 1, cheers: { [CLAP]: 1 }, backers: {} });
  socket.deliver({ type: "crowd", round: 1, cheers: { [CLAP]: 4, [FIRE]: 2 }, backers: {} });
  assert.deepEqual(heard, [{ [CLAP]: 1 }, { [CLAP]: 4, [FIRE]: 2 }]);
  for (let now = 1000; now < 2000; now += 10) crowd.cheer(FIRE, now);
  assert.equal(socket.sent.filter(({ emoji }) => emoji === FIRE).length, CHEERS_PER_SECOND);
});

test("a few cheers rise one by one, and any number as a few that show every kind and its count", () => {
  assert.deepEqual(
    spritesFor({ [CLAP]: 2, [FIRE]: 1 }).map(({ emoji, label }) => emoji + label),
    [CLAP, CLAP, FIRE],
  );
  for (const count of [5, 9, 100, 1e6]) {
    const sprites = spritesFor({ ...Object.fromEntries(CHEERS.map((emoji) => [emoji, 1])), [CLAP]: count });
    assert.ok(sprites.length <= MOST_SPRITES);
    assert.deepEqual([...new Set(sprites.map(({ emoji }) => emoji))], CHEERS);
    assert.deepEqual(sprites.map(({ label }) => label).filter(Boolean), [`×${count}`]);
  }
});

test("a stage with room for two shows the first two kinds", () => {
  assert.deepEqual(spritesFor(Object.fromEntries(CHEERS.map((emoji) => [emoji, 7])), 2), [
    { emoji: CLAP, label: "×7" },
    { emoji: FIRE, label: "×7" },
  ]);
});

test("a pick wins only by crossing first, and is not called first for leading a race that nobody won", () => {
  const racer = (player, status, best, rank) => ({ player, status, best, rank, attempt: 1 });
  const round = (...racers) => ({ mode: "race", status: "finished", racers });
  const won = round(racer("p1", "quit", 1, 2), racer("p2", "crossed", 3, 1));
  assert.deepEqual(outcomeOf(won, "p2"), { lane: 1, hasWon: true, place: 1 });
  assert.deepEqual(outcomeOf(won, "p1"), { lane: 0, hasWon: false, place: 2 });
  assert.equal(outcomeOf(won, null), null);
  assert.deepEqual(outcomeOf(round(racer("p1", "walking", 2, 1)), "p1"), {
    lane: 0,
    hasWon: false,
    place: 0,
  });
});

test("a remembered pick belongs to its own round", () => {
  const round = { commitment: "a", players: ["p1"] };
  rememberPick(round, "p1");
  assert.deepEqual([rememberedPick(round), rememberedPick({ ...round, commitment: "b" })], ["p1", null]);
  rememberPick(round, null);
  assert.equal(rememberedPick(round), null);
});
