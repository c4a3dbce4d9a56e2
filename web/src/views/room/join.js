/** Taking a seat: a name, and the code too unless the link carried it. */

/** @import { Player } from "sadari/protocol" */
/** @import { ShellContext, View } from "../context.js" */

import { announce, toast } from "../../lib/announce.js";
import { button, h, keyedList, setText } from "../../lib/dom.js";
import { codeInput, field, form, nameInput } from "../../lib/form.js";
import { t } from "../../lib/i18n.js";
import { Refusal } from "../../lib/refusal.js";
import { keysOf, saveKeys } from "../../room/keys.js";

/**
 * @param {ShellContext} context
 * @returns {View & { opener: HTMLElement }} `opener` offers the form to who came without an invitation.
 */
export function joining(context) {
  const { room } = context.state;
  const { code: invitation, joinAs } = keysOf(room);
  const name = nameInput();
  const code = codeInput();
  const nameField = field(
    t("join.name"),
    name,
    h("button", { type: "submit", class: "button primary" }, t("join")),
  );
  const codeField = field(t("join.code"), code);
  const claim = button("", () => join(true), "primary");
  const allowLong = button(t("names.allow_long"), () =>
    context.attempt({ type: "set_room", long_names: true }),
  );
  const listed = h("div", { class: "row listed" });
  const listing = h("div", { class: "stack" }, h("h3", {}, t("join.listed")), listed);
  const showListed = keyedList(listed, ({ id }) => id, listedName);
  const heading = h("h2");
  const top = h(
    "div",
    { class: "row spread" },
    heading,
    button(t("join.watch"), () => setOpen(false), "small quiet"),
  );
  const entry = form(() => join(false), top, codeField.node, nameField.node, claim, allowLong, listing);
  const waitingText = h("p", { role: "status" });
  const waiting = h("div", { class: "row spread" }, waitingText, button(t("cancel"), withdraw, "small"));
  const node = h("section", { class: "join card" }, entry, waiting);
  const opener = button(t("join"), () => setOpen(true), "small");

  let open = Boolean(invitation) && !context.you.host;
  let before = context.you;
  let withdrawn = false;
  /** @type {Refusal | null} */
  let refusal = null;
  /** @type {Player[] | undefined} */
  let players;
  code.value = invitation ?? "";
  codeField.node.hidden = Boolean(invitation);
  name.addEventListener("input", () => refuse(null));

  /** @param {Player} player */
  function listedName(player) {
    const node = button(
      "",
      () => {
        name.value = node.textContent;
        join(true);
      },
      "small",
    );
    return { node, update: (current = player) => setText(node, current.name) };
  }

  /** @param {boolean} wanted */
  function setOpen(wanted) {
    open = wanted;
    update();
    (open ? (codeField.node.hidden ? name : code) : opener).focus();
  }

  function withdraw() {
    withdrawn = true;
    context.attempt({ type: "leave" });
  }

  /** @param {boolean} claim */
  async function join(claim) {
    withdrawn = false;
    nameField.setError("");
    try {
      await context.send({ type: "join", code: context.session.code ?? code.value, name: name.value, claim });
      saveKeys(room, { joinAs: undefined });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.code === "already_seated") return;
      saveKeys(room, { joinAs: undefined });
      open = true;
      if (error.code === "wrong_code") codeField.node.hidden = false;
      refuse(error);
      (error.code === "wrong_code" ? codeField : nameField).refuse(error);
    }
  }

  /** @param {Refusal | null} latest */
  function refuse(latest) {
    refusal = latest;
    update();
  }

  /** Says what became of the seat or of the request for one. */
  function followSeat() {
    const { player, pending } = context.you;
    if (player && !before.player) {
      announce(t("join.done"));
      open = false;
      if (node.contains(document.activeElement))
        document.querySelector("main")?.focus({ preventScroll: true });
    }
    if (before.player && !player) toast(t("join.seat_lost"));
    if (before.pending && !pending && !player) {
      open = true;
      if (!withdrawn) nameField.setError(t("join.declined"));
    }
    before = context.you;
  }

  function update() {
    followSeat();
    const { state, you } = context;
    node.hidden = you.player !== null || !(open || you.pending);
    opener.hidden = you.player !== null || !node.hidden;
    if (node.hidden) return;
    // Whoever was refused for want of long names, or by a lock, need not ask again.
    const needsLong = refusal?.params.fits_long_names === true;
    if ((needsLong && state.long_names) || (refusal?.code === "room_locked" && !state.locked)) {
      refusal = null;
      join(false);
    }
    entry.hidden = you.pending !== null;
    waiting.hidden = !entry.hidden;
    if (you.host) codeField.node.hidden = true;
    allowLong.hidden = !(you.host && needsLong && refusal);
    claim.hidden = refusal?.params.claimable !== true;
    setText(claim, t("join.claim", { name: refusal?.params.name ?? "" }));
    setText(heading, t(state.round?.status === "running" ? "join.next_round" : "join.title"));
    setText(waitingText, you.pending ? t("join.pending", { name: you.pending }) : "");
    setText(
      nameField.hint,
      state.locked ? t("error.room_locked") : t(state.long_names ? "names.long" : "names.short"),
    );
    if (players === state.players) return;
    players = state.players;
    showListed(players.filter(({ claimed }) => !claimed));
    listing.hidden = !listed.firstChild;
  }

  if (joinAs && !context.you.player) {
    name.value = joinAs;
    join(false);
  }
  // A guest's next act is to type a name.
  queueMicrotask(() => !node.hidden && !context.state.round && name.focus());
  return { node, opener, update };
}
