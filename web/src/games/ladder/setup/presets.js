/** The host's choices for a ladder, and the set-up that they stand for. */

/** @import { Fill, LadderMode, LadderSetup, SetLadder } from "sadari/protocol" */
/** @import { Language } from "../../../ui/i18n.js" */

import { MAX_PLAYERS } from "../../../generated/limits.js";
import { Refusal } from "../../../net/refusal.js";
import { needEveryLanguage } from "../../../ui/assets.js";
import { LANGUAGES, language, t, translate } from "../../../ui/i18n.js";
import { readWholeNumber } from "../../../ui/numbers.js";

/**
 * @typedef {(typeof PRESETS)[number]} Preset
 * @typedef {object} Draft Numbers are as typed.
 * @property {Preset} preset
 * @property {string} winners
 * @property {string} teams
 * @property {string} size Of a team.
 * @property {"teams" | "size"} teamsBy Which of the two the host gives.
 * @property {string} total A bill's total as typed, or empty if it came from the room.
 * @property {string} currency Empty for that of the browser's locale.
 * @property {LadderSetup["bill"]} bill What the room gets, once the total can be read.
 * @property {string} billFlaw Why it cannot.
 * @property {boolean} noRepeats Kept while a preset that picks nobody is chosen.
 * @property {string} label Empty for the preset's own.
 * @property {string} own The text in the results box, which never reaches the room.
 * @property {string[]} entries The own results that the room gets.
 * @property {boolean} unread Whether `own` has changed since `entries` were read from it.
 * @property {Fill} fill For own results.
 * @property {string} height Empty while it grows with the roster.
 * @property {LadderMode} mode
 * @property {string} window
 * @property {Rule[]} apart Two players each. Like `never`, kept while a preset has no use for them.
 * @property {Rule[]} never A player and a result each.
 * @typedef {[string, string]} Rule
 */

// A preset has to be recognised whichever language it was set in.
needEveryLanguage("presets");

/**
 * What the room holds while the host's own results or bill are missing or unchecked. It takes no empty list, and
 * its older one could be drawn from another screen. One result cannot be drawn.
 * @type {{ results: string[], fill: Fill }}
 */
const UNDECIDED = { results: ["…"], fill: "none" };

export const PRESETS = /** @type {const} */ (["pays", "winners", "order", "teams", "bill", "own", "secret"]);
/** @type {Record<string, Preset>} */
const FIRST_PRESETS = { class: "order", stream: "winners", secret: "secret" };
export const COUNTS = {
  winners: { min: 1, max: MAX_PLAYERS - 1 },
  teams: { min: 2, max: MAX_PLAYERS },
  size: { min: 2, max: MAX_PLAYERS / 2 },
};

/**
 * @param {string | null} use
 * @returns {Draft}
 */
export function firstDraft(use) {
  const preset = FIRST_PRESETS[use ?? ""] ?? "pays";
  const counts = /** @type {const} */ ({ winners: "1", teams: "2", size: "4", teamsBy: "teams" });
  const own = { own: "", entries: [], unread: false };
  const bill = { total: "", currency: "", bill: null, billFlaw: "" };
  const options = /** @type {const} */ ({
    noRepeats: false,
    label: "",
    height: "",
    mode: "fair",
    window: "0",
  });
  return { preset, ...counts, ...own, fill: "none", ...bill, ...options, apart: [], never: [] };
}

/**
 * @param {Draft} draft
 * @param {keyof typeof COUNTS} name
 */
function countOf(draft, name) {
  const { min, max } = COUNTS[name];
  const count = readWholeNumber(draft[name], min, max);
  if (count !== null) return count;
  throw new Refusal({
    code: "result_invalid",
    message: "Not a count.",
    params: { reason: "count", min, max },
  });
}

/**
 * The results that a draft stands for. Presets name a `fill`,
 * so they follow the roster as people come and go.
 * @param {Draft} draft
 * @param {Language} code
 * @returns {{ results: string[], fill: Fill } & Partial<Pick<LadderSetup, "group_size" | "bill">>}
 */
function resultsOf(draft, code) {
  /** @type {(result: string, number?: number | string) => string} */
  const word = (result, number) => translate(code, `result.${result}`, { number: String(number) });
  switch (draft.preset) {
    case "pays":
      return { results: [word("pays"), word("free")], fill: "last" };
    case "winners":
      return {
        results: [...Array(countOf(draft, "winners")).fill(word("win")), word("miss")],
        fill: "last",
      };
    case "order":
      return { results: [], fill: "numbers" };
    case "teams": {
      if (draft.teamsBy === "size")
        return { results: [word("team", "{number}")], fill: "cycle", group_size: countOf(draft, "size") };
      const results = Array.from({ length: countOf(draft, "teams") }, (_, team) => word("team", team + 1));
      return { results, fill: "cycle" };
    }
    case "bill":
      return draft.bill ? { results: [], fill: "none", bill: draft.bill } : UNDECIDED;
    case "secret":
      return { results: [], fill: "names" };
    case "own":
      return draft.entries.length > 0 ? { results: draft.entries, fill: draft.fill } : UNDECIDED;
  }
}

/**
 * Whether a draw would pick some people and pass the rest over, so that they can take turns.
 * @param {Draft} draft
 */
export const picksSome = ({ preset, fill }) =>
  preset === "pays" || preset === "winners" || (preset === "own" && fill === "last");

/**
 * Whether a preset can keep two apart. An order does so anyway, and where some are picked, different results
 * would mean that one of the two always is.
 * @param {Draft} draft
 */
export const keepsApart = ({ preset }) => preset === "teams" || preset === "own" || preset === "secret";

/**
 * Every result that a draft could have, however many play.
 * @param {Draft} draft
 * @param {Language} code
 */
