import assert from "node:assert/strict";
import { test } from "node:test";
import { applyBridgeEvent } from "../../web/src/state/bridge.js";
import { createStepper } from "../../web/src/views/bridge/stepper.js";
import { fell, race, racer, stepped } from "./bridge-rounds.js";

/** A racer at the time `start`, with the race starting at 1000 and steps 250 ms apart. */
function walker(context, start = 2000) {
  context.mock.timers.enable({ apis: ["setTimeout", "Date"], now: start });
  let round = race([racer("a")]);
  const sent = [];
  const refusals = [];
  const send = ({ direction, attempt, step }) => {
    sent.push(`${direction} attempt ${attempt} step ${step} at ${Date.now()}`);
    return new Promise((_, reject) => refusals.push(reject));
  };
  const stepper = createStepper({ now: () => Date.now(), send, changed: () => {} });
  stepper.sync(round, round.racers[0]);
  const hear = (event) => {
    round = applyBridgeEvent(round, { ...event, at: Date.now() });
    stepper.sync(round, round.racers[0]);
  };
  return { stepper, sent, refusals, hear, wait: (ms) => context.mock.timers.tick(ms) };
}

test("a tap is sent and shown at once, until its verdict", (context) => {
  const { stepper, sent, hear } = walker(context);
  stepper.tap("U");
  assert.deepEqual(sent, ["U attempt 1 step 0 at 2000"]);
  assert.deepEqual(stepper.aim(), { direction: "U", attempt: 1, step: 0 });
  hear(stepped("a", 0, "U"));
  assert.equal(stepper.aim(), null);
});

test("a double tap is one move, though the verdict comes between the two", (context) => {
  const { stepper, sent, hear, wait } = walker(context);
  stepper.tap("U");
  hear(stepped("a", 0, "U"));
  wait(120);
  stepper.tap("U");
  wait(1000);
  assert.equal(sent.length, 1);
});

test("impatient taps on a slow line are one move", (context) => {
  const { stepper, sent, hear, wait } = walker(context);
  for (const direction of "UUDU") {
    stepper.tap(direction);
    wait(400);
  }
  hear(stepped("a", 0, "U"));
  wait(1000);
  assert.equal(sent.length, 1);
});

for (const [direction, pause] of [
  ["D", 50],
  ["U", 200],
]) {
  test(`${direction} after ${pause} ms is held until the interval is over`, (context) => {
    const { stepper, sent, hear, wait } = walker(context);
    stepper.tap("U");
    hear(stepped("a", 0, "U"));
    wait(pause);
    stepper.tap(direction);
    assert.equal(stepper.aim().direction, direction);
    wait(249 - pause);
    assert.equal(sent.length, 1);
    wait(1);
    assert.equal(sent[1], `${direction} attempt 1 step 1 at 2250`);
  });
}

test("a quick tap ahead of the verdict is held for the next step", (context) => {
  const { stepper, sent, hear, wait } = walker(context);
  stepper.tap("U");
  wait(100);
  stepper.tap("D");
  hear(stepped("a", 0, "U"));
  wait(250);
  assert.deepEqual(sent, ["U attempt 1 step 0 at 2000", "D attempt 1 step 1 at 2350"]);
});

test("a fall drops what was held, and taps wait for the retry", (context) => {
  const { stepper, sent, hear, wait } = walker(context);
  stepper.tap("U");
  stepper.tap("D");
  hear(fell("a", 0, "U"));
  wait(500);
  stepper.tap("U");
  hear({ type: "retried", player: "a", attempt: 2, status: "walking" });
  wait(500);
  stepper.tap("D");
  assert.deepEqual(sent, ["U attempt 1 step 0 at 2000", "D attempt 2 step 0 at 3000"]);
});

test("in the countdown the last choice goes at the start", (context) => {
  const { stepper, sent, wait } = walker(context, 0);
  stepper.tap("U");
  wait(600);
  stepper.tap("D");
  wait(400);
  assert.deepEqual(sent, ["D attempt 1 step 0 at 1000"]);
});

test("a refused move frees the targets", async (context) => {
  const { stepper, sent, refusals, wait } = walker(context);
  stepper.tap("U");
  refusals[0](new Error("stale_move"));
  await Promise.resolve();
  assert.equal(stepper.aim(), null);
  wait(300);
  stepper.tap("U");
  assert.equal(sent.length, 2);
});

test("nothing is sent once the screen is gone", (context) => {
  const { stepper, sent, wait } = walker(context, 0);
  stepper.tap("U");
  stepper.dispose();
  wait(5000);
  assert.deepEqual(sent, []);
});
