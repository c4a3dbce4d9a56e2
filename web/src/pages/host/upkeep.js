/** What a host's page does for a room without being asked, in the lobby, in a round and on the Big screen. */

/** @import { SessionContext } from "../../ui/context.js" */
/** @import { Scope } from "../../ui/scope.js" */

import { keysOf, saveKeys, saveRoster } from "../../net/keys.js";
import { withAssets } from "../../ui/assets.js";
import { h } from "../../ui/dom.js";
import { oneAtATime } from "../../ui/double-tap.js";
import { t } from "../../ui/i18n.js";
import { forgetNames, rememberList } from "../../ui/lists/remembered.js";
import { placeholder } from "../../ui/slot.js";
import { roundKey } from "../room/latest.js";
import "./assets.js";

/**
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {HTMLElement} title The words of the page's heading.
 */
export function upkeep(scope, context, title) {
  addFirstNames(context);
  if (keysOf(context.state.room).wantsTerm) {
    // The next visit tries again, and Host tools always says how long the room is kept.
    import("./keeping.js").then(({ keepForTerm }) => keepForTerm(context)).catch(() => {});
  }
  rememberRoster(scope, context);
  forgetHiddenNames(scope, context);
  if (context.use === "class" && context.mode === "room") offerRenaming(scope, context, title);
  return placeholder();
}

/**
 * Fills a room that was made in place of an expired one.
 * @param {SessionContext} context
 */
async function addFirstNames(context) {
  const { room, players } = context.state;
  const names = keysOf(room).startWith;
  if (names && (players.length > 0 || (await context.attempt({ type: "add_players", names }))))
    saveKeys(room, { startWith: undefined });
}

/**
 * Keeps the roster for when the room is gone, and offers it in other rooms once it has been drawn.
 * @param {Scope} scope
 * @param {SessionContext} context
 */
function rememberRoster(scope, context) {
  const { room } = context.state;
  const names = () => context.state.players.map(({ name }) => name);
  scope.bind(
    () => context.state.players,
    (players) => (players.length > 0 || !keysOf(room).startWith) && saveRoster(room, names()),
  );
  scope.bind(
    () => roundKey(context.state),
    (rosterRound) => {
      if (!rosterRound || rosterRound === keysOf(room).rosterRound) return;
      saveKeys(room, { rosterRound });
      if (names().length > 1) rememberList("rosters", names());
    },
  );
}

/**
 * Takes a name that a host hides out of the remembered rosters.
 * @param {Scope} scope
 * @param {SessionContext} context
 */
function forgetHiddenNames(scope, context) {
  /** Everyone whom this page has known, since a hidden player's name has left the state. */
  const names = new Map();
  scope.bind(
    () => [context.state.players, roundKey(context.state), context.state.removed],
    () => {
      const { players, round, removed } = context.state;
      for (const [lane, id] of round?.players.entries() ?? [])
        names.set(id, names.get(id) ?? round?.names[lane]);
      for (const { id, name } of players) names.set(id, name);
      const hidden = removed.flatMap((id) => names.get(id) ?? []);
      if (hidden.length) forgetNames(hidden);
    },
  );
}

/**
 * Turns the heading's words into a button.
 * @param {Scope} scope
 * @param {SessionContext} context
 * @param {HTMLElement} title
 */
function offerRenaming(scope, context, title) {
  const onclick = oneAtATime(async () => {
    const { openTitleDialog } = await withAssets(import("./title.js"));
    if (!scope.closed) openTitleDialog(context);
  });
  const look = { type: "button", class: "rename", title: t("tools.rename"), "aria-haspopup": "dialog" };
  const rename = h("button", { ...look, onclick });
  title.replaceWith(rename);
  rename.append(title);
  scope.onClose(() => rename.replaceWith(title));
}
