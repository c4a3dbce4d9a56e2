/** A relay's turn, its clock, and everyone in the order in which they will walk. */

/** @import { BridgeRound, Relay } from "sadari/protocol" */
/** @import { Scope } from "../../../ui/scope.js" */

import { h, keyedList, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { paintPlayer } from "../../../ui/players.js";
import { laneOf } from "../state.js";
import { nameTag } from "./names.js";

const URGENT_MS = 5000;

/**
 * @param {Scope} scope
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 * @param {() => number} now
 */
export function turnClock(scope, round, names, now) {
  const [who, seconds, bar] = [nameTag(), h("b", { role: "timer" }), h("i")];
  const node = h("div", { class: "bridge-turn" }, who.node, seconds, bar);
  scope.show(node, () => round().relay && round().status === "running");
  if (!round().relay) return node;

  const limit = round().turn_limit_s * 1000;
  scope.bind(
    () => [laneOf(round(), round().relay?.turn ?? null), names()],
    ([lane, all]) => who.set(lane >= 0 ? t("bridge.turn_of", { name: all[lane] }) : t("bridge.last_call")),
  );
  scope.bind(
    () => Math.max(0, Math.min(limit, (round().relay?.turn_ends_at ?? 0) - now())),
    (left) => {
      setText(seconds, t("bridge.seconds", { seconds: Math.ceil(left / 1000) }));
      bar.style.transform = `scaleX(${left / limit})`;
      node.classList.toggle("urgent", left < URGENT_MS);
    },
  );
  return node;
}

/**
 * @param {Scope} scope
 * @param {() => BridgeRound} round A relay.
 * @param {() => string[]} names
 * @param {number} own
 */
export function queueList(scope, round, names, own) {
  const list = h("ol", { tabindex: 0, "aria-label": t("bridge.queue") });
  const title = h("h3", {}, t("bridge.queue"), " ", h("span", { class: "hint" }, t("bridge.queue_hint")));
  const show = keyedList(
    list,
    (/** @type {{ lane: number, drawn: number, name: string, status: string, own: boolean }} */ item) =>
      String(item.lane),
    ({ lane, drawn }) => {
      const [name, mark] = [h("bdi"), h("small")];
      const node = paintPlayer(
        h("li", { class: "chip" }, h("small", {}, String(drawn)), name, mark),
        round().racers[lane].player,
      );
      return {
        node,
        fill({ name: shown, status, own }) {
          setText(name, shown);
          // A walker whose time ran out has the status "quit" too, so the word has to be true of both.
          const key = status === "quit" ? "bridge.out" : `bridge.status.${status}`;
          setText(mark, status !== "waiting" ? t(key) : own ? t("player.you") : "");
          node.dataset.status = status;
          node.classList.toggle("solid", status === "walking");
        },
      };
    },
  );
  scope.bind(
    () => [round(), names()],
    ([round, names]) => {
      const { order, queue, turn } = /** @type {Relay} */ (round.relay);
      const drawn = new Map(order.map((player, index) => [player, index + 1]));
      const players = new Set([...(turn ? [turn] : []), ...queue, ...order]);
      show(
        [...players].map((player) => {
          const lane = laneOf(round, player);
          const { status } = round.racers[lane];
          return { lane, status, drawn: drawn.get(player) ?? 0, name: names[lane], own: lane === own };
        }),
      );
    },
  );
  return h("section", { class: "bridge-queue" }, title, list);
}
