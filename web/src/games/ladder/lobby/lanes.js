/** The next draw's lanes: who has picked which, and a player's own pick. The rungs do not exist yet. */

/** @import { Player } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { MIN_LADDER_PLAYERS } from "../../../generated/limits.js";
import { characterNode } from "../../../ui/character.js";
import { h, keyedList, setText } from "../../../ui/dom.js";
import { once } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { memo } from "../../../ui/scope.js";
import { standing } from "../state.js";

/** @typedef {{ lane: number, holder: Player | undefined, card: string }} Lane */

/** Of more lanes than this, someone who only looks on is shown those that are picked. */
const FEW_LANES = 8;
/** More picks than this would crowd the names off the Big screen. */
const MOST_ON_SCREEN = 12;
const CHARACTER_PX = 44;

/**
 * Whether the viewer has a lane in the next draw, and every lane has the same odds.
 * @param {RoomContext} context
 */
export function mayPickLane({ state, you }) {
  const players = standing(state);
  const isIn = players.some(({ id }) => id === you.player);
  return isIn && players.length >= MIN_LADDER_PLAYERS && state.ladder?.mode === "fair";
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => boolean} offersPick
 */
export function lanes(scope, context, offersPick) {
  const isPicking = memo(
    () => [context.state, context.you],
    () => offersPick() && mayPickLane(context),
  );
  const ownLane = () => context.state.lanes[context.you.player ?? ""];
  const hint = h("p", { class: "hint", role: "status" });
  const list = h("ol", { class: "lanes", "aria-label": t("lanes") });
  const show = keyedList(list, ({ lane }) => `${lane} ${isPicking()}`, row);

  /** @param {Lane} item */
  function row({ lane }) {
    const [top, name] = [h("span", { class: "lane-top" }), h("bdi")];
    const foot = h("span", { class: "lane-card" });
    const pick = once(() => context.attempt({ type: "pick_lane", lane: ownLane() === lane ? null : lane }));
    const onclick = (/** @type {MouseEvent} */ event) => body.ariaDisabled === "true" || pick(event);
    const body = isPicking() ? h("button", { type: "button", onclick }) : h("span", { role: "img" });
    body.append(name, top, foot);
    /** @type {string | null | undefined} */
    let shown = null;
    return {
      node: h("li", {}, body),
      /** @param {Lane} item */
      fill({ holder, card }) {
        const isOwn = holder?.id === context.you.player;
        const words = { number: lane + 1, name: holder?.name ?? "" };
        body.ariaLabel = t(holder ? "lanes.taken" : "lanes.free", words);
        if (isPicking()) [body.ariaPressed, body.ariaDisabled] = [`${isOwn}`, `${Boolean(holder) && !isOwn}`];
        setText(foot, card);
        setText(name, words.name);
        if (shown === holder?.id) return;
        shown = holder?.id;
        top.replaceChildren(shown ? characterNode(shown, "calm", CHARACTER_PX) : String(lane + 1));
        if (shown) paintPlayer(body, shown);
        else body.classList.remove("lane");
      },
    };
  }

  function render() {
    const { state, mode } = context;
    const isFair = state.ladder?.mode === "fair";
    const all = standing(state).map((player, lane) => ({
      lane,
      card: "?",
      holder: isFair && state.lanes[player.id] === lane ? player : undefined,
    }));
    const picked = all.filter(({ holder }) => holder);
    const isWhole = isPicking() || (all.length <= FEW_LANES && (mode === "room" || picked.length > 0));
    // Without the lanes between them, the picked ones are told by their numbers.
    const some = picked.map((item) => ({ ...item, card: String(item.lane + 1) }));
    show(isWhole ? all : mode === "screen" && some.length > MOST_ON_SCREEN ? [] : some);
    list.hidden = list.childElementCount === 0;
    // A list that scrolls and holds no button must be reachable by the keyboard.
    if (!isPicking() && picked.length > FEW_LANES) list.tabIndex = 0;
    else list.removeAttribute("tabindex");
    const own = picked.find(({ holder }) => holder?.id === context.you.player);
    setText(hint, own ? t("lanes.yours", { number: own.lane + 1 }) : t("lanes.pick"));
    hint.hidden = !isPicking();
  }

  scope.bind(() => [context.state, isPicking()], render);
  return h("div", { class: "slot" }, hint, list);
}
