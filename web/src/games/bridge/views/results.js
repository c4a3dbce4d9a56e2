/** An ended round: podium, every racer's outcome and bridge, sharing and the replay. */

/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Placing } from "../standings.js" */
/** @import { Roster } from "../../../ui/players.js" */
/** @import { Summary } from "../../../ui/record/summary.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { errorText } from "../../../net/refusal.js";
import { toast } from "../../../ui/announce.js";
import { needStyles } from "../../../ui/assets.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shownNames } from "../../../ui/players.js";
import { shareBar } from "../../../ui/record/share-bar.js";
import { shownStandings } from "../standings.js";
import { makeRoomFor, nameTag } from "./names.js";
import { effortOf, endReasonText, outcomeText, progressOf, stampOf } from "./outcome.js";
import { pagedList } from "./paged-list.js";
import { podium } from "./podium.js";
import { bridgeReplay } from "./replay.js";
import { roundTitle } from "./text.js";

needStyles("games/bridge/views/results.css");

/**
 * @typedef {object} RoomParts What a room adds to the results.
 * @property {string} [title]
 * @property {HTMLElement} [mark]
 * @property {string} [standing] A second line under the viewer's own result.
 * @property {HTMLElement[]} [notes]
 * @property {HTMLElement[]} [actions]
 * @property {HTMLElement} [tally]
 * @property {{ lines: () => string | null, summary: () => Summary | null }} [sharing] Shared in place of the
 *   round's own results, unless null.
 */

/** So few rows leave room to be set larger. */
const FEW = 8;

/**
 * @param {Scope} scope
 * @param {BridgeRound} round
 * @param {object} setting
 * @param {() => Roster} setting.room
 * @param {() => Promise<BridgeRound>} setting.loadRecord Gives the round with its `actions`.
 * @param {boolean} setting.isOnHub A round from a file has no link to share.
 * @param {number} [setting.own] The viewer's lane.
 * @param {boolean} [setting.turnsPages]
 * @param {RoomParts} [setting.parts]
 */
export function raceResults(scope, round, { room, loadRecord, isOnHub, own = -1, turnsPages, parts = {} }) {
  const names = shownNames(round, room);
  const standings = shownStandings(round);
  const stand = podium(scope, round, names);
  const table = pagedList(scope, t("bridge.results"), () => resultRow(round, names, own), turnsPages);
  const watch = button(t("bridge.replay"), openReplay);
  const mine = standings.find(({ lane }) => lane === own);
  const result =
    mine &&
    `${mine.place ? `${t("bridge.place", { place: mine.place })} · ` : ""}${outcomeText(round, mine.racer)}`;
  const yours = [result && t("bridge.your_result", { result }), parts.standing].filter(Boolean);
  const lines = () =>
    parts.sharing?.lines() ??
    standings
      .map(
        ({ place, lane, racer }) =>
          `${place ? `${place}.` : "-"} ${names()[lane]} : ${outcomeText(round, racer)}`,
      )
      .join("\n");
  const reason = h("span", { class: "hint" }, endReasonText(round));
  const summary = h(
    "div",
    { class: `bridge-results ${standings.length <= FEW ? "few" : ""}` },
    h("header", { class: "row" }, h("h2", {}, parts.title ?? roundTitle(round)), reason, parts.mark),
    h(
      "div",
      { class: "stack" },
      stand.node,
      yours.length > 0 && h("div", { class: "notice" }, ...yours.map((line) => h("p", {}, line))),
      ...(parts.notes ?? []),
      h("div", { class: "row bridge-actions" }, ...(parts.actions ?? []), watch),
      parts.tally,
    ),
    h(
      "div",
      { class: "stack" },
      table.node,
      isOnHub && shareBar(scope, round, { lines, room, summary: parts.sharing?.summary }),
    ),
  );
  const node = h("div", { class: "bridge-ended" }, summary);
  /** The replay's scope, while it is open. @type {Scope | undefined} */
  let replay;

  async function openReplay() {
    const record = await loadRecord().catch((error) => toast(errorText(error)));
    if (record && !replay && !scope.closed) showReplay(record).focus({ preventScroll: true });
  }

  /** Returns the button that leads back. @param {BridgeRound} record */
  function showReplay(record) {
    replay = scope.child();
    const back = button(t("bridge.back"), closeReplay, "small");
    summary.hidden = true;
    node.append(bridgeReplay(replay, record, room, back));
    replay.update();
    return back;
  }

  function closeReplay() {
    replay?.close();
    replay = undefined;
    summary.nextSibling?.remove();
    summary.hidden = false;
    watch.focus();
  }

  scope.bind(names, (all) => {
    makeRoomFor(summary, all);
    table.show(standings);
  });
  return { node, podium: stand.node, table: table.node, verdict: stand.verdict, showReplay };
}

/**
 * @param {BridgeRound} round
 * @param {() => string[]} names
 * @param {number} own
 */
function resultRow(round, names, own) {
  const [place, outcome, attempts, progress] = [h("b"), h("span"), h("span", { class: "hint" }), h("b")];
  const name = nameTag();
  const panels = Array.from({ length: round.length }, () => h("i"));
  const bridge = h("span", { class: "bridge-layout", role: "img" }, ...panels);
  const node = h("li", {}, place, name.node, outcome, bridge, attempts, progress);
  return {
    node,
    /** @param {Placing} placing */
    fill({ lane, racer, place: rank }) {
      const { text, tone } = stampOf(round, racer);
      const layout = round.layouts?.[lane] ?? "";
      node.classList.toggle("own", lane === own);
      setText(place, rank ? String(rank) : "–");
      name.set(names()[lane], racer.player);
      outcome.className = `stamp ${tone}`;
      setText(outcome, text);
      setText(attempts, effortOf(round, racer));
      setText(progress, progressOf(round, racer));
      bridge.ariaLabel = t("bridge.layout", { layout: [...layout].join(" ") });
      panels.forEach((panel, step) => {
        panel.className = `${layout[step] === "U" ? "up" : "down"} ${step < racer.best ? "reached" : ""}`;
      });
    },
  };
}
