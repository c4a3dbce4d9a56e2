/** Reads an amount of money as people type it: `48,000원`, `4만8천`, `$52.30`, `52,30 €`. */

import { CURRENCIES, decimalsOf } from "../../../ui/currencies.js";

/** @typedef {"unreadable" | "decimals" | "zero" | "too_large"} Flaw */

const MAX_TOTAL = 1e12;

/** Each sign, and the currencies that it can mean, the likeliest first. @type {[RegExp, string[]][]} */
const SIGNS = [
  [/₩|원|WON/, ["KRW"]],
  [/円|엔|YEN/, ["JPY"]],
  [/¥/, ["JPY", "CNY"]],
  [/元/, ["CNY", "TWD"]],
  [/€|유로|EUROS?/, ["EUR"]],
  [/£/, ["GBP"]],
  [/₹/, ["INR"]],
  [/₫/, ["VND"]],
  [/฿/, ["THB"]],
  [/₱/, ["PHP"]],
  [/R\$/, ["BRL"]],
  [/US\$/, ["USD"]],
  [/\$|달러|ドル|DOLLARS?/, ["USD", "ARS", "AUD", "CAD", "CLP", "COP", "HKD", "MXN", "NZD", "SGD", "TWD"]],
];
const DIGITS = ["영일이삼사오육칠팔구", "〇一二三四五六七八九"];
/** @type {Record<string, number>} */
const UNITS = {
  십: 10,
  十: 10,
  백: 100,
  百: 100,
  천: 1e3,
  千: 1e3,
  K: 1e3,
  만: 1e4,
  万: 1e4,
  억: 1e8,
  億: 1e8,
};
/** From this unit up, a unit multiplies all that stands before it: 3천5백만 is 3,500 times 만. */
const MYRIAD = 1e4;
const TERM = new RegExp(`([\\d.,]*)([${Object.keys(UNITS).join("")}]|$)`, "gy");

/**
 * The amount in the smallest unit of its currency, which a typed sign may change.
 * @param {string} typed
 * @param {string} chosen The currency, unless the text names another.
 * @param {string} locale Decides whether `1.200` has decimals.
 * @returns {{ currency: string, total: number } | { currency: string, flaw: Flaw }}
 */
export function readAmount(typed, chosen, locale) {
  const plain = typed.normalize("NFKC").toUpperCase();
  const { currency, rest } = splitCurrency(plain.replace(/[\s\u200b'’]/g, ""), chosen);
  const decimals = decimalsOf(currency);
  const point = decimals > 0 ? (1.5).toLocaleString(locale, { numberingSystem: "latn" })[1] : "";
  const exact = sumOfTerms(withArabicDigits(rest), point) * 10 ** decimals;
  const total = Math.round(exact);
  if (Number.isNaN(total)) return { currency, flaw: "unreadable" };
  if (total > MAX_TOTAL) return { currency, flaw: "too_large" };
  // A slip such as `48,00원` is not quietly taken for 48.
  const fraction = partsOf(/[\d.,]*$/.exec(rest)?.[0] ?? "", point)?.[1] ?? "";
  if (fraction.length > decimals || Math.abs(exact - total) > 0.001) return { currency, flaw: "decimals" };
  return total > 0 ? { currency, total } : { currency, flaw: "zero" };
}

/**
 * An amount as text that `readAmount` reads back.
 * @param {{ total: number, currency: string }} amount
 * @param {string} locale
 */
export function writeAmount({ total, currency }, locale) {
  const decimals = decimalsOf(currency);
  const options = { minimumFractionDigits: decimals, numberingSystem: "latn" };
  return (total / 10 ** decimals).toLocaleString(locale, options);
}

/**
 * @param {string} text
 * @param {string} chosen
 */
function splitCurrency(text, chosen) {
  /** @type {typeof SIGNS} */
  const codes = CURRENCIES.map((code) => [new RegExp(code), [code]]);
  for (const [{ source }, meanings] of [...SIGNS, ...codes]) {
    const rest = text.replace(new RegExp(`^(${source})|(${source})$`, "g"), "");
    if (rest !== text) return { currency: meanings.includes(chosen) ? chosen : meanings[0], rest };
  }
  return { currency: chosen, rest: text };
}

/** @param {string} text */
function withArabicDigits(text) {
  const arabic = (/** @type {string} */ digit) => Math.max(...DIGITS.map((digits) => digits.indexOf(digit)));
  return text.replace(new RegExp(`[${DIGITS.join("")}]`, "g"), (digit) => String(arabic(digit)));
}

/**
 * The value of numbers with units between them, or NaN. Units must fall, as they do in speech.
 * @param {string} text
 * @param {string} point
 */
function sumOfTerms(text, point) {
  const terms = [...text.matchAll(TERM)].filter(([term]) => term);
  if (!text || terms.map(([term]) => term).join("") !== text) return Number.NaN;
  let [sum, section, lastLarge, lastSmall] = [0, 0, Infinity, Infinity];
  for (const [, digits, name] of terms) {
    const unit = UNITS[name] ?? 1;
    const number = digits ? Number(partsOf(digits, point)?.join(".")) : unit >= MYRIAD && section ? 0 : 1;
    if (unit >= MYRIAD) {
      if (unit >= lastLarge) return Number.NaN;
      [sum, section, lastLarge, lastSmall] = [sum + (section + number) * unit, 0, unit, unit];
    } else {
      if (lastSmall < Infinity && number * unit >= lastSmall) return Number.NaN;
      [section, lastSmall] = [section + number * unit, unit];
    }
  }
  return sum + section;
}

/**
 * The digits before and after a number's decimal mark, or null. Either mark may stand between thousands.
 * @param {string} text
 * @param {string} point The mark that is taken for a decimal one even before three digits.
 */
function partsOf(text, point) {
  const isGrouped = /^[1-9]\d{0,2}([.,])(\d{2,3}\1)*\d{3}$/.test(text);
  if (isGrouped && text.split(point || " ").length !== 2) return [text.replace(/\D/g, ""), ""];
  const parts = /^(\d*|[1-9]\d{0,2}([.,])(?:\d{2,3}\2)*\d{3})(?:([.,])(\d+))?$/.exec(text);
  if (!parts || (parts[2] && parts[2] === parts[3])) return null;
  return [parts[1].replace(/\D/g, ""), parts[4] ?? ""];
}
