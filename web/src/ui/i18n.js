/** Wordings from the catalogues in server/sadari/locales/, fetched one language and one area at a time. */

import * as limits from "../generated/limits.js";
import { loadOnce } from "./loading.js";
import { readStored, writeStored } from "./storage.js";

/**
 * @typedef {string} Language A key of `LANGUAGES`.
 * @typedef {Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }} Plurals
 * @typedef {Record<string, string | Plurals>} Words
 * @typedef {Record<string, string | number | boolean>} Params
 */

/**
 * Each language's own name, by its code. The hub writes them into the page.
 * @type {Record<Language, string>}
 */
export const LANGUAGES = JSON.parse(
  globalThis.document?.querySelector("meta[name=languages]")?.getAttribute("content") ?? "{}",
);

let current = pickLanguage([readStored("language", ""), ...(globalThis.navigator?.languages ?? [])]);
/** The language that was chosen last, whose words may be on their way. */
let wanted = current;
/** @type {Record<Language, Words>} */
const words = {};
/** @type {Record<Language, Intl.PluralRules>} */
const pluralRules = {};
/** @type {Set<string>} */
const areas = new Set();

/** @param {readonly string[]} wishes Language tags, the most wanted first. */
export function pickLanguage(wishes) {
  const codes = wishes.map((tag) => tag.toLowerCase().split("-")[0]);
  return codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
}

export function language() {
  return current;
}

/** @param {string} area */
export async function loadWords(area) {
  areas.add(area);
  await Promise.all([current, wanted].map((code) => loadArea(code, area)));
}

/** @param {string} area */
export async function loadEveryLanguage(area) {
  await Promise.all(Object.keys(LANGUAGES).map((code) => loadArea(code, area)));
}

/**
 * Changes the language once its wordings are in. If they cannot be fetched, it rejects and nothing changes.
 * @param {Language} chosen
 */
export async function setLanguage(chosen) {
  wanted = chosen;
  try {
    // A module that loads meanwhile adds its area, so this goes on until none is missing.
    for (let loaded = -1; loaded < areas.size; ) {
      loaded = areas.size;
      await Promise.all([...areas].map((area) => loadArea(chosen, area)));
    }
  } catch (failure) {
    if (wanted === chosen) wanted = current;
    throw failure;
  }
  if (wanted !== chosen) return;
  current = chosen;
  writeStored("language", chosen);
}

/** @type {(code: Language, area: string) => unknown} */
const loadArea = (code, area) =>
  loadOnce(`words/${code}/${area}.json`, async (url) => {
    // Safari uses a preloaded file only for a request of this kind.
    const response = await fetch(url, { mode: "no-cors", credentials: "include" });
    if (!response.ok) throw new Error(response.statusText);
    const arrived = await response.json();
    words[code] = { ...words[code], ...arrived };
  });

/** @param {string} key */
export function hasWording(key) {
  return Object.hasOwn(words[current] ?? {}, key);
}

/**
 * The wording in the viewer's language.
 * @param {string} key
 * @param {Params} [params]
 */
export function t(key, params) {
  return translate(current, key, params);
}

/**
 * The wording with each `{name}` filled in, from `params` or else from the server's limits.
 * `params.count` chooses the plural form.
 * @param {Language} code
 * @param {string} key
 * @param {Params} [params]
 */
export function translate(code, key, params = {}) {
  const entry = words[code]?.[key];
  if (entry === undefined) throw new Error(`No wording for ${key} in ${code}`);
  const text = typeof entry === "string" ? entry : pluralForm(code, entry, Number(params.count));
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = params[name] ?? Reflect.get(limits, name) ?? "";
    return typeof value === "number" ? value.toLocaleString(code) : String(value);
  });
}

/**
 * @param {Language} code
 * @param {Plurals} forms
 * @param {number} count
 */
function pluralForm(code, forms, count) {
  pluralRules[code] ??= new Intl.PluralRules(code);
  return forms[pluralRules[code].select(count)] ?? forms.other;
}
