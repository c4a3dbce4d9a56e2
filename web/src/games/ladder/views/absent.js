/** Says who has a seat but no lane: to each of them, and to whoever runs the draw. */

import { announce } from "../../../ui/announce.js";
import { openDialog } from "../../../ui/dialog.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { memo } from "../../../ui/scope.js";
import { firstFew } from "../outcomes.js";
import { drawsWithoutHost } from "../state.js";
import { absentFrom } from "./people.js";

/** @import { LadderRound, Player } from "sadari/protocol" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {LadderRound} round
 */
export function absentNote(scope, context, round) {
  const own = h("p", { class: "notice" });
  const names = h("span");
  const more = button("", showAll, "small quiet");
  const others = h("p", { class: "hint" }, names, " ", more);
  /** Those who were picked before are left out on purpose, and the note of who is left covers them. */
  const hadTurn = (/** @type {Player} */ { id }) => round.no_repeats && context.state.picked.includes(id);
  const absent = memo(
    () => context.state.players,
    (seats) => absentFrom(round, seats),
  );
  const missing = memo(
    () => [absent(), context.state.picked],
    ([seats]) => (round.replaces ? [] : seats.filter((seat) => !hadTurn(seat))),
  );
  const ownSeat = () => absent().find(({ id }) => id === context.you.player);
  const isAbsent = () => ownSeat() !== undefined;
  // With no host at hand, only the players would notice someone who stays off day after day.
  const standsIn = () => context.you.player !== null && !isAbsent() && drawsWithoutHost(context.state);
  const listsOthers = () =>
    missing().length > 0 && (context.you.host || context.mode === "screen" || standsIn());
  /** @param {Player[]} people */
  const listed = (people) =>
    people.map(({ name, out }) => (out ? t("ladder.name_off", { name }) : name)).join(", ");
  const everyName = h("p");

  function showAll() {
    openDialog(t("ladder.absent"), everyName);
  }

  function ownReason() {
    const seat = ownSeat();
    if (seat?.out) return t("ladder.you_off");
    if (round.replaces) return t("ladder.you_not_redrawn");
    return t(seat && hadTurn(seat) ? "ladder.you_had_turn" : "ladder.you_absent");
  }

  scope.text(own, ownReason);
  scope.bind(missing, (people) => {
    const few = firstFew(people);
    setText(names, `${t("ladder.absent")}: ${listed(few)}`);
    setText(more, t("ladder.more", { count: people.length - few.length }));
    setText(everyName, listed(people));
    more.hidden = few.length === people.length;
  });
  scope.bind(isAbsent, (isOut) => isOut && announce(own.textContent));
  const node = h(
    "div",
    { class: "ladder-absent" },
    scope.show(own, isAbsent),
    scope.show(others, listsOthers),
  );
  return scope.show(node, () => isAbsent() || listsOthers());
}
