import assert from "node:assert/strict";
import { test } from "node:test";
import "./words.js";
import { tallyFor } from "../../web/src/games/ladder/lobby/tickets.js";
import { SharedDraft } from "../../web/src/games/ladder/setup/draft.js";
import { assigned, draftOf, firstDraft, setupOf } from "../../web/src/games/ladder/setup/presets.js";
import { loadEveryLanguage, loadWords, setLanguage } from "../../web/src/ui/i18n.js";
import { emptyRoom, settled, stored } from "./fake-hub.js";

await setLanguage("en");
await Promise.all([loadWords("host"), loadEveryLanguage("presets")]);

const draft = (choices) => ({ ...firstDraft("coffee"), ...choices });

/** The set-up as the room then holds it. */
function held(made) {
  const { height, ...others } = setupOf(made);
  const auto_height = height === "auto";
  const names = others.fill === "names" ? { fill: "none", fill_names: true } : {};
  return {
    bill: null,
    group_size: null,
    ...others,
    ...names,
    auto_height,
    height: auto_height ? 12 : Number(height),
  };
}

test("presets stretch to the roster", () => {
  const shown = (choices) => Object.fromEntries(tallyFor(setupOf(draft(choices)), 5));
  assert.deepEqual(shown({}), { "☕️ Pays": 1, Free: 4 });
  assert.deepEqual(shown({ preset: "winners", winners: " ２" }), { "🎉 Wins": 2, "No luck": 3 });
  assert.deepEqual(shown({ preset: "teams" }), { "Team 1": 3, "Team 2": 2 });
  assert.deepEqual(shown({ preset: "order" }), { "1 … 5": 1 });
});

test("teams by size keep to it, unless someone would be alone", () => {
  const sizes = (size, players) =>
    tallyFor(held(draft({ preset: "teams", teamsBy: "size", size })), players).map(([, times]) => times);
  assert.deepEqual(sizes("4", 12), [4, 4, 4]);
  assert.deepEqual(sizes("4", 13), [4, 3, 3, 3]);
  assert.deepEqual(sizes("2", 5), [3, 2]);
  assert.deepEqual(sizes("4", 4), [2, 2]);
});

test("the height is automatic and the label the preset's, until the host types one", () => {
  const sent = (choices) => [setupOf(draft(choices)).height, setupOf(draft(choices)).label];
  assert.deepEqual(sent({}), ["auto", "Coffee"]);
  assert.deepEqual(sent({ preset: "teams", height: " ", label: " " }), ["auto", "Teams"]);
  assert.deepEqual(sent({ height: "12", label: "Lunch" }), ["12", "Lunch"]);
});

test("no repeats leaves nobody out of teams or an order, and is still on after them", () => {
  const teams = held(draft({ preset: "teams", noRepeats: true }));
  assert.equal(teams.no_repeats, false);
  const after = draftOf(teams, draft({ noRepeats: true }));
  assert.equal(setupOf({ ...after, preset: "winners" }).no_repeats, true);
});

test("a count that is none is refused with its range", () => {
  for (const teams of ["", "1", "2.5", "501", "two"]) {
    assert.throws(() => setupOf(draft({ preset: "teams", teams })), {
      params: { reason: "count", min: 2, max: 500 },
    });
  }
});

test("a set-up is read back as the choices that made it", () => {
  const presets = [
    {},
    { preset: "winners", winners: "3" },
    { preset: "teams", teams: "4" },
    { preset: "order" },
  ];
  const others = [
    { height: "30", window: "20" },
    { height: "12", label: "Lunch", noRepeats: true },
    { preset: "teams", teamsBy: "size", size: "3" },
    { preset: "bill" },
    { preset: "secret", apart: [["p1", "p2"]] },
    { preset: "teams", apart: [["p1", "p2"]], never: [["p3", "Team 2"]] },
    { preset: "bill", currency: "KRW", bill: { total: 48_000, currency: "KRW", locale: "ko" } },
  ];
  for (const made of [...presets, ...others].map(draft)) {
    assert.deepEqual(draftOf(held(made), draft({ preset: "own" })), made);
  }
  const own = draftOf({ ...held(draft()), results: ["5,000원", "꽝"] }, draft());
  assert.deepEqual([own.preset, own.own, own.fill], ["own", "5,000원\n꽝", "last"]);
});

test("a preset is recognised in whichever language it was set", async () => {
  const presets = [{}, { preset: "winners", winners: "3" }, { preset: "teams", teams: "4" }].map(draft);
  for (const language of ["ko", "ja"]) {
    await setLanguage(language);
    const setups = presets.map(held);
    await setLanguage("en");
    assert.notDeepEqual(setups, presets.map(held));
    assert.deepEqual(
      setups.map((setup) => draftOf(setup, draft({ preset: "own" }))),
      presets,
    );
  }
});

test("a secret draw is fair and takes no rungs, and another preset is no secret", () => {
  const choices = draft({ preset: "secret", mode: "classic", window: "20", noRepeats: true, height: "0" });
  const { fill, secret, mode, rung_window_s, no_repeats, height } = setupOf(choices);
  assert.deepEqual(
    [fill, secret, mode, rung_window_s, no_repeats, height],
    ["names", true, "fair", 0, false, "auto"],
  );
  assert.equal(setupOf({ ...choices, preset: "teams" }).secret, false);
});

const RULES = {
  apart: [["p1", "p2"]],
  never: [
    ["p3", "☕️ Pays"],
    ["p3", "Team 3"],
    ["p4", "1"],
  ],
};

