/** A draw's rules, as its stamp and its proof tell of them. */

import { t } from "../../../ui/i18n.js";
import { ruleOdds } from "./odds.js";
import { oddsText, ruleLines } from "./text.js";

/** @import { RuledDraw } from "./odds.js" */
/** @import { RuleNotes } from "../../game.js" */

/**
 * @param {RuledDraw} draw
 * @returns {RuleNotes}
 */
export function ruleNotes(draw) {
  const kind = ruleOdds(draw)?.kind ?? "equal";
  return {
    isWarning: kind === "unequal",
    odds: () => oddsText(draw),
    meaning: () => t(`rules.${kind}.about`),
    lines: (names) => ruleLines(draw, names),
  };
}
