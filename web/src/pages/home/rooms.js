/** The home page's list of this browser's rooms. */

/** @import { RoomSnapshot } from "sadari/protocol" */
/** @import { Scope } from "../../ui/scope.js" */

import { api } from "../../net/api.js";
import { keysOf, recentRooms, saveKeys, saveRoster } from "../../net/keys.js";
import { takeRooms } from "../../net/move-link.js";
import { Refusal } from "../../net/refusal.js";
import { needStyles, needWords, withAssets } from "../../ui/assets.js";
import { button, h, keyedList, setText } from "../../ui/dom.js";
import { oneAtATime } from "../../ui/double-tap.js";
import { t } from "../../ui/i18n.js";
import { navigate } from "../../ui/navigation.js";
import { summaryOf } from "./summary.js";

needWords("rooms");
needStyles("pages/home/rooms.css");

const CHECK_EVERY_MS = 3_600_000;

/**
 * @param {Scope} scope
 * @param {string} moved The fragment of a link that brings rooms, or nothing.
 */
export function roomList(scope, moved) {
  const arrival = moved && arrivalNotice(moved);
  const list = h("ul", { class: "room-list" });
  const openManager = oneAtATime(async () => (await withAssets(import("./manager.js"))).openManager(scope));
  const top = h(
    "div",
    { class: "row spread" },
    h("h2", {}, t("rooms")),
    button(t("rooms.manage"), openManager, "small"),
  );
  const checkWhenSeen = roomChecker(scope);
  const show = keyedList(list, String, (room) => roomRow(room, checkWhenSeen));
  scope.onUpdate(() => show(recentRooms()));
  scope.show(top, () => recentRooms().length > 0);
  return h("section", { class: "recent" }, arrival, top, list);
}

/**
 * Takes a link's rooms in, and says what came of it.
 * @param {string} fragment
 */
function arrivalNotice(fragment) {
  const { rooms, missing, otherSeats } = takeRooms(fragment);
  const isWhole = rooms.length > 0 && missing === 0;
  if (isWhole && rooms.length === 1 && !otherSeats) queueMicrotask(() => navigate(`/r/${rooms[0]}`));
  const sentences = [
    rooms.length ? t("rooms.arrived", { count: rooms.length }) : t("rooms.none_arrived"),
    rooms.length > 0 && missing > 0 && t("rooms.missing", { count: missing }),
    otherSeats > 0 && t("rooms.other_seats", { count: otherSeats }),
  ];
  const look = { class: isWhole ? "notice" : "notice bad", role: "alert" };
  return h("p", look, sentences.filter(Boolean).join(" "));
}

/**
 * @param {string} room
 * @param {(node: HTMLElement) => void} checkWhenSeen
 */
function roomRow(room, checkWhenSeen) {
  const [name, detail, stamp] = [h("b"), h("span", { class: "hint" }), h("span")];
  const node = h("li", { "data-room": room }, h("a", { href: `/r/${room}` }, name, detail), stamp);
  checkWhenSeen(node);

  function fill() {
    const summary = summaryOf(room);
    setText(name, summary.name);
    setText(detail, summary.detail);
    setText(stamp, t(summary.isGone ? "rooms.gone" : "rooms.host"));
    stamp.className = summary.isGone ? "stamp bad" : "stamp";
    stamp.hidden = !summary.isGone && !summary.isHosted;
  }

  return { node, fill };
}

/**
 * Asks the hub about each row's room once it is nearly in view, one at a time, so a long list is no flood.
 * @param {Scope} scope
 * @returns {(row: HTMLElement) => void}
 */
function roomChecker(scope) {
  let queue = Promise.resolve();
  /** @param {IntersectionObserverEntry[]} entries */
  function checkSeen(entries) {
    for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
      observer.unobserve(target);
      const room = String(target.getAttribute("data-room"));
      queue = queue.then(() => (scope.closed ? undefined : check(room).then(scope.update)));
    }
  }
  const observer = new IntersectionObserver(checkSeen, { rootMargin: "100%" });
  scope.onClose(() => observer.disconnect());
  return (row) => observer.observe(row);
}

/**
 * Brings a room's title and roster up to date, or notes that it is gone.
 * @param {string} room
 */
async function check(room) {
  const { checkedAt = 0, hostKeys } = keysOf(room);
  if (Date.now() - checkedAt < CHECK_EVERY_MS) return;
  /** @type {RoomSnapshot | Refusal} */
  const reply = await api(`rooms/${room}`).catch((refusal) => refusal);
  // A hub that is away says nothing about the room, and one that was forgotten meanwhile stays so.
  if ((reply instanceof Refusal && reply.code !== "not_found") || !recentRooms().includes(room)) return;
  saveKeys(room, { checkedAt: Date.now(), isGone: reply instanceof Refusal });
  if (reply instanceof Refusal) return;
  const { title, players } = reply.state;
  const names = players.map(({ name }) => name);
  saveKeys(room, { title, visitedAt: keysOf(room).visitedAt ?? reply.at });
  if (hostKeys?.length) saveRoster(room, names);
}