test("a preset sends only the rules that it has a use for, and the others wait for theirs", () => {
  const sent = (choices) => {
    const { apart, never } = setupOf(draft({ ...RULES, ...choices }));
    return [...apart, ...never].join(" ");
  };
  assert.equal(sent({}), "p3,☕️ Pays");
  assert.equal(sent({ preset: "order" }), "p4,1");
  assert.equal(sent({ preset: "teams" }), "p1,p2");
  assert.equal(sent({ preset: "teams", teams: "3" }), "p1,p2 p3,Team 3");
  assert.equal(sent({ preset: "teams", teamsBy: "size" }), "p1,p2 p3,Team 3");
  assert.equal(sent({ preset: "own", entries: ["1", "2"] }), "p1,p2 p4,1");
  assert.equal(sent({ preset: "secret" }), "p1,p2");
  assert.equal(sent({ preset: "bill" }), "");
  const { apart, never } = draftOf(held(draft(RULES)), draft(RULES));
  assert.deepEqual({ apart, never }, RULES);
});

test("a rule that another host removed is gone, and one about a preset's result follows the language", async () => {
  assert.deepEqual(draftOf(held(draft()), draft(RULES)).never, RULES.never.slice(1));
  await setLanguage("ko");
  const { results, never } = setupOf(draft(RULES));
  await setLanguage("en");
  assert.notEqual(results[0], "☕️ Pays");
  assert.deepEqual(never, [["p3", results[0]]]);
});

test("the results box says how far the results go round", () => {
  assert.equal(assigned(12, 32, "none"), "12 of 32 assigned");
  assert.equal(assigned(12, 32, "last"), "12 of 32 assigned; repeats fill the rest");
  assert.equal(assigned(32, 32, "cycle"), "32 of 32 assigned");
  assert.equal(assigned(33, 32, "none"), "More results (33) than players (32)");
});

function hosting() {
  const context = { state: emptyRoom({ ladder: held(draft()), picked: [] }), use: "coffee", sent: [] };
  context.send = (order) => new Promise((resolve, reject) => context.sent.push({ order, resolve, reject }));
  return context;
}

test("a flush waits until the latest edit is stored, past a refused older one", async () => {
  const context = hosting();
  const shared = new SharedDraft(context, assert.fail);
  shared.edit({ height: "0" }, true);
  const flushed = shared.flush();
  await settled();
  shared.edit({ height: "7" }, true);
  context.sent[0].reject(new Error("height_invalid"));
  await settled();
  context.sent[1].resolve();
  await flushed;
  shared.stop();
  assert.deepEqual(
    context.sent.map(({ order }) => order.height),
    ["0", "7"],
  );
  assert.equal(stored.has("sadari:draft:room"), false);
});

test("another host's set-up is followed, but never over typing, which outlives the view", () => {
  const context = hosting();
  const shared = new SharedDraft(context, assert.fail);
  context.state = emptyRoom({ picked: [], ladder: held(draft({ preset: "order" })) });
  assert.deepEqual([shared.follow(), shared.value.preset], [true, "order"]);
  shared.edit({ preset: "own", own: "half" }, true);
  context.state = emptyRoom({ picked: [], ladder: held(draft()) });
  assert.equal(shared.follow(), false);
  shared.stop();
  const next = new SharedDraft(context, assert.fail);
  next.stop();
  assert.equal(next.value.own, "half");
});

test("rules go with a name that is listed anew, those kept for another preset too, over a reload", async () => {
  stored.clear();
  const context = hosting();
  function list(...entries) {
    const players = entries.map((entry) => entry.split(":")).map(([id, name]) => ({ id, name }));
    context.state = { ...context.state, players };
  }
  list("p1:Ann", "p2:Bo", "p3:Cy");
  const shared = new SharedDraft(context, assert.fail);
  const apart = [
    ["p1", "p2"],
    ["p2", "p3"],
  ];
  shared.edit({ apart, never: [["p1", "☕️ Pays"]] });
  const flushed = shared.flush();
  await settled();
  context.state.ladder = held(shared.value);
  context.sent[0].resolve();
  await flushed;
  list();
  shared.followPlayers();
  assert.deepEqual(shared.value.apart, apart);

  list("p4:Bo", "p5:ann", "p6:Di");
  const next = new SharedDraft(context, assert.fail);
  next.follow();
  next.followPlayers();
  next.flush();
  await settled();
  assert.deepEqual(next.value.apart.map(String), ["p5,p4", "p4,p3"]);
  assert.deepEqual(context.sent[1].order.never, [["p5", "☕️ Pays"]]);

  // Nobody is kept apart from themselves, which the hub would refuse.
  list("p4:Cy", "p5:ann");
  next.followPlayers();
  next.stop();
  assert.deepEqual(next.value.apart, [["p5", "p4"]]);
});

test("text that is yet to be read never reaches the room, and outlives a save and the view", async () => {
  stored.clear();
  const context = hosting();
  const shared = new SharedDraft(context, assert.fail);
  shared.edit({ preset: "own" });
  shared.hold({ own: "Kim\t010-0000-0001", unread: true });
  const flushed = shared.flush();
  await settled();
  context.sent[0].resolve();
  await flushed;
  assert.deepEqual(context.sent[0].order.results, ["…"]);
  context.state = emptyRoom({ picked: [], ladder: held(draft({ preset: "order" })) });
  assert.equal(shared.follow(), false);
  const next = new SharedDraft(context, assert.fail);
  next.stop();
  assert.deepEqual([next.value.own, next.value.unread], ["Kim\t010-0000-0001", true]);
});
