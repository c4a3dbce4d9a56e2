/** The middle of a room's page: the lobby, or the round. */

/** @import { Round, State } from "sadari/protocol" */
/** @import { RoundContext } from "../../games/game.js" */
/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { games } from "../../games/registry.js";
import { keysOf, saveKeys } from "../../net/keys.js";
import { button, h } from "../../ui/dom.js";
import { t } from "../../ui/i18n.js";
import { memo } from "../../ui/scope.js";
import { slot } from "../../ui/slot.js";
import { instantResultOf, isShownToLatecomers, latestEnd, latestKey } from "./latest.js";
import { isLateFor, NEWS_MS, playsAtEnd, Watching } from "./watching.js";

const LOBBY = "";
const RECHECK_MS = 250;

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {() => Promise<(scope: Scope, context: SessionContext) => HTMLElement>} loadLobby
 */
export function lobbyOrRound(scope, context, loadLobby) {
  const { room } = context.state;
  const latest = () => latestKey(context.state);
  /** The ended round that was left for the lobby, and when. */
  let [left, leftAt] = [keysOf(room).leftRound, 0];
  const hasEnded = () => latest() !== LOBBY && context.state.round?.status !== "running";
  const wanted = () => (hasEnded() && left === latest() ? LOBBY : latest());
  /** What is on screen. It lags behind what is wanted while the viewer is still watching. */
  let shown = open(wanted());
  const isNews = context.you.player !== null || context.now() - (latestEnd(context.state) ?? 0) < NEWS_MS;
  /** The ended round that the viewer came in on, if it is to be shown before their name is asked. */
  const arrival = hasEnded() && isNews && isShownToLatecomers(context.state) ? shown : null;
  let timer = 0;

  /** @param {string} key */
  function open(key) {
    let own = context.state;
    const state = memo(
      () => context.state,
      /** A view keeps its own round when the room has gone on to the next. @returns {State} */
      (now) => {
        if (latestKey(now) === key) own = now;
        return own === now ? now : { ...now, round: own.round };
      },
    );
    return { key, state, watching: new Watching(), isLoading: key !== LOBBY };
  }

  /** @param {string} [key] `LOBBY` returns to the round. */
  function leave(key = latest()) {
    [left, leftAt] = [key, context.now()];
    saveKeys(room, { leftRound: key });
  }

  /** @param {string} [key] */
  function leaveNow(key) {
    leave(key);
    if (shown.key !== wanted()) shown = open(wanted());
    scope.update();
  }

  function isHeld() {
    const { watching, state, isLoading } = shown;
    if (state().round?.status === "running") return false;
    // On a slow link, a player's round can end and be followed by the next step before its code is here.
    const isUnseen = isLoading && Boolean(state().round?.players.includes(context.you.player ?? ""));
    const hasDialog = document.querySelector("dialog[open]") !== null;
    if (wanted() === LOBBY) return isUnseen || hasDialog || watching.holdsLobby(context.now(), leftAt);
    // A race, or the time for rungs, would go by without this viewer.
    const { round } = context.state;
    const needsViewer =
      round?.status === "running" && (games[round.game].termsMayChange?.(round, context.now()) ?? true);
    return !needsViewer && !document.hidden && (isUnseen || watching.holdsRound(context.now()));
  }

  function follow() {
    clearTimeout(timer);
    if (shown.key === wanted()) return;
    if (isHeld()) timer = setTimeout(scope.update, RECHECK_MS);
    else shown = open(wanted());
  }

  /** @returns {Promise<(scope: Scope, context: SessionContext) => HTMLElement>} */
  async function load() {
    const opened = shown;
    const { key, state } = opened;
    if (key === LOBBY) return loadLobby();
    const round = /** @type {Round} */ (state().round);
    const loading = instantResultOf(state())?.loadView() ?? games[round.game].load.round(context);
    const settle = () => {
      opened.isLoading = false;
      queueMicrotask(scope.update);
    };
    loading.catch(settle);
    const view = await loading;
    return (part) => {
      settle();
      return view(part, contextFor(opened));
    };
  }

  /**
   * @param {typeof shown} opened
   * @returns {RoundContext}
   */
  function contextFor({ key, state, watching }) {
    const { round } = state();
    const isNew = keysOf(room).watchedRound !== key;
    const noteWatched = () => saveKeys(room, { watchedRound: key });
    if (!round || !playsAtEnd(round)) noteWatched();
    /** @type {Pick<RoundContext, "showLobby" | "subscribe" | "show">} */
    const own = {
      showLobby: () => leaveNow(),
      // A batch of events may run on into the next round before this one's view is closed.
      subscribe: (listening, listener) =>
        context.subscribe(listening, (event) => latest() === key && listener(event)),
      show: {
        get isLate() {
          const { round } = state();
          return isNew && round !== null && isLateFor(round, context.you.player, context.now());
        },
        isOutdated: () => latest() !== key,
        begin() {
          watching.isPlaying = true;
          if (latest() === key) noteWatched();
          queueMicrotask(scope.update);
        },
        end(readingMs) {
          watching.end(context.now(), readingMs);
          queueMicrotask(scope.update);
        },
      },
    };
    return Object.assign(Object.create(context, { state: { get: state } }), own);
  }

  let previous = context.state;
  context.subscribe(scope, (event) => {
    // The round's last state is kept even if the same batch begins the next.
    shown.state();
    const [before, after] = [previous, context.state];
    previous = after;
    if (
      hasEnded() &&
      Object.values(games).some((game) => game.sharedSetup?.isChangedBy(event, before, after))
    )
      leave();
  });
  // Whoever joins after a round has come for the next one.
  scope.bind(
    () => context.you.player,
    (player, before) => {
      if (!player || before !== null || !hasEnded() || context.state.round?.players.includes(player)) return;
      leave();
      if (!inLobby() && !isPlaying()) shown = open(LOBBY);
    },
  );
  scope.onUpdate(follow);
  // WebKit would open a round as far down as the lobby was scrolled.
  scope.bind(
    () => shown,
    (_, before) => before && scrollTo(0, 0),
  );
  scope.onClose(() => clearTimeout(timer));
  for (const type of ["pointerdown", "pointercancel", "keydown", "wheel"])
    scope.listen(window, type, () => shown.watching.touch(context.now()));

  const inLobby = () => shown.key === LOBBY;
  const isPlaying = () => hasEnded() && (shown.isLoading || shown.watching.isPlaying);
  const label = scope.text(h("span"), () => t(inLobby() ? "room.to_results" : "room.to_lobby"));
  const toggle = button("", () => leaveNow(inLobby() ? LOBBY : undefined), "small");
  toggle.append(label);
  scope.show(toggle, () => hasEnded() && !isPlaying());
  const key = () => (inLobby() ? `lobby ${context.you.host}` : shown);
  const node = slot(scope, h("div", { class: "slot room-content" }), key, load, context);

  // The likely game is fetched ahead, so that a round opens everywhere at once. A failure shows when it is needed.
  scope.bind(
    () => Object.values(games).find((game) => game.isLikelyNext?.(context)),
    (game) => {
      // On a slow link, the lobby's preview would otherwise wait for seconds behind the round's many files.
      if (inLobby()) game?.sharedSetup?.loadPreview().catch(() => {});
      game?.load.round(context).catch(() => {});
    },
  );
  return {
    node,
    /** Goes between an ended round and the lobby. */
    toggle,
    inLobby,
    /** Whether the round has ended, and its result has yet to arrive on this screen. */
    isPlaying,
    /** Whether the viewer came in on a round that has lately ended, and has yet to see its result. */
    isCatchingUp: () => shown === arrival && isPlaying(),
    /** Whether that round's ending is up. */
    isOnArrival: () => shown === arrival && shown.watching.hasEnding,
  };
}
