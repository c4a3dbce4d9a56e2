/** The ladder as it is set up, for everyone to see before it is drawn. */

/** @import { LadderSetup, State } from "sadari/protocol" */
/** @import { View } from "../../../ui/context.js" */

import { needStyles } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { placeholder, slot } from "../../../ui/slot.js";
import { entrants, hasRules, heightFor } from "../state.js";
import { lanes } from "./lanes.js";
import { nextDrawNotes } from "./notes.js";
import { tallyFor, tickets } from "./tickets.js";

needStyles("games/ladder/lobby/preview.css");

/** @type {View} */
export function preview(scope, context) {
  const isGuestPage = () => context.mode === "room" && !context.you.host;
  const isBill = () => Boolean(context.state.ladder?.bill);
  const isRuled = () => hasRules(context.state.ladder);
  const mayStart = () => isGuestPage() && context.state.members_start && context.you.player !== null;
  const results = placeholder();
  const facts = scope.text(h("p", { class: "hint" }), () => factsOf(context.state));
  scope.bind(
    () => [context.state.ladder, entrants(context.state).length],
    ([ladder, players]) =>
      results.replaceChildren(ladder && !ladder.bill ? tickets(ticketsOf(ladder, players)) : ""),
  );
  const node = h(
    "div",
    { class: "preview" },
    lanes(scope, context, isGuestPage),
    results,
    slot(scope, placeholder(), isBill, async () => (await import("./shares.js")).shares, context),
    facts,
    slot(scope, placeholder(), isRuled, async () => (await import("../rules/lobby.js")).ruleNote, context),
    nextDrawNotes(scope, context),
    slot(
      scope,
      placeholder(),
      mayStart,
      async () => (await import("../setup/start.js")).memberStart,
      context,
    ),
  );
  return scope.show(node, () => context.state.ladder);
}

/** @type {(setup: LadderSetup, players: number) => import("./tickets.js").Tally} */
const ticketsOf = (setup, players) =>
  setup.fill_names ? [[t("lobby.each_a_name"), 1]] : tallyFor(setup, players);

/** @param {State} state */
function factsOf(state) {
  if (!state.ladder) return "";
  const { label, mode, rung_window_s, secret } = state.ladder;
  const rows = t("lobby.rows", { count: heightFor(state) });
  // With rules, their own note speaks of the odds.
  const odds = !hasRules(state.ladder) && t(`lobby.${mode}`);
  const rungs = odds && !secret && rung_window_s && t("lobby.rungs");
  return [label, odds, secret ? t("lobby.secret") : rows, rungs].filter(Boolean).join(" · ");
}
