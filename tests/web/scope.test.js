import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { memo, Scope } from "../../web/src/ui/scope.js";

/** Binds `read`, and gives the list of the values that were applied. */
function applied(scope, read) {
  const values = [];
  scope.bind(read, (value) => values.push(value));
  return values;
}

test("a binding runs at the first update, and then only when what it reads has changed", () => {
  const scope = new Scope();
  let name;
  const values = applied(scope, () => name);
  assert.deepEqual(values, []);
  for (name of [undefined, undefined, "a", "a", "b"]) scope.update();
  assert.deepEqual(values, [undefined, "a", "b"]);
});

test("lists are compared item by item, and other objects by identity", () => {
  const scope = new Scope();
  let [round, count] = [{}, 1];
  const values = applied(scope, () => [round, count]);
  for (const change of [() => {}, () => {}, () => (count = 2), () => (round = {}), () => {}]) {
    change();
    scope.update();
  }
  assert.equal(values.length, 3);
});

test("closing a scope ends its bindings, listeners, timers and children, once", (context) => {
  context.mock.timers.enable({ apis: ["setInterval"] });
  const [scope, target, ran, cleanUp] = [new Scope(), new EventTarget(), mock.fn(), mock.fn()];
  const child = scope.child();
  child.onUpdate(ran);
  child.listen(target, "ping", ran);
  child.every(10, ran);
  child.onClose(cleanUp);
  const provoke = () => {
    scope.update();
    child.update();
    target.dispatchEvent(new Event("ping"));
    context.mock.timers.tick(10);
  };
  provoke();
  assert.equal(ran.mock.callCount(), 4);
  scope.close();
  child.close();
  provoke();
  assert.deepEqual([ran.mock.callCount(), cleanUp.mock.callCount(), child.closed], [4, 1, true]);
});

test("a rebuilt part is closed before it can read the state that replaced its own", () => {
  const scope = new Scope();
  const seen = [];
  let round = { game: "a", moves: 0 };
  scope.rebuild(
    () => round.game,
    (part, game) => part.onUpdate(() => seen.push(`${game} saw ${round.game}${round.moves}`)),
  );
  for (round of [round, { game: "a", moves: 1 }, { game: "b", moves: 0 }]) scope.update();
  assert.deepEqual(seen, ["a saw a0", "a saw a1", "b saw b0"]);
});

test("a manual child is updated by its owner alone", () => {
  const scope = new Scope();
  const slow = scope.manualChild();
  const values = applied(slow, () => 1);
  scope.update();
  assert.deepEqual(values, []);
  slow.update();
  assert.deepEqual(values, [1]);
});

test("a binding that throws is reported, and the later ones still run", () => {
  globalThis.reportError = mock.fn();
  const scope = new Scope();
  scope.onUpdate(() => assert.fail());
  const values = applied(scope, () => 1);
  scope.update();
  assert.deepEqual([values, reportError.mock.callCount()], [[1], 1]);
});

test("a memo computes once for each input, and keeps a list that came out the same", () => {
  let players = [{ name: "a" }];
  const compute = mock.fn(() => players.map(({ name }) => name));
  const names = memo(() => players, compute);
  const first = names();
  names();
  players = [{ name: "a" }];
  assert.equal(names(), first);
  assert.equal(compute.mock.callCount(), 2);
  players = [{ name: "b" }];
  assert.deepEqual(names(), ["b"]);
});

test("a clean-up that comes after the scope has closed runs at once", () => {
  const [scope, cleanUp] = [new Scope(), mock.fn()];
  scope.close();
  scope.onClose(cleanUp);
  assert.equal(cleanUp.mock.callCount(), 1);
});

test("a child of a closed scope is closed, as for a dialog whose code came too late", () => {
  const scope = new Scope();
  scope.close();
  assert.equal(scope.child().closed, true);
});
