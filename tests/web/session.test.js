import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { changeHostKey } from "../../web/src/net/host-key.js";
import { keysOf, saveKeys, takeFromLink } from "../../web/src/net/keys.js";
import { Session } from "../../web/src/net/session.js";
import { backoff } from "../../web/src/net/socket.js";
import { seenRound } from "../../web/src/verify/notes.js";
import { observeRounds } from "../../web/src/verify/observer.js";
import { emptyRoom, settled, sockets, stored } from "./fake-hub.js";

const RESUMED = { resumed: true, state: undefined };
const SEATED = { you: { player: "p1", host: false } };
const latest = () => sockets.at(-1);
const joined = (seq) => ({ type: "player_joined", seq, at: seq * 10, player: `p${seq}`, name: `n${seq}` });

function enter({ observed = false, anonymous = false } = {}) {
  let observe = () => {};
  const session = new Session("room", { origin: "https://hub", anonymous, changed: () => observe() });
  if (observed) observe = observeRounds(session);
  return session;
}

function closeAndWait(code) {
  latest().onclose({ code });
  mock.timers.tick(8000);
  return latest();
}

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout"] });
  sockets.length = 0;
  stored.clear();
});
afterEach(() => mock.timers.reset());

test("a reconnect resumes by seq and at, with the same token", () => {
  const session = enter();
  const first = latest().welcome({}, joined(2));
  const second = closeAndWait(1006);
  assert.equal(session.connection, "reconnecting");
  second.welcome({ ...RESUMED, seq: 3 }, joined(2), joined(3));
  assert.equal(second.url, "wss://hub/ws/room");
  assert.match(first.sent[0].token, /^[0-9a-f]{32}$/);
  assert.deepEqual(second.sent[0], { type: "hello", token: first.sent[0].token, after: { seq: 2, at: 20 } });
  assert.deepEqual(
    session.state.players.map(({ id }) => id),
    ["p2", "p3"],
  );
  assert.equal(session.connection, "live");
});

test("an overlay sends no secret", () => {
  saveKeys("room", { hostKeys: ["key"] });
  enter({ anonymous: true });
  assert.deepEqual(latest().welcome().sent[0], { type: "hello", after: null });
});

test("a gap is never applied, and an unknown event is no gap", () => {
  const session = enter();
  const first = latest().welcome({}, { type: "from_the_future", seq: 2, at: 20 });
  first.deliver(joined(4));
  assert.ok(first.closed);
  assert.deepEqual([session.bookmark.seq, session.state.players], [2, []]);
});

test("a command waits for the link, and is resent with its id until answered", async () => {
  const session = enter();
  const sending = session.send({ type: "leave" });
  const [command] = latest().welcome().commands;
  const second = closeAndWait(1012).welcome(RESUMED);
  for (const code of ["unavailable", "too_fast", "rate_limited"]) {
    second.deliver({ type: "error", id: command.id, code, retry_after_ms: 100 });
    mock.timers.tick(100);
  }
  assert.deepEqual(second.commands, Array(4).fill(command));
  second.deliver({ type: "ack", id: command.id, seq: 1 });
  assert.equal((await sending).seq, 1);
  assert.deepEqual(closeAndWait(1006).welcome(RESUMED).commands, []);
});

const MINUTE = 60_000;
const EXPIRED = { code: "unavailable", params: { reason: "expired" } };

/** Moves one clock and runs no timer. In sleep `Date` goes on while `performance` stands still. */
function jump(context, clock, ms) {
  const now = clock.now();
  context.mock.method(clock, "now", () => now + ms);
}

for (const [what, clock] of [
  ["a phone has slept", Date],
  ["time has passed with the date set back", performance],
]) {
  test(`a command is not resent once ${what} for as long as the hub remembers it`, async (context) => {
    const session = enter();
    latest().welcome();
    const sending = session.send({ type: "add_players", names: ["a"] });
    const next = closeAndWait(1006);
    jump(context, clock, 9 * MINUTE);
    assert.deepEqual(next.welcome(RESUMED).commands, []);
    await assert.rejects(sending, EXPIRED);
  });
}

test("a command's age counts from its first sending, not from its last", async (context) => {
  const session = enter();
  const socket = latest().welcome();
  const sending = session.send({ type: "leave" });
  for (const copies of [2, 2]) {
    socket.deliver({ type: "error", id: socket.commands[0].id, code: "unavailable", retry_after_ms: 100 });
    jump(context, Date, 5 * MINUTE);
    mock.timers.tick(100);
    assert.equal(socket.commands.length, copies);
  }
  await assert.rejects(sending, EXPIRED);
});

test("the sender is told of an unknown outcome while the hub is still away", async (context) => {
  const session = enter();
  latest().welcome();
  const sending = session.send({ type: "leave" });
  jump(context, Date, 9 * MINUTE);
  closeAndWait(1006);
  await assert.rejects(sending, EXPIRED);
});

