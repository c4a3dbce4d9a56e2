/** Taking a seat: a name, and the code too unless the link carried it. */

/** @import { Player } from "sadari/protocol" */
/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { keysOf, saveKeys } from "../../net/keys.js";
import { Refusal } from "../../net/refusal.js";
import { announce } from "../../ui/announce.js";
import { needStyles } from "../../ui/assets.js";
import { button, h, keyedList } from "../../ui/dom.js";
import { codeInput, field, form, nameInput, submitButton } from "../../ui/form.js";
import { t } from "../../ui/i18n.js";
import { nameKey } from "../../ui/players.js";
import { memo } from "../../ui/scope.js";
import { placeholder, slot } from "../../ui/slot.js";

needStyles("pages/room/join.css");

/**
 * Shows the form while it is wanted, and says what became of a seat or of the request for one.
 * @param {Scope} scope
 * @param {SessionContext} context
 * @returns {{ node: HTMLElement, opener: HTMLElement, link: HTMLElement }} `opener` offers the form to who came
 *   without an invitation, and `link` tells how a personal link fared.
 */
export function joinCard(scope, context) {
  const { code, joinAs, seatKey } = keysOf(context.state.room);
  let hasLink = Boolean(seatKey);
  let open = Boolean(code) && !context.you.host && !hasLink;
  let withdrawn = false;
  const isShown = () => context.you.player === null && Boolean(open || context.you.pending);

  const heading = h("h2");
  const justWatch = button(t("join.watch"), () => setOpen(false), "small quiet");
  const asking = h("div", { class: "stack" }, h("div", { class: "row spread" }, heading, justWatch));
  const waitingText = h("p", { role: "status" });
  const waiting = h("div", { class: "row spread" }, waitingText, button(t("cancel"), withdraw, "small"));
  const node = h("section", { class: "join card" }, asking, waiting);
  const opener = button(t("join"), () => setOpen(true), "small");

  /** @param {boolean} wanted */
  function setOpen(wanted) {
    open = wanted;
    scope.update();
    (open ? entry : opener).focus();
  }

  function closeLink() {
    hasLink = false;
    scope.update();
  }

  /** A running round that has a free seat can still be joined. */
  function isForNextRound() {
    const { round, players } = context.state;
    return (
      round?.status === "running" &&
      !players.some(({ id, claimed }) => !claimed && round.players.includes(id))
    );
  }

  function withdraw() {
    withdrawn = true;
    context.attempt({ type: "leave" });
  }

  /** @type {(you: SessionContext["you"], before?: SessionContext["you"]) => void} */
  function followSeat({ player, pending }, before = context.you) {
    if (player && !before.player) {
      announce(t("join.done"));
      open = false;
      if (node.contains(document.activeElement)) node.closest("main")?.focus({ preventScroll: true });
    }
    if (before.pending && !pending && !player) {
      open = true;
      if (!withdrawn) entry.setError(t("join.declined"));
      withdrawn = false;
    }
  }

  scope.bind(() => context.you, followSeat);
  scope.show(node, isShown);
  scope.show(opener, () => context.you.player === null && !isShown());

  const shown = scope.child(isShown);
  shown.show(asking, () => context.you.pending === null);
  shown.show(waiting, () => context.you.pending !== null);
  shown.text(heading, () => t(isForNextRound() ? "join.next_round" : "join.title"));
  shown.text(waitingText, () =>
    context.you.pending ? t("join.pending", { name: context.you.pending }) : "",
  );
  const entry = joinForm(shown, context, () => setOpen(true));
  asking.append(entry.node);

  if (joinAs && !context.you.player) entry.joinAs(joinAs, false);
  // A guest's next act is to type a name, unless there is a round to look at.
  queueMicrotask(() => !node.hidden && !context.state.round && entry.focus());
  const loadLink = async () => (await import("./seat-link.js")).seatLink;
  return { node, opener, link: slot(scope, placeholder(), () => hasLink, loadLink, context, closeLink) };
}

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {() => void} show Brings the form into view, and updates it.
 */
