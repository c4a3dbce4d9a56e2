/** The shares that a bill would be split into now. The hub works them out, as it does at the start. */

/** @import { View } from "../../../ui/context.js" */

import { MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { api } from "../../../net/api.js";
import { errorText } from "../../../net/refusal.js";
import { needWords } from "../../../ui/assets.js";
import { decimalsOf } from "../../../ui/currencies.js";
import { h } from "../../../ui/dom.js";
import { language, t } from "../../../ui/i18n.js";
import { tally } from "../outcomes.js";
import { entrants } from "../state.js";
import { tickets } from "./tickets.js";

needWords("bill");
// A bill that cannot be split is refused here in the words of a start.
needWords("start");

/** A crowd that joins at once costs each viewer one request, and not one for each of them. */
const SETTLE_MS = 150;

/** @type {View} */
export function shares(scope, context) {
  const node = h("div", { class: "shares" });
  scope.rebuild(
    () => [context.state.ladder?.bill, entrants(context.state).length, context.connection],
    async (request, [bill, players]) => {
      if (!bill) return;
      const { total, currency, locale } = bill;
      const decimals = decimalsOf(currency);
      const look = /** @type {const} */ ({ style: "currency", currency, minimumFractionDigits: decimals });
      const sum = (total / 10 ** decimals).toLocaleString(language(), look);
      if (players < MIN_LADDER_PLAYERS) return node.replaceChildren(h("p", {}, t("bill.waiting", { sum })));
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      if (request.closed) return;
      const query = new URLSearchParams({ total: String(total), currency, locale, players: String(players) });
      const parts = await api(`bills?${query}`).then(
        (split) => [h("p", {}, t("bill.split", { sum, count: players })), tickets([...tally(split.shares)])],
        (error) => [h("p", { class: "error", role: "status" }, errorText(error))],
      );
      if (!request.closed) node.replaceChildren(...parts);
    },
  );
  return node;
}
