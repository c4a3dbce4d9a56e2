/** With no repeats: who has yet to be picked. */

/** @import { Player } from "sadari/protocol" */
/** @import { RoomContext, View } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { needStyles, needWords } from "../../../ui/assets.js";
import { confirmAction, openLiveDialog } from "../../../ui/dialog.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { firstFew } from "../outcomes.js";
import { pickable } from "../setup/rotation.js";

needWords("turns");
needStyles("games/ladder/lobby/notes.css");

/**
 * Everyone with a seat, by where they stand in the rotation.
 * @param {RoomContext["state"]} state
 */
function rotation(state) {
  const { players, picked } = state;
  const done = new Set(picked);
  const waiting = players.filter(({ id }) => !done.has(id));
  const left = pickable(state);
  return {
    left,
    spared: waiting.filter((seat) => !seat.out && !left.includes(seat)),
    off: waiting.filter(({ out }) => out),
    picked: players.filter(({ id }) => done.has(id)),
  };
}

/** @param {readonly Player[]} people */
const listed = (people) => people.map(({ name }) => name).join(", ");

/** @type {View} */
export function whoIsLeft(scope, context) {
  const [count, names] = [h("b"), h("bdi")];
  const open = () => openLiveDialog(scope, t("turns"), (part, close) => everyone(part, context, close));
  const more = button(t("turns.list"), open, "small quiet");
  scope.bind(
    () => [context.state.players, context.state.picked, context.state.ladder],
    () => {
      const { left, picked } = rotation(context.state);
      const few = firstFew(left);
      const all = left.length + picked.length;
      setText(count, left.length ? t("turns.left", { count: left.length, all }) : t("turns.nobody_left"));
      setText(names, `${listed(few)}${few.length < left.length ? " …" : ""}`);
    },
  );
  return h("div", { class: "draw-note turns" }, h("p", {}, count, " ", names), more);
}

/**
 * The whole rotation. A host can put one person back, or start over.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => void} close
 */
function everyone(scope, context, close) {
  const lists = h("div", { class: "stack" });
  const startOver = button(t("turns.reset"), reset, "small");

  async function reset() {
    if (!(await confirmAction(t("turns.reset"), t("turns.reset.sure")))) return;
    if (await context.attempt({ type: "reset_picked" })) close();
  }

  /** @param {Player} player */
  function putBackButton({ id, name }) {
    const others = () => rotation(context.state).picked.flatMap((each) => (each.id === id ? [] : each.id));
    const node = button(name, () => context.attempt({ type: "set_picked", players: others() }), "small");
    node.ariaLabel = t("turns.put_back", { name });
    return node;
  }

  /** @param {[group: string, people: Player[]]} entry */
  function section([group, people]) {
    const heading = h("h3", {}, t(`turns.group.${group}`, { count: people.length }));
    if (group !== "picked" || !context.you.host) return h("div", {}, heading, h("p", {}, listed(people)));
    const hint = h("p", { class: "hint" }, t("turns.put_back.hint"));
    return h("div", {}, heading, hint, h("div", { class: "row" }, ...people.map(putBackButton)));
  }

  scope.bind(
    () => [context.state.players, context.state.picked, context.state.ladder],
    () => {
      const groups = Object.entries(rotation(context.state)).filter(([, people]) => people.length > 0);
      const hadFocus = lists.contains(document.activeElement);
      lists.replaceChildren(...groups.map(section));
      if (hadFocus) lists.closest("dialog")?.querySelector("button")?.focus();
    },
  );
  scope.show(startOver, () => context.you.host && context.state.picked.length > 0);
  return h("div", { class: "stack" }, h("p", { class: "hint" }, t("turns.rule")), lists, startOver);
}
