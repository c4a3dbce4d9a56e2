/** The list of entrants, in which anyone can find their name, and afterwards their result. */

import { h, keyedList, setText } from "../../../ui/dom.js";
import { field, once } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { isOrder } from "../outcomes.js";
import { entriesOf, matching } from "./entries.js";

/** @import { PublicDraw } from "./draw.js" */
/** @import { Entry } from "./entries.js" */
/** @import { Scope } from "../../../ui/scope.js" */

// A list of up to this many is taken in at a glance.
const MAX_UNSEARCHED = 8;

/**
 * @param {Scope} scope
 * @param {PublicDraw} draw
 * @param {() => unknown} [onChosen] Called when a viewer with no seat has said which name is theirs.
 */
export function entrantList(scope, draw, onChosen = scope.update) {
  const input = h("input", {
    type: "search",
    autocomplete: "off",
    spellcheck: "false",
    oninput: scope.update,
  });
  const search = field(t("public.find"), input);
  const list = h("ol", { class: "public-list", tabindex: 0, "aria-label": t("public.entrants") });
  const status = h("p", { class: "hint", role: "status" });
  const entries = memo(
    () => [draw.round(), draw.names()],
    ([round, names]) => entriesOf(round, names),
  );
  const show = keyedList(list, (/** @type {Entry} */ { lane }) => String(lane), buildRow);
  const isRanked = draw.round().status === "finished" && isOrder(draw.round());

  const mayChoose = () => !draw.seat() && draw.round().status !== "cancelled";

  /** @param {Entry} first */
  function buildRow({ lane, result }) {
    const name = h("bdi");
    const place = h(
      "span",
      { class: "public-place" },
      isRanked ? result : result === undefined && `${lane + 1}`,
    );
    const outcome = h("strong");
    const row = h(
      "button",
      { type: "button", onclick: once(() => choose(lane)) },
      place,
      " ",
      name,
      " ",
      outcome,
    );
    /** @param {Entry} entry */
    function fill(entry) {
      const isOwn = lane === draw.own();
      setText(name, isOwn ? `${entry.name} (${t("player.you")})` : entry.name);
      setText(outcome, isRanked ? "" : (entry.result ?? ""));
      row.ariaPressed = String(isOwn);
      row.disabled = !mayChoose();
    }
    return { node: h("li", {}, row), fill };
  }

  /** @param {number} lane */
  function choose(lane) {
    draw.choose(lane);
    onChosen();
  }

  scope.bind(
    () => [entries(), input.value, draw.own(), draw.seat()],
    ([all, typed]) => {
      const found = matching(all, typed);
      show(found);
      list.hidden = !found.length;
      setText(
        status,
        found.length ? (mayChoose() ? t("public.tap_name") : "") : t("public.not_found", { typed }),
      );
    },
  );
  const isLong = draw.names().length > MAX_UNSEARCHED;
  return h("div", { class: "stack public-entrants" }, isLong && search.node, status, list);
}

/**
 * The viewer's own place on the list, or their result. It is empty for one who has not found their name.
 * @param {PublicDraw} draw
 */
export function ownText(draw) {
  const [round, names, lane] = [draw.round(), draw.names(), draw.own()];
  if (lane < 0) return draw.viewer() ? t("public.not_entered") : "";
  const [name, all] = [names[lane], names.length];
  if (round.status !== "finished") return t("public.own_place", { name, place: lane + 1, all });
  const result = entriesOf(round, names).find((entry) => entry.lane === lane)?.result ?? "";
  return isOrder(round) ? t("public.own_rank", { name, place: Number(result), all }) : `${name}: ${result}`;
}