function possibleResults(draft, code) {
  // The hub may go back to One pays after a bill, and has to know then who is spared.
  if (draft.preset === "bill" && draft.bill) return resultsOf({ ...draft, preset: "pays" }, code).results;
  const { results, fill, group_size } = resultsOf(draft, code);
  if (fill !== "numbers" && !group_size) return results === UNDECIDED.results ? [] : results;
  const pattern = results[0] ?? "{number}";
  return Array.from({ length: MAX_PLAYERS }, (_, place) => pattern.replace("{number}", String(place + 1)));
}

/**
 * A draft's results in the viewer's language, by their words in any. Throws as `setupOf` does.
 * @param {Draft} draft
 * @returns {Map<string, string>}
 */
export function localResults(draft) {
  const local = possibleResults(draft, language());
  const inAny = Object.keys(LANGUAGES).map((code) => possibleResults(draft, code));
  return new Map(inAny.flatMap((results) => results.map((result, place) => [result, local[place]])));
}

/**
 * The rules that the chosen preset has a use for.
 * @param {Draft} draft
 * @returns {Pick<Draft, "apart" | "never">}
 */
function rulesOf(draft) {
  const local = draft.never.length > 0 ? localResults(draft) : new Map();
  const never = draft.never.filter(([, result]) => local.has(result));
  return {
    apart: keepsApart(draft) ? draft.apart : [],
    never: never.map(([player, result]) => [player, local.get(result)]),
  };
}

/**
 * What a round is called unless the host says otherwise.
 * @param {Preset} preset
 * @param {Language} [code]
 */
export const usualLabel = (preset, code = language()) =>
  preset === "own" ? "" : translate(code, `label.${preset}`);

/**
 * The fields of `set_ladder`. Throws a Refusal at a count that cannot be read.
 * @param {Draft} draft
 * @returns {Omit<SetLadder, "type" | "id">}
 */
export function setupOf(draft) {
  const results = resultsOf(draft, language());
  const rules = rulesOf(draft);
  const secret = draft.preset === "secret";
  // Rules and secrets take neither a classic ladder nor players' rungs.
  const isPlain = !secret && rules.apart.length + rules.never.length === 0;
  return {
    ...results,
    ...rules,
    secret,
    height: (!secret && draft.height.trim()) || "auto",
    mode: isPlain ? draft.mode : "fair",
    rung_window_s: isPlain && draft.mode === "fair" ? Number(draft.window) : 0,
    label: draft.label.trim() || usualLabel(draft.preset),
    no_repeats: draft.noRepeats && results.fill === "last",
  };
}

/**
 * The choices behind a set-up that came from the room: after a reload, or from another host.
 * @param {LadderSetup} setup
 * @param {Draft} previous Supplies the choices that the set-up says nothing about.
 * @returns {Draft}
 */
export function draftOf(setup, previous) {
  const draft = withResults(setup, previous);
  const local = previous.never.length > 0 ? localResults(draft) : new Map();
  const unusedApart = keepsApart(draft) ? [] : previous.apart;
  const unusedNever = previous.never.filter(([, result]) => !local.has(result));
  return {
    ...draft,
    apart: distinct([...setup.apart, ...unusedApart]),
    never: distinct([...setup.never, ...unusedNever]),
    height: setup.auto_height ? "" : String(setup.height),
    mode: setup.mode,
    window: String(setup.rung_window_s),
    label: isUsual(setup.label, draft.preset) ? "" : setup.label,
    noRepeats: setup.fill === "last" ? setup.no_repeats : previous.noRepeats,
  };
}

/** @param {Rule[]} rules */
export const distinct = (rules) => [...new Map(rules.map((rule) => [String(rule), rule])).values()];

/** @type {(label: string, preset: Preset) => boolean} */
const isUsual = (label, preset) => Object.keys(LANGUAGES).some((code) => usualLabel(preset, code) === label);

/**
 * A draft with the preset, or else the own results, that a set-up's results stand for.
 * @param {LadderSetup} setup
 * @param {Draft} base
 * @returns {Draft}
 */
function withResults({ results, fill, fill_names, bill, group_size, label }, base) {
  if (fill_names) return { ...base, preset: "secret" };
  const wanted = JSON.stringify({ results, fill });
  const isUndecided = wanted === JSON.stringify(UNDECIDED);
  if (bill || (isUndecided && isUsual(label, "bill")))
    return {
      ...base,
      preset: "bill",
      bill,
      total: "",
      billFlaw: "",
      currency: bill?.currency ?? base.currency,
    };
  if (isUndecided) return { ...base, preset: "own", own: "", entries: [], unread: false };
  if (group_size) return { ...base, preset: "teams", teamsBy: "size", size: String(group_size) };
  if (fill === "numbers") return { ...base, preset: "order" };
  /** @type {Draft[]} */
  const guesses = [
    { ...base, preset: "pays" },
    { ...base, preset: "winners", winners: String(results.length - 1) },
    { ...base, preset: "teams", teamsBy: "teams", teams: String(results.length) },
  ];
  const fits = (/** @type {Draft} */ draft) =>
    Object.keys(LANGUAGES).some((code) => JSON.stringify(resultsOf(draft, code)) === wanted);
  const guess = results.length > 1 && guesses.find(fits);
  return guess || { ...base, preset: "own", own: results.join("\n"), entries: results, unread: false, fill };
}

/**
 * Says how far the host's own results go round the players.
 * @param {number} results
 * @param {number} players
 * @param {Fill} fill
 */
export function assigned(results, players, fill) {
  if (results > players) return t("setup.own.too_many", { results, players });
  const stretched = results > 0 && results < players && fill !== "none";
  return t(stretched ? "setup.own.stretched" : "setup.own.assigned", { results, players });
}
