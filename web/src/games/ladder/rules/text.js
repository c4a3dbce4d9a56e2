/** A draw's rules in words. */

/** @import { RuledDraw } from "./odds.js" */

import { needWords } from "../../../ui/assets.js";
import { t } from "../../../ui/i18n.js";
import { drawsNames, plainRules, ruleOdds } from "./odds.js";

needWords("rules");

/**
 * How many rules apply and what they do to the odds. It is empty if none does.
 * @param {RuledDraw} draw
 */
export function oddsText(draw) {
  const odds = ruleOdds(draw);
  return odds ? t(`rules.${odds.kind}`, { count: odds.count }) : "";
}

/**
 * One sentence for each rule.
 * @param {RuledDraw} draw
 * @param {readonly string[]} [names] As screens show them, by lane.
 */
export function ruleLines(draw, names = draw.names) {
  const results = drawsNames(draw) ? names : draw.results;
  return plainRules(draw).map((rule) => {
    if (rule.kind === "not_self") return t("rules.line.not_self");
    const name = names[rule.lane];
    if (rule.kind === "never") return t("rules.line.never", { name, result: results[rule.place] });
    return t(`rules.line.${rule.kind}`, { name, other: names[rule.other] });
  });
}
