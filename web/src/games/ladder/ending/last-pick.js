/** The ending for the last ones left, who were picked with no ladder. */

import { announce } from "../../../ui/announce.js";
import { needStyles } from "../../../ui/assets.js";
import { button, h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { shownNames } from "../../../ui/players.js";
import { memo } from "../../../ui/scope.js";
import { shareText } from "../../../ui/share.js";
import { endingOfPick } from "../ending.js";
import { linesOf } from "../outcomes.js";
import { pressNext } from "../screen/round.js";
import { rowPages } from "../screen/row-pages.js";
import { nextDraw, readingTime } from "../views/after.js";
import { dayStamp } from "../views/heading.js";
import { endingCard } from "./card.js";

/** @import { State } from "sadari/protocol" */
/** @import { RoundContext } from "../../game.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needStyles("games/ladder/views/round.css", "games/ladder/screen/overlay.css");

/**
 * @param {Scope} scope
 * @param {RoundContext} context
 */
export function lastPick(scope, context) {
  const pages = context.mode === "screen" ? rowPages(scope) : undefined;
  const { frame, answer } = pickCard(scope, context, pages);
  const { label, note, ending } = answer();
  const text = () =>
    [context.state.title, label, linesOf(answer().ending.rows), note].filter(Boolean).join("\n");
  const share = !pages && button(t("share"), () => shareText(text()), "primary");
  const controls = h(
    "div",
    { class: "row ladder-controls" },
    share,
    nextDraw(scope, context, null, () => true),
  );
  const facts = [label && h("h2", {}, label), dayStamp(context.state.last_pick?.at ?? null)].filter(Boolean);
  const top =
    facts.length > 0 && h("div", { class: "ladder-top" }, h("div", { class: "ladder-facts" }, ...facts));
  const live = h("div", { class: "ladder-live" }, top, frame, h("div", { class: "ladder-bar" }, controls));
  const node = h("div", { class: "ladder-round wide answered", "data-mode": context.mode }, live);
  scope.bind(
    () => node.offsetTop,
    (above) => node.style.setProperty("--above", `${above}px`),
  );
  if (pages) scope.listen(window, "keydown", (event) => pressNext(event, node, pages));
  announce(linesOf(ending.rows));
  context.show.end(readingTime(ending.rows.length));
  return node;
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 */
export function lastPickOverlay(scope, context) {
  return h("div", { class: "ladder-overlay" }, pickCard(scope, context, rowPages(scope)).frame);
}

/**
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {import("../screen/row-pages.js").RowPages} [pages]
 */
function pickCard(scope, context, pages) {
  const pick = /** @type {NonNullable<State["last_pick"]>} */ (context.state.last_pick);
  const { players, label } = pick;
  const names = shownNames(pick, () => context.state);
  const note = t("ladder.last_left", { count: players.length });
  const answer = memo(
    () => [names(), players.indexOf(context.you.player ?? "")],
    ([names, own]) => ({ ending: endingOfPick(pick, names), players, own, label, note }),
  );
  const ownRow = () => answer().ending.rows.find(({ lane }) => lane === answer().own);
  const card = endingCard(scope, { isShown: () => true, answer, ownRow, pages });
  return { frame: h("div", { class: "ladder-frame" }, card), answer };
}
