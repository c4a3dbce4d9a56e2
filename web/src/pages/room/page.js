/** A room's page, its Big screen and its overlay: one session, and the frame that suits. */

/** @import { RoomContext, SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { timeOf } from "../../net/clock.js";
import { keysOf } from "../../net/keys.js";
import { errorText } from "../../net/refusal.js";
import { Session } from "../../net/session.js";
import { toast } from "../../ui/announce.js";
import { h, setText } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { holdReload, latestVersion, reloadPage } from "../../ui/reload.js";
import { placeholder, slot } from "../../ui/slot.js";
import { seenRound } from "../../verify/notes.js";
import { observeRounds } from "../../verify/observer.js";
import { loadHostViews, roomFrame } from "./frame.js";

/**
 * @param {Scope} scope
 * @param {string} room
 * @param {RoomContext["mode"]} mode
 * @param {() => Promise<(scope: Scope, context: SessionContext) => HTMLElement>} [loadFrame] In place of the mode's.
 */
export function roomPage(scope, room, mode, loadFrame) {
  const session = new Session(room, { origin: location.origin, anonymous: mode === "overlay", changed });
  // The overlay has no seat even in a seated browser, which the observer would take for a release.
  const observe = mode === "overlay" ? null : observeRounds(session);
  const status = h("p", { class: "connection", role: "status" });
  const { dataset } = document.documentElement;

  function changed() {
    if (session.state && !session.end) observe?.();
    scope.update();
  }

  /**
   * @param {NonNullable<Session["end"]> | "open"} phase
   * @returns {Promise<(scope: Scope, context: SessionContext) => HTMLElement>}
   */
  async function loadContent(phase) {
    if (phase !== "open") return (await import("./end.js")).endPage(room, phase);
    if (loadFrame) return loadFrame();
    if (mode === "screen") return (await import("./screen.js")).screenFrame;
    return mode === "overlay" ? (await import("./overlay.js")).overlay : roomFrame;
  }

  for (const type of ["visibilitychange", "online", "offline", "pageshow"]) {
    scope.listen(window, type, session.socket.probe);
  }
  scope.bind(
    () => [session.end, session.connection, session.you.player !== null],
    ([end, connection, seated]) => {
      Object.assign(dataset, { connection: end ?? connection, seated: String(seated) });
      // An overlay is on air, so it reconnects without a word.
      const isQuiet = end || connection === "live" || mode === "overlay";
      setText(status, isQuiet ? "" : t(`connection.${connection}`));
    },
  );
  scope.onClose(() => {
    session.stop();
    delete dataset.connection;
  });
  followUpgrades(scope, session);
  if (mode === "room") useEarlySnapshot(scope, session);
  // This is fetched while the socket opens. A failure shows when it is needed.
  if (mode === "room" && !loadFrame && keysOf(room).hostKeys?.length) loadHostViews().catch(() => {});
  const phase = () => session.end ?? (session.state && "open");
  const content = slot(scope, placeholder(), phase, loadContent, contextOf(session, mode));
  return h("div", { class: "slot" }, content, status);
}

/**
 * Offers the session the snapshot that the script in index.html asked for, if it did.
 * @param {Scope} scope
 * @param {Session} session
 */
async function useEarlySnapshot(scope, session) {
  /** @type {{ reply: Response, arrivedAt: number } | null | undefined} */
  const early = await Reflect.get(window, "earlySnapshot");
  if (!early?.reply.ok || early.reply.bodyUsed) return;
  const snapshot = await early.reply.json().catch(() => null);
  // On a slow link the reply has waited seconds for this code. A draw would jump by as much at the welcome.
  const now = timeOf(early.reply) + performance.now() - early.arrivedAt;
  if (snapshot && !scope.closed) session.startFrom(snapshot, now);
}

/**
 * Keeps a reload from losing a command. A player who comes back to an upgraded hub between rounds reloads
 * at once, since the next round's code would be missing just as it starts.
 * @param {Scope} scope
 * @param {Session} session
 */
function followUpgrades(scope, session) {
  const isCalm = () => session.state?.round?.status !== "running" && !document.querySelector("dialog[open]");
  let wasCut = false;
  scope.onClose(holdReload(() => session.awaitsAnswer));
  scope.bind(
    () => session.connection,
    async (connection) => {
      wasCut ||= connection === "reconnecting";
      if (!wasCut || connection !== "live" || !session.you.player || !isCalm()) return;
      const latest = await latestVersion();
      if (latest && latest !== document.documentElement.dataset.version && isCalm()) reloadPage();
    },
  );
}

/**
 * @param {Session} session Views get the context only once this has a state.
 * @param {RoomContext["mode"]} mode
 * @returns {SessionContext}
 */
function contextOf(session, mode) {
  return {
    session,
    mode,
    use: keysOf(session.room).use ?? null,
    get state() {
      return /** @type {RoomContext["state"]} */ (session.state);
    },
    get you() {
      // A screen is for everyone, so no lane on it is the viewer's own.
      return mode === "room" ? session.you : { ...session.you, player: null };
    },
    get presence() {
      return session.presence;
    },
    crowd: session.crowd,
    get connection() {
      return session.connection;
    },
    now: session.socket.clock.now,
    send: session.send,
    async attempt(command) {
      try {
        await session.send(command);
        return true;
      } catch (error) {
        toast(errorText(error));
        return false;
      }
    },
    subscribe(scope, listener) {
      session.listeners.add(listener);
      scope.onClose(() => session.listeners.delete(listener));
    },
    // Replaced by `lobbyOrRound`, which alone has a lobby to show.
    showLobby() {},
    seen: (round) => seenRound(session.room, round),
  };
}