test("a command that never reached a socket is sent however late", (context) => {
  const session = enter();
  latest().welcome();
  closeAndWait(1006);
  session.send({ type: "leave" });
  jump(context, Date, 60 * MINUTE);
  assert.equal(closeAndWait(1006).welcome(RESUMED).commands.length, 1);
  assert.equal(closeAndWait(1006).welcome(RESUMED).commands.length, 1);
});

test("an acknowledged command does not expire while it waits for its events", async (context) => {
  const session = enter();
  const socket = latest().welcome();
  const sending = session.send({ type: "join" });
  socket.deliver({ type: "ack", id: socket.commands[0].id, seq: 2 });
  jump(context, Date, 60 * MINUTE);
  closeAndWait(1006).welcome(RESUMED, joined(2));
  assert.equal((await sending).seq, 2);
});

test("an ack that overtakes its event is held until the state has it", async () => {
  const session = enter();
  const socket = latest().welcome();
  const players = session.send({ type: "join" }).then(() => session.state.players.length);
  socket.deliver({ type: "ack", id: socket.commands[0].id, seq: 2 });
  await settled();
  socket.deliver(joined(2));
  assert.equal(await players, 1);
});

test("a refusal rejects with its params, and an oversized command is never sent", async () => {
  const session = enter();
  const socket = latest().welcome();
  const sending = session.send({ type: "join" });
  socket.deliver({ type: "error", id: socket.commands[0].id, code: "name_taken", params: { name: "a" } });
  await assert.rejects(sending, { code: "name_taken", params: { name: "a" } });
  await assert.rejects(session.send({ names: "가".repeat(90_000) }), { params: { reason: "too_large" } });
  assert.equal(socket.commands.length, 1);
});

test("a silent socket is pinged, then replaced", () => {
  enter();
  const socket = latest().welcome();
  mock.timers.tick(15_000);
  socket.deliver({ type: "pong", now: 0 });
  mock.timers.tick(15_000);
  assert.equal(socket.closed, false);
  mock.timers.tick(5000);
  assert.equal(socket.closed, true);
  mock.timers.tick(500);
  assert.equal(sockets.length, 2);
});

test("unanswered commands find a dead socket sooner, however many follow", () => {
  const session = enter();
  const socket = latest().welcome();
  for (let second = 0; second < 7; second += 1) {
    session.send({ type: "leave" });
    mock.timers.tick(1000);
  }
  assert.ok(socket.closed);
});

test("a probe skips the backoff, but does not wake a stopped session", () => {
  const session = enter();
  latest().onclose({ code: 1006 });
  session.socket.probe();
  assert.equal(sockets.length, 2);
  session.stop();
  session.socket.probe();
  mock.timers.tick(60_000);
  assert.equal(sockets.length, 2);
});

test("backoff grows, is bounded, and is spread out", (context) => {
  const random = context.mock.method(Math, "random", () => 1);
  assert.deepEqual([0, 1, 2, 2000].map(backoff), [500, 1000, 2000, 8000]);
  random.mock.mockImplementation(() => 0);
  assert.equal(backoff(9), 2000);
});

for (const [code, end] of [
  [4404, "gone"],
  [4403, "refused"],
  [4400, "refused"],
]) {
  test(`close ${code} ends the session`, async () => {
    const session = enter();
    const sending = session.send({ type: "leave" });
    closeAndWait(code);
    assert.deepEqual([session.end, sockets.length], [end, 1]);
    await assert.rejects(sending, { code: "not_found" });
  });
}

test("the store's absence is waiting, with the socket open or not", () => {
  const session = enter();
  latest().welcome({}, { type: "availability", available: false });
  assert.equal(session.connection, "waiting");
  const next = closeAndWait(4000);
  assert.equal(session.connection, "waiting");
  next.welcome(RESUMED);
  assert.equal(session.connection, "live");
});

test("4002 starts from a snapshot, and a replaced seed is told even without its event", () => {
  const session = enter();
  latest().welcome({}, joined(2));
  const socket = closeAndWait(4002).welcome({ state: emptyRoom({ commitment: "c2" }) });
  assert.equal(socket.sent[0].after, null);
  assert.deepEqual([session.state.players, [...session.notices]], [[], ["seed_replaced"]]);
});

test("a host whose change of key lost its ack gets in with the new key", async () => {
  saveKeys("room", { hostKeys: ["old"] });
  const session = enter();
  const changing = changeHostKey("room", (order) => session.send(order));
  const [{ id, host_key }] = latest().welcome().commands;
  closeAndWait(1006).onopen();
  assert.equal(latest().sent[0].host_key, "old");
  closeAndWait(4401).welcome(RESUMED, { type: "ack", id, seq: 1 });
  await changing;
  assert.equal(latest().sent[0].host_key, host_key);
  assert.deepEqual([keysOf("room").hostKeys, session.notices.size], [[host_key], 0]);
});

