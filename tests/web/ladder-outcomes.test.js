import assert from "node:assert/strict";
import test from "node:test";
import "./words.js";
import { firstFew, linesOf, prizeOf, sorted } from "../../web/src/games/ladder/outcomes.js";
import { firstDraft, setupOf } from "../../web/src/games/ladder/setup/presets.js";
import { stakesOf } from "../../web/src/games/ladder/stakes.js";
import { withRecordNames } from "../../web/src/games/ladder/views/people.js";
import { LANGUAGES, loadEveryLanguage, loadWords, setLanguage } from "../../web/src/ui/i18n.js";

test("results sort as entered, and names as a person would sort them", () => {
  const results = ["1", "2", "10"];
  const rows = [
    { lane: 2, name: "가", result: "2" },
    { lane: 0, name: "나10", result: "10" },
    { lane: 1, name: "나9", result: "1" },
  ];
  const lines = (order) => linesOf(sorted(rows, order, results, "ko"));
  assert.equal(lines("result"), "나9 : 1\n가 : 2\n나10 : 10");
  assert.equal(lines("name"), "가 : 2\n나9 : 1\n나10 : 10");
  assert.equal(lines("lane"), "나10 : 10\n나9 : 1\n가 : 2");
});

test("a prize is the rarer of two results wherever it stands, or the marked one", () => {
  assert.equal(prizeOf(["☕️ Pays", "Free"]), "☕️ Pays");
  assert.equal(prizeOf(["Free", "Free", "Free", "Pays"]), "Pays");
  assert.equal(prizeOf(["Free", "Pays", "Free"]), "Pays");
  assert.equal(prizeOf(["꽝", "꽝", "🎉 당첨", "🎉 당첨"]), "🎉 당첨");
  assert.equal(prizeOf(["win", "win", "miss", "miss", "miss"]), "win");
  assert.equal(prizeOf(["win", "win", "miss", "miss"]), null);
  assert.equal(prizeOf(["miss", "miss", "win"]), "win");
  assert.equal(prizeOf(["1", "2", "3"]), null);
  assert.equal(prizeOf(["A", "B", "A", "B"]), null);
});

test("every preset has the right prize, for every count and in every language", async () => {
  await Promise.all([loadWords("common"), loadWords("host"), loadEveryLanguage("presets")]);
  const entered = (choices) => setupOf({ ...firstDraft(null), ...choices }).results;
  for (const language of Object.keys(LANGUAGES)) {
    await setLanguage(language);
    for (let players = 2; players <= 12; players++) {
      const dealt = (pick) => Array.from({ length: players }, (_, place) => pick(place));
      const pays = entered({ preset: "pays" });
      assert.equal(prizeOf(dealt((place) => pays[place] ?? pays.at(-1))), pays[0]);
      assert.equal(prizeOf(dealt((place) => `${place + 1}`)), null);
      for (let count = 1; count < players; count++) {
        const wins = entered({ preset: "winners", winners: `${count}` });
        const teams = entered({ preset: "teams", teams: `${count + 1}` });
        assert.equal(prizeOf(dealt((place) => wins[place] ?? wins.at(-1))), wins[0]);
        assert.equal(prizeOf(dealt((place) => teams[place % teams.length])), null);
      }
    }
  }
});

test("a line names at least one person, and never says that just one more is left", () => {
  const shown = (...lengths) => firstFew(lengths.map((length) => ({ name: "x".repeat(length) }))).length;
  assert.deepEqual([shown(3, 3, 3, 3, 3), shown(...Array(30).fill(3))], [5, 4]);
  assert.deepEqual([shown(40, 40), shown(40, 40, 40), shown()], [2, 1, 0]);
});

test("a name is asked for as it is shown, also after two were swapped", () => {
  const subject = { round: { names: ["Mina", "Jun", "Sol"] }, names: ["Jun*", "Mina*", "Sol"] };
  assert.equal(withRecordNames("jun", subject), "Mina");
  assert.equal(withRecordNames("Mina*，Sol, nobody", subject), "Jun,Sol, nobody");
  assert.equal(withRecordNames("all", subject), "all");
});

test("characters cheer or scream only where a result is known to be good or bad", () => {
  const moods = (results, fill) => results.map(stakesOf({ results, fill }).moodOf).join(" ");
  assert.equal(moods(["🎉 Wins", "No luck", "No luck"], "last"), "cheer calm calm");
  assert.equal(moods(["☕ Pays", "Free", "Free"], "last"), "scream cheer cheer");
  assert.equal(moods(["Team 1", "Team 2", "Team 1"], "cycle"), "cheer cheer cheer");
  assert.equal(moods(["🎉 Bike", "Dishes", "Free"], "last"), "cheer calm calm");
  assert.equal(moods(["Dishes", "Free", "Free"], "last"), "calm calm calm");
  assert.equal(moods(["Dishes", "Floor", "Dishes"], "cycle"), "calm calm calm");
  assert.equal(moods(["Dishes", "Floor", "Bins"], "none"), "calm calm calm");
});
