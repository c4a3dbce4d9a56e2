/** What every view of a public draw needs to know of it. */

import { needStyles, needWords, withAssets } from "../../../ui/assets.js";
import { t } from "../../../ui/i18n.js";
import { shownNames } from "../../../ui/players.js";
import { ruleNotesOn } from "../../../ui/record/proof-notes.js";
import { drawTime } from "../../../ui/record/public-proof.js";
import { readStored, writeStored } from "../../../ui/storage.js";

/** @import { Beacon, LadderRound } from "sadari/protocol" */
/** @import { Roster } from "../../../ui/players.js" */
/** @import { RoomContext } from "../../../ui/context.js" */

/**
 * @typedef {object} Source
 * @property {() => LadderRound} round
 * @property {() => Roster & { title?: string }} room
 * @property {() => string | null} seat The viewer's player id.
 * @property {boolean} isOnHub False for a record from a file.
 */

/** @typedef {Awaited<ReturnType<typeof publicDraw>>} PublicDraw */

needWords("public");
needStyles("games/ladder/public/public.css");

/** @param {Source} source */
export async function publicDraw(source) {
  const round = source.round();
  const beacon = /** @type {Beacon} */ (round.beacon);
  const [due, rules] = await withAssets(Promise.all([drawTime(beacon), ruleNotesOn(round)]));
  const names = shownNames(round, source.room);
  const storageKey = `entrant:${round.room}`;
  /** Whom a viewer with no seat has found on the list as themselves. */
  let chosen = readStored(storageKey, "");
  const viewer = () => source.seat() ?? chosen;
  return {
    ...source,
    beacon,
    // On a chain that is not trusted the check raises the alarm, and the hub's word is all there is.
    due: due ?? Number(round.beacon_at),
    names,
    odds: rules?.odds() ?? t("public.no_rules"),
    mayFavour: rules?.isWarning ?? false,
    rules: () => rules?.lines(names()) ?? [],
    title: () =>
      [...new Set([source.room().title, round.label])].filter(Boolean).join(" · ") || t("game.ladder"),
    viewer,
    /** The viewer's lane, or -1. */
    own: () => round.players.indexOf(viewer()),
    /** Choosing the same lane again takes the choice back. @param {number} lane */
    choose(lane) {
      chosen = round.players[lane] === chosen ? "" : round.players[lane];
      writeStored(storageKey, chosen || null);
    },
  };
}

/**
 * The room's round.
 * @param {RoomContext} context
 * @returns {Source}
 */
export const sourceIn = (context) => ({
  round: () => /** @type {LadderRound} */ (context.state.round),
  room: () => context.state,
  seat: () => context.you.player,
  isOnHub: true,
});