test("a key that was taken back leaves a viewer, who is told", () => {
  saveKeys("room", { hostKeys: ["old"] });
  const session = enter();
  latest().onopen();
  assert.equal(closeAndWait(4401).welcome().sent[0].host_key, undefined);
  assert.deepEqual([...session.notices], ["host_lost"]);
});

test("a link's secrets are read past trailing punctuation, and displace no working key", () => {
  takeFromLink("room", "#host=good&use=class");
  takeFromLink("room", "#host=stale).&use=");
  takeFromLink("room", "#code=01234567)");
  const { hostKeys, use, code } = keysOf("room");
  assert.deepEqual([hostKeys, use, code], [["good", "stale"], "class", "01234567"]);
});

test("an invitation's secret is kept whatever a chat appends, and one that was cut short is not", () => {
  for (const [index, tail] of ["", ").", "%E3%80%82", "에서", "abc"].entries()) {
    const invite = String(index).repeat(32);
    takeFromLink("room", `#code=01234567&invite=${invite}${tail}`);
    takeFromLink("room", "#code=01234567&invite=abcdef");
    assert.equal(keysOf("room").invite, invite);
  }
});

test("two tabs of a seat send one nonce for each commitment, noted once it is acknowledged", async () => {
  const [first, second] = [1, 2].map(() => enter({ observed: true }) && latest().welcome(SEATED));
  const [{ id, nonce }] = first.commands;
  assert.match(nonce, /^[0-9a-f]{32}$/);
  assert.deepEqual(
    second.commands.map((command) => command.nonce),
    [nonce],
  );
  assert.deepEqual(seenRound("room", 1), { commitment: "c1" });
  first.deliver({ type: "ack", id, seq: 1 });
  await settled();
  assert.deepEqual(seenRound("room", 1), { commitment: "c1", nonce, player: "p1" });
  first.deliver({ type: "seed_replaced", seq: 2, at: 20, commitment: "c2" });
  assert.deepEqual(seenRound("room", 1), { commitment: "c2" });
  assert.notEqual(first.commands[1].nonce, nonce);
});

test("a fingerprint is noted only once final, and an ended round overwrites nothing", () => {
  enter({ observed: true });
  const ladder = { game: "ladder", number: 1, status: "running", commitment: "c1", fingerprint: "f" };
  const round = { ...ladder, rungs_close_at: 99, outcomes: [], reveals: [] };
  const socket = latest().welcome();
  socket.deliver({ type: "round_started", seq: 2, at: 20, round, commitment: "c2" });
  assert.deepEqual(seenRound("room", 1), { commitment: "c1" });
  const outcomes = [{ player: "p1", result: "seen" }];
  socket.deliver(
    { type: "revealed", seq: 3, at: 100, outcomes },
    { type: "round_ended", seq: 4, at: 100, round: { ...round, status: "finished", fingerprint: "other" } },
  );
  assert.deepEqual(seenRound("room", 1), { commitment: "c1", fingerprint: "f", outcomes });
  assert.deepEqual(socket.commands, []);
});

test("a newcomer starts from a snapshot, and the welcome resumes from it with what was sent meanwhile", () => {
  const session = enter();
  session.startFrom({ state: { ...emptyRoom(), room: "room" }, seq: 1, at: 10 }, 5_000_000);
  assert.ok(Math.abs(session.socket.clock.now() - 5_000_000) < 60_000);
  session.send({ type: "join", name: "mina" });
  assert.deepEqual(latest().sent, []);
  latest().welcome({ ...RESUMED, seq: 2 }, joined(2));
  assert.deepEqual(latest().sent[0].after, { seq: 1, at: 10 });
  assert.equal(latest().sent.at(-1).name, "mina");
  assert.equal(session.state.players.length, 1);
});

test("a snapshot is not for a browser that may have a seat, nor of another room", () => {
  const state = { ...emptyRoom(), room: "room" };
  for (const [keys, changes] of [
    [{ token: "t" }, {}],
    [{ hostKeys: ["h"] }, {}],
    [{ seatKey: "s" }, {}],
    [{}, { room: "other" }],
  ]) {
    stored.clear();
    saveKeys("room", keys);
    const session = enter();
    session.startFrom({ state: { ...state, ...changes }, seq: 1, at: 10 }, 0);
    assert.equal(session.state, null);
  }
});

test("a socket that the page opened early is used once, unless it has closed or is another room's", () => {
  for (const [room, readyState, isUsed] of [
    ["room", 0, true],
    ["room", 1, true],
    ["room", 3, false],
    ["other", 1, false],
  ]) {
    const early = Object.assign(new WebSocket(`wss://hub/ws/${room}`), { readyState });
    globalThis.earlySocket = early;
    enter();
    assert.deepEqual([latest() === early, early.closed], [isUsed, !isUsed]);
    if (readyState === 0) early.onopen();
    assert.deepEqual(
      early.sent.map(({ type }) => type),
      isUsed ? ["hello"] : [],
    );
    assert.notEqual(closeAndWait(4004), early);
  }
});
