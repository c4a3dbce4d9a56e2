import assert from "node:assert/strict";
import { test } from "node:test";
import {
  columnEdges,
  layOutTrack,
  placeTags,
  tagSpot,
  xOf,
  yOf,
} from "../../web/src/games/bridge/board/track-layout.js";
import { createDirector, namingOrder, runningOrder } from "../../web/src/games/bridge/views/director.js";
import { beatOf, finishLeft, tensionOf } from "../../web/src/games/bridge/views/tension.js";
import { race, racer, relay } from "./bridge-rounds.js";

const BOXES = [
  [292, 144],
  [332, 350],
  [940, 415],
  [1240, 215],
];
const layouts = BOXES.flatMap(([width, height]) =>
  [2, 3, 20, 50, 500].flatMap((count) =>
    [3, 10, 20].map((length) => layOutTrack({ width, height, rem: 16, count, length, isRelay: false })),
  ),
);
const WIDE = { step: 0, zoom: 0 };

const at = (player, position, moved_at = 0, changes = {}) =>
  racer(player, { position, best: position, trail: "U".repeat(position), moved_at, ...changes });
const fallenAt = (player, position, moved_at) =>
  at(player, position, moved_at, { status: "fallen", trail: "U".repeat(position + 1) });
const across = (player, rank, moved_at) => at(player, 10, moved_at, { status: "crossed", rank });
const tenSteps = (...racers) => race(racers, { length: 10 });

function filming() {
  const direct = createDirector();
  return (now, round) => {
    const { kind, lanes } = direct(round, runningOrder(round), now);
    return [kind, ...lanes];
  };
}

test("wherever the camera is, everyone is in the picture, and within the step that they stand on", () => {
  for (const layout of layouts) {
    for (const focus of [WIDE, { step: layout.length - 2, zoom: 1 }]) {
      const edges = columnEdges(layout, focus);
      assert.ok(edges[0] === 0 && Math.abs(edges.at(-1) - layout.width) < 0.01);
      for (let lane = 0; lane < layout.count; lane += 1) {
        for (let step = -1; step <= layout.length; step += 1) {
          const x = xOf(layout, edges, lane, step);
          assert.ok(edges[step + 1] < x && x < edges[step + 2]);
        }
        const y = yOf(layout, lane, { x: 0, y: 0 });
        assert.ok(layout.top < y && y < layout.bottom);
      }
    }
  }
});

test("a relay's walker is whole on either bank", () => {
  for (const [width, height] of BOXES) {
    for (const length of [3, 8, 20]) {
      const layout = layOutTrack({ width, height, rem: 16, count: 5, length, isRelay: true });
      const edges = columnEdges(layout, WIDE);
      for (let lane = 0; lane < layout.count; lane += 1) {
        const [near, far] = [-1, length].map((step) => xOf(layout, edges, lane, step));
        assert.ok(near >= layout.featured / 2 && near < edges[1]);
        assert.ok(far <= width - layout.featured / 2 && far > edges[length + 1]);
      }
    }
  }
});

test("the camera widens the step that it is on", () => {
  for (const layout of layouts.filter(({ length }) => length > 3)) {
    const step = layout.length - 2;
    const [before, after] = [WIDE, { step, zoom: 1 }].map((focus) => columnEdges(layout, focus));
    assert.ok(after[step + 2] - after[step + 1] > 1.3 * (before[step + 2] - before[step + 1]));
  }
});

test("the side that a racer chose shows only in a relay, where all share one bridge", () => {
  const rows = (isRelay) => {
    const layout = layOutTrack({ width: 900, height: 400, rem: 16, count: 3, length: 10, isRelay });
    return [0, 1].map((y) => yOf(layout, 2, { x: 4, y }));
  };
  assert.equal(rows(false)[0], rows(false)[1]);
  assert.ok(rows(true)[0] + 100 < rows(true)[1]);
});

