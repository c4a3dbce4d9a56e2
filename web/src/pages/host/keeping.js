/** How long a room is kept while nobody uses it. */

/** @import { RoundList } from "sadari/protocol" */
/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { api } from "../../net/api.js";
import { saveKeys } from "../../net/keys.js";
import { errorText } from "../../net/refusal.js";
import { h, setText } from "../../ui/dom.js";
import { field } from "../../ui/form.js";
import { language, t } from "../../ui/i18n.js";

const TERM_DAYS = 180;
const YEAR_DAYS = 365;
const DAY_MS = 86_400_000;

/** @type {(room: string) => Promise<Pick<RoundList, "expires_at" | "max_keep_days">>} */
const readLife = (room) => api(`rooms/${room}/rounds`);

/**
 * Keeps a class's room for a term, or as long as the operator allows. If that fails, the next visit tries again.
 * @param {SessionContext} context
 */
export async function keepForTerm(context) {
  const { room } = context.state;
  const { expires_at, max_keep_days } = await readLife(room);
  const keep_days = Math.min(TERM_DAYS, max_keep_days);
  const isLonger = context.now() + (keep_days - 1) * DAY_MS > expires_at;
  if (isLonger && !context.state.keep_days) await context.send({ type: "set_room", keep_days });
  saveKeys(room, { wantsTerm: undefined });
}

/**
 * The choice in Host tools, with the day until which the room is kept.
 * @param {Scope} scope
 * @param {SessionContext} context
 */
export function keepingField(scope, context) {
  const { room } = context.state;
  const select = h("select", { onchange: change }, h("option", { value: 0 }, "…"));
  const { node, hint, refuse, setError } = field(t("tools.keep"), select);
  hint.ariaLive = "polite";

  async function change() {
    saveKeys(room, { wantsTerm: undefined });
    await context.send({ type: "set_room", keep_days: Number(select.value) }).catch((error) => {
      select.value = String(context.state.keep_days);
      refuse(error);
    });
  }

  scope.rebuild(
    () => context.state.keep_days ?? 0,
    async (request, days) => {
      const life = await readLife(room).catch((error) => setError(errorText(error)));
      if (!life || request.closed) return;
      select.replaceChildren(...optionsFor(days, life.max_keep_days));
      const date = new Date(life.expires_at).toLocaleDateString(language(), { dateStyle: "long" });
      const isLonger = days > 0 && life.expires_at > context.now() + (days + 1) * DAY_MS;
      setText(hint, t(isLonger ? "tools.keep.for_draw" : "tools.keep.until", { date }));
    },
  );
  return node;
}

/**
 * @param {number} present
 * @param {number} most The operator's limit.
 */
function optionsFor(present, most) {
  /** @type {Record<number, string>} */
  const kinds = { [most]: "most", 0: "usual", [TERM_DAYS]: "term", [YEAR_DAYS]: "year" };
  const offered = new Set([0, present, Math.min(TERM_DAYS, most), Math.min(YEAR_DAYS, most)]);
  return [...offered]
    .sort((one, other) => one - other)
    .map((count) => {
      const words = t(`tools.keep.${kinds[count] ?? "days"}`, { count });
      return h("option", { value: count, selected: count === present }, words);
    });
}
