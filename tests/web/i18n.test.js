import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { catalogues, served } from "./words.js";

// Russian has more plural categories than any language that ships.
catalogues.ru = {
  ...catalogues.en,
  common: { "lobby.players": { one: "{count} игрок", few: "{count} игрока", other: "{count} игроков" } },
};

const { needEveryLanguage, needWords, withAssets } = await import("../../web/src/ui/assets.js");
const { language, loadWords, pickLanguage, setLanguage, t, translate } = await import(
  "../../web/src/ui/i18n.js"
);
const { Refusal, errorText } = await import("../../web/src/net/refusal.js");

const SOURCE = new URL("../../web/src/", import.meta.url);
const read = (path) => readFileSync(new URL(path, SOURCE), "utf8");
const keys = Object.values(catalogues.en).flatMap(Object.keys);

test("every key that the code names has a wording", () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter((path) => path.endsWith(".js"));
  const named = files.flatMap((path) =>
    [...read(path).matchAll(/\bt\(\s*"([^"]+)"/g)].map((match) => match[1]),
  );
  assert.ok(named.length > 100);
  assert.deepEqual(
    named.filter((key) => !keys.includes(key)),
    [],
  );
});

test("the first language that is offered wins, and English is the fallback", () => {
  assert.equal(pickLanguage(["", "fr-FR", "KO-kr", "en"]), "ko");
  assert.equal(pickLanguage(["kok", "constructor"]), "en");
});

test("plurals, numbers and users' text are filled in, and a switch brings every loaded area", async () => {
  await setLanguage("en");
  await Promise.all([loadWords("common"), loadWords("host")]);
  assert.deepEqual(
    [1, 2000].map((count) => t("lobby.players", { count })),
    ["1 player", "2,000 players"],
  );
  assert.equal(t("join.claim", { name: "$&{name}" }), "Yes, I am $&{name}");
  await setLanguage("ko");
  assert.deepEqual([t("close"), t("invite")], ["닫기", "초대"]);
});

test("a refusal is worded by its reason, else by its code, else as the hub put it", async () => {
  await setLanguage("en");
  await loadWords("common");
  const word = (code, params) => errorText(new Refusal({ code, params, message: "As sent." }));
  assert.equal(word("name_invalid", { name: "", reason: "blank" }), "A name cannot be blank.");
  assert.equal(word("unknown_player", { name: "jk" }), "Nobody is called “jk”.");
  assert.equal(word("wrong_phase", { reason: "new" }), "That is not possible right now.");
  assert.match(word("limit_reached", { what: "room_bytes" }), /as much as it may/);
  assert.match(word("limit_reached", { what: "names_bytes" }), /shorter/);
  assert.match(word("rate_limited", { what: "stored_bytes" }), /saved/);
  assert.equal(word("from_the_future"), "As sent.");
  assert.throws(() => errorText(new TypeError("a fault")), TypeError);
});

test("an area that is first asked for during a switch arrives in the new language", async () => {
  await setLanguage("en");
  await Promise.all([setLanguage("ja"), loadWords("history")]);
  assert.equal(t("history.players", { count: 3 }), "3人");
});

test("a language's own rules choose the plural, and a category that it leaves out is `other`", async () => {
  await loadWords("common");
  await setLanguage("ru");
  assert.deepEqual(
    [1, 2, 5, 21].map((count) => t("lobby.players", { count })),
    ["1 игрок", "2 игрока", "5 игроков", "21 игрок"],
  );
});

test("a blank in capitals is one of the server's limits", async () => {
  await setLanguage("en");
  await Promise.all([loadWords("home"), loadWords("host")]);
  assert.equal(t("home.long_names.hint"), "40 characters instead of 5.");
  assert.match(t("list.refused.too_large"), /can have 2 MB/);
});

test("an area is fetched once, and again after a failure", async () => {
  await setLanguage("en");
  served.paths.length = 0;
  served.failures = 1;
  needWords("draw");
  await assert.rejects(withAssets(null), /words\/en\/draw.json did not load/);
  await withAssets(null);
  await loadWords("draw");
  assert.equal(t("draw.reveal"), "Reveal");
  assert.deepEqual(served.paths, ["words/en/draw.json", "words/en/draw.json"]);
});

test("a switch that fails keeps the language, and can be made again", async () => {
  await setLanguage("en");
  await loadWords("ladder");
  served.failures = 1;
  await assert.rejects(setLanguage("ko"));
  assert.equal(language(), "en");
  served.paths.length = 0;
  await loadWords("lists");
  assert.deepEqual(served.paths, ["words/en/lists.json"]);
  await setLanguage("ko");
  assert.equal(t("ladder.results"), "결과");
});

test("an area can be had in every language at once", async () => {
  needEveryLanguage("presets");
  await withAssets(null);
  assert.deepEqual(
    ["en", "ko", "ja"].map((code) => translate(code, "result.team", { number: 2 })),
    ["Team 2", "2팀", "チーム2"],
  );
});