function joinForm(scope, context, show) {
  const { room } = context.state;
  const name = nameInput();
  const code = Object.assign(codeInput(), { value: keysOf(room).code ?? "" });
  const nameField = field(t("join.name"), name, submitButton(t("join"), "primary"));
  const codeField = field(t("join.code"), code);
  const claim = button("", () => join(true), "primary");
  const allow = () => context.attempt({ type: "set_room", long_names: true });
  const allowLong = button(t("names.allow_long"), allow);
  const listed = listedNames(scope, context, (chosen) => joinAs(chosen, true));
  const how = ["link", "host"].map((way) => h("p", { class: "hint" }, t(`join.back.${way}`)));
  const wayBack = h("details", { class: "way-back" }, h("summary", {}, t("join.back")), ...how);
  const reservedHint = h("p", { class: "hint" }, t("join.reserved.hint"));
  /** @type {Refusal | null} */
  let refusal = null;
  let needsCode = code.value === "";

  /**
   * @param {string} chosen
   * @param {boolean} claim
   */
  function joinAs(chosen, claim) {
    name.value = chosen;
    join(claim);
  }

  /** @param {boolean} claim */
  async function join(claim) {
    refusal = null;
    nameField.setError("");
    const { session } = context;
    const keys = { code: session.code ?? code.value, invite: session.invite ?? keysOf(room).invite };
    try {
      await context.send({ type: "join", ...keys, name: name.value, claim });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "already_seated") refuse(error);
    }
    saveKeys(room, { joinAs: undefined });
  }

  /** @param {Refusal} error */
  function refuse(error) {
    refusal = error;
    if (error.code === "wrong_code") needsCode = true;
    const { claimable, reserved } = error.params;
    if (error.code === "name_taken" && !claimable && !reserved) wayBack.open = true;
    show();
    (error.code === "wrong_code" ? codeField : nameField).refuse(error);
    if (reserved) nameField.setError(t("join.reserved", error.params));
  }

  const needsLong = () => refusal?.params.fits_long_names === true;
  const isLifted = () =>
    (needsLong() && context.state.long_names) || (refusal?.code === "room_locked" && !context.state.locked);

  /** Also true once the host has released the seat that was refused. */
  function isClaimable() {
    if (refusal?.code !== "name_taken") return false;
    const key = nameKey(String(refusal.params.name));
    const isFree = context.state.players.some((seat) => isFreeSeat(seat) && nameKey(seat.name) === key);
    return isFree || refusal.params.claimable === true;
  }

  function hint() {
    const { state, you } = context;
    if (state.locked && !refusal && !you.host) return t("error.room_locked");
    return t(state.long_names ? "names.long" : needsLong() && !you.host ? "join.asked" : "names.short");
  }

  // Whoever was refused for want of long names, or by a lock, need not ask again.
  scope.bind(
    () => isLifted() && refusal,
    (lifted) => lifted && join(false),
  );
  scope.show(codeField.node, () => needsCode && !context.you.host);
  scope.show(allowLong, () => context.you.host && needsLong());
  scope.show(claim, isClaimable);
  scope.show(reservedHint, () => !refusal && context.state.players.some(({ reserved }) => reserved));
  scope.show(wayBack, () => !isClaimable() && context.state.players.some(({ claimed }) => claimed));
  scope.text(claim, () => t("join.claim", { name: refusal?.params.name ?? "" }));
  scope.text(nameField.hint, hint);
  name.addEventListener("input", () => {
    refusal = null;
    scope.update();
  });
  return {
    node: form(
      () => join(false),
      codeField.node,
      nameField.node,
      claim,
      allowLong,
      listed,
      reservedHint,
      wayBack,
    ),
    joinAs,
    setError: nameField.setError,
    focus: () => (codeField.node.hidden ? name : code).focus(),
  };
}

/** Whether anyone with the invitation may claim a seat. @param {Player} seat */
const isFreeSeat = ({ claimed, reserved }) => !claimed && !reserved;

/**
 * The names that the host added, which nobody holds and which have no personal link.
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {(name: string) => void} claim
 */
function listedNames(scope, context, claim) {
  const list = h("div", { class: "row listed" });
  const node = h("div", { class: "stack" }, h("h3", {}, t("join.listed")), list);
  const show = keyedList(list, String, (name) => ({ node: button(name, () => claim(name), "small") }));
  const unclaimed = memo(
    () => context.state.players,
    (players) => players.filter(isFreeSeat).map(({ name }) => name),
  );
  scope.bind(unclaimed, show);
  return scope.show(node, () => unclaimed().length > 0);
}
