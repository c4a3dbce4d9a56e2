import assert from "node:assert/strict";
import { test } from "node:test";
import { FALL_MS, HOP_MS, isMoving, nextMotions, poseOf } from "../../web/src/games/bridge/board/motion.js";
import { afterAction, atTheStart } from "../../web/src/games/bridge/playback.js";
import { applyBridgeEvent } from "../../web/src/games/bridge/state.js";
import { createFeedItems } from "../../web/src/games/bridge/views/feed-items.js";
import { fell, race, racer, relay, stepped } from "./bridge-rounds.js";

const retried = (player, changes) => ({
  type: "retried",
  at: 5000,
  player,
  attempt: 2,
  status: "walking",
  ...changes,
});
const lines = (feedItems) =>
  feedItems.read().map(({ kind, lane, number, others }) => [kind, lane, number, others]);

test("a late arrival sees everyone where they are, with nothing played", () => {
  const [motion] = nextMotions(null, race([racer("a", { trail: "UD", position: 2 })]), null, 0);
  const { x, y } = poseOf(motion, 3, 0);
  assert.deepEqual([x, y, motion.glass.lit, isMoving(motion, 0)], [1, 1, "UD", false]);
});

test("a chosen step is taken at once, and the glass breaks only on the verdict", () => {
  const round = race([racer("a")]);
  const aiming = nextMotions(
    nextMotions(null, round, null, 0),
    round,
    { lane: 0, step: 0, direction: "U" },
    0,
  );
  assert.deepEqual([poseOf(aiming[0], 3, 900).x, poseOf(aiming[0], 3, 900).mood], [0, "tense"]);
  const [fallen] = nextMotions(aiming, applyBridgeEvent(round, fell("a", 0, "U")), null, 900);
  assert.deepEqual([poseOf(fallen, 3, 900), fallen.fall.at], [null, 900]);
  const [refused] = nextMotions(aiming, round, null, 900);
  assert.equal(poseOf(refused, 3, 2000).x, -1);
});

test("a fall plays to its end under a quick retry, and then all is still", () => {
  const round = race([racer("a"), racer("b")]);
  const before = nextMotions(null, round, null, 0);
  const fallen = applyBridgeEvent(round, fell("a", 0, "U"));
  const after = nextMotions(
    nextMotions(before, fallen, null, 0),
    applyBridgeEvent(fallen, retried("a")),
    null,
    10,
  );
  assert.deepEqual(
    [-1, 0].map((ms) => isMoving(after[0], HOP_MS + FALL_MS + ms)),
    [true, false],
  );
  assert.equal(after[1], before[1]);
});

test("with three racers the feed drops nothing, however much comes at once", () => {
  const round = race([..."abc"].map((player) => racer(player)));
  const feedItems = createFeedItems();
  for (const player of "abc")
    for (const event of [fell(player, 0, "U"), retried(player)]) feedItems.add(round, event);
  assert.deepEqual(
    lines(feedItems).reverse(),
    [0, 1, 2].flatMap((lane) => [
      ["fell", lane, 1, 0],
      ["retried", lane, 2, 0],
    ]),
  );
});

test("a quiet feed reports everything, and a crowded one its most notable event", () => {
  const round = race([..."abcdefg"].map((player) => racer(player)));
  const feedItems = createFeedItems();
  for (const event of [stepped("a", 0, "U"), fell("a", 1, "U"), retried("a")]) feedItems.add(round, event);
  assert.deepEqual(lines(feedItems), [
    ["retried", 0, 2, 0],
    ["fell", 0, 2, 0],
  ]);
  for (const event of [fell("b", 0, "U"), fell("c", 2, "U"), fell("d", 1, "U"), retried("b")])
    feedItems.add(round, event);
  assert.deepEqual(lines(feedItems)[0], ["fell", 2, 3, 2]);
  for (let index = 0; index < 100; index += 1) feedItems.add(round, fell("a", 2, "U"));
  feedItems.add(round, stepped("e", 2, "U", { status: "crossed", rank: 1 }));
  assert.deepEqual(lines(feedItems)[0], ["crossed", 4, 1, 0]);
});

test("a late arrival's feed starts from the latest crossings and falls", () => {
  const feedItems = createFeedItems();
  const crossed = racer("a", { status: "crossed", rank: 1, moved_at: 5 });
  feedItems.reset(race([crossed, racer("b"), racer("c", { status: "fallen", trail: "UD", moved_at: 9 })]));
  assert.deepEqual(lines(feedItems), [
    ["fell", 2, 2, 0],
    ["crossed", 0, 1, 0],
  ]);
});

test("a relay's replay passes the turns that its record leaves out", () => {
  const start = relay(["a", "b"]);
  const actions = [
    fell("a", 0, "U"),
    stepped("b", 0, "D"),
    fell("b", 1, "D"),
    retried("a", { status: "waiting" }),
  ];
  let round = start;
  const turns = actions.map((action) => {
    round = afterAction(round, action);
    return round.relay.turn;
  });
  assert.deepEqual(turns, ["b", "b", null, "a"]);
  assert.deepEqual(atTheStart({ ...round, status: "finished" }), start);
});