test("tags fit the track, can be read and never overlap, and with lanes every short name has one", () => {
  for (const layout of layouts) {
    const edges = columnEdges(layout, WIDE);
    for (const ems of [3, 42]) {
      const wearers = Array.from({ length: Math.min(24, layout.count) }, (_, lane) => ({
        lane,
        ems,
        reach: layout.featured * 0.55,
        x: xOf(layout, edges, lane, ((lane * 7) % (layout.length + 2)) - 1),
        y: yOf(layout, lane, { x: 0, y: 0 }),
      }));
      const tags = placeTags(layout, wearers);
      assert.equal(tags[0].lane, 0);
      if (layout.hasLanes && ems === 3) assert.equal(tags.length, layout.count);
      for (const [index, tag] of tags.entries()) {
        assert.ok(tag.font >= 10 && tag.left >= 0 && tag.left + tag.width <= layout.width + 0.01);
        const isApart = (other) =>
          Math.max(other.left, tag.left) >= Math.min(other.left + other.width, tag.left + tag.width) ||
          Math.max(other.top, tag.top) >= Math.min(other.top + other.height, tag.top + tag.height);
        assert.ok(tags.slice(0, index).every(isApart));
      }
    }
  }
});

test("a tag stays beside its racer and in the picture, wherever they go after it was placed", () => {
  for (const layout of layouts) {
    const [edges, reach] = [columnEdges(layout, WIDE), layout.featured * 0.55];
    const [tag] = placeTags(layout, [{ lane: 0, ems: 42, reach, x: layout.width - reach, y: 0 }]);
    for (let step = -1; step <= layout.length; step += 0.5) {
      const x = xOf(layout, edges, 0, step);
      const { left } = tagSpot(tag, { x, y: 0 });
      assert.ok(left >= 0 && left + tag.width <= layout.width + 0.01);
      assert.ok(left >= x + reach || left + tag.width <= x - reach + 0.01);
    }
  }
});

test("twenty racers have a lane each on a projector, and fifty run as a crowd", () => {
  const space = { width: 940, height: 360, rem: 16, length: 10, isRelay: false };
  assert.deepEqual(
    [20, 50].map((count) => layOutTrack({ ...space, count }).hasLanes),
    [true, false],
  );
});

test("a racer is passed only by going further, and one who falls goes to the back", () => {
  const round = tenSteps(
    at("a", 4, 20),
    at("b", 4, 10),
    fallenAt("c", 8, 5),
    across("d", 2, 3),
    across("e", 1, 3),
  );
  assert.deepEqual(runningOrder(round), [4, 3, 1, 0, 2]);
});

test("the camera goes to a last step, a close finish, a long fall and a crossing", () => {
  const shot = filming();
  assert.deepEqual(shot(1000, tenSteps(at("a", 2), at("b", 3))), ["lead", 1]);
  assert.deepEqual(shot(1500, tenSteps(at("a", 4), at("b", 3))), ["lead", 1]);
  assert.deepEqual(shot(3000, tenSteps(at("a", 4), at("b", 3))), ["lead", 0]);
  assert.deepEqual(shot(3100, tenSteps(at("a", 4), at("b", 9, 3100))), ["last_step", 1]);
  assert.deepEqual(shot(3200, tenSteps(at("a", 8, 3200), at("b", 9, 3100))), ["close_finish", 1, 0]);
  assert.deepEqual(shot(3300, tenSteps(at("a", 8, 3200), fallenAt("b", 9, 3300))), ["long_fall", 1]);
  // A quick retry does not cut the fall short.
  assert.deepEqual(shot(3400, tenSteps(at("a", 8, 3200), at("b", 0, 3300))), ["long_fall", 1]);
  assert.deepEqual(shot(3500, tenSteps(across("a", 1, 3500), at("b", 0))), ["crossed", 0]);
  assert.deepEqual(shot(5100, tenSteps(across("a", 1, 3500), at("b", 0))), ["lead", 1]);
  // A replay can go back.
  assert.deepEqual(shot(1000, tenSteps(at("a", 2), at("b", 1))), ["lead", 0]);
});

test("the camera ignores an early fall, a fall in the pack, and someone idle on the last step", () => {
  assert.deepEqual(filming()(50, tenSteps(at("a", 1), fallenAt("b", 2, 50))), ["lead", 0]);
  assert.deepEqual(filming()(50, tenSteps(at("a", 8), fallenAt("b", 6, 50))), ["lead", 0]);
  assert.deepEqual(filming()(20_000, tenSteps(at("a", 9), at("b", 1))), ["lead", 0]);
});

test("after a long fall the camera rests, unless the next is from the last step", () => {
  const shot = filming();
  assert.deepEqual(shot(0, tenSteps(fallenAt("a", 7, 0), at("b", 2))), ["long_fall", 0]);
  assert.deepEqual(shot(2000, tenSteps(at("a", 1), fallenAt("b", 7, 2000))), ["lead", 0]);
  assert.deepEqual(shot(3000, tenSteps(at("a", 9, 3000), at("b", 0))), ["last_step", 0]);
  assert.deepEqual(shot(3100, tenSteps(fallenAt("a", 9, 3100), at("b", 0))), ["long_fall", 0]);
  assert.deepEqual(shot(9100, tenSteps(at("a", 1), fallenAt("b", 7, 9100))), ["long_fall", 1]);
});

test("in a relay the camera passes with the turn", () => {
  const [shot, round] = [filming(), relay(["a", "b"])];
  assert.deepEqual(shot(0, round), ["lead", 0]);
  assert.deepEqual(shot(10, { ...round, relay: { ...round.relay, turn: "b" } }), ["lead", 1]);
});

test("in a crowd, names go to the viewer's racer, the podium and those in front", () => {
  const pack = Array.from({ length: 40 }, (_, lane) => at(`p${lane}`, lane < 9 ? lane : 0));
  const round = tenSteps(...pack, across("winner", 1, 0));
  const { order, notable } = namingOrder(round, runningOrder(round), [30, -1]);
  assert.deepEqual([order.slice(0, notable), order.length], [[30, 40, 8, 7, 6, 5, 4, 3], 41]);
});

test("the finish counts down from the first crossing, in a running round that has a window", () => {
  const round = { ...tenSteps(across("a", 1, 40_000), at("b", 1)), finish_window_s: 20 };
  assert.deepEqual(
    [39_000, 45_000, 61_000].map((now) => finishLeft(round, now)),
    [20_000, 15_000, 0],
  );
  for (const change of [{ finish_window_s: null }, { status: "finished" }, { racers: [at("b", 9)] }])
    assert.equal(finishLeft({ ...round, ...change }, 45_000), null);
});

test("the music builds with the leader and with the finish, and is silent before and after", () => {
  const levels = [0, 3, 6, 9].map((position) => tensionOf(tenSteps(at("a", position), at("b", 0)), 2000));
  assert.deepEqual(levels, [0, 1 / 3, 2 / 3, 1]);
  assert.equal(tensionOf(tenSteps(fallenAt("a", 9, 0)), 2000), 0.5);
  const closing = { ...tenSteps(across("a", 1, 0), at("b", 0)), finish_window_s: 20 };
  assert.deepEqual(
    [40_000, 60_000].map((now) => tensionOf(closing, now)),
    [0.6, 1],
  );
  assert.deepEqual(
    [tensionOf(closing, 999), tensionOf({ ...closing, status: "finished" }, 2000)],
    [null, null],
  );

  const bars = levels.map((level) => [0, 1].map((count) => beatOf(level, count)));
  assert.deepEqual(
    bars.map((bar) => bar.flatMap(({ notes }) => notes).length),
    [1, 2, 4, 4],
  );
  for (const [index, [beat]] of bars.slice(1).entries()) {
    const [calmer] = bars[index];
    assert.ok(beat.ms < calmer.ms && beat.notes[0].pitch > calmer.notes[0].pitch);
  }
});
