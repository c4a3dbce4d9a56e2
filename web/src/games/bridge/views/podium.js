/** @import { BridgeRound } from "sadari/protocol" */
/** @import { Child } from "../../../ui/dom.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { characterSprite } from "../../../ui/character.js";
import { h } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { characterOf } from "../../../ui/players.js";
import { memo } from "../../../ui/scope.js";
import { shownStandings, winnersOf } from "../standings.js";
import { nameTag } from "./names.js";
import { effortOf, progressOf, verdictText } from "./outcome.js";

/** @typedef {{ player: string, place: number, note: string, cheers: boolean, name: () => string }} Medallist */

const FIGURE_PIXELS = 220;
const BLOCKS = 3;

/**
 * A round's first three. Nobody stands on the podium of a cancelled one.
 * @param {Scope} scope
 * @param {BridgeRound} round
 * @param {() => string[]} names
 */
export function podium(scope, round, names) {
  const winners = new Set(winnersOf(round).map(({ lane }) => lane));
  const medallists = (round.status === "cancelled" ? [] : shownStandings(round))
    .filter(({ place, racer, lane }) => place <= BLOCKS && (racer.best > 0 || winners.has(lane)))
    .map(({ place, racer, lane }) => ({
      player: racer.player,
      place,
      // All who cross a survival's bridge came as far, so their lives tell them apart.
      note: (round.survival && effortOf(round, racer)) || progressOf(round, racer),
      cheers: winners.has(lane) || racer.status === "crossed",
      name: () => names()[lane],
    }));
  const verdict = memo(names, (all) => verdictText(round, all));
  return { node: podiumOf(scope, medallists, verdict), verdict };
}

/**
 * Three blocks under a heading. Those who tie with the last of them and find no room are counted below.
 * @param {Scope} scope
 * @param {Medallist[]} medallists
 * @param {() => string} verdict
 * @param {...Child} extras
 */
export function podiumOf(scope, medallists, verdict, ...extras) {
  const blocks = medallists.slice(0, BLOCKS).map(({ player, place, note, cheers, name }) => {
    const tag = nameTag();
    scope.bind(name, (shown) => tag.set(shown, player));
    const figure = characterSprite(characterOf(player), cheers ? "cheer" : "calm", FIGURE_PIXELS);
    const block = h("div", {}, h("b", {}, String(place)), note);
    return h("li", { class: `place-${place} ${cheers ? "cheering" : ""}` }, tag.node, figure, block);
  });
  const unseen = medallists.length - BLOCKS;
  return h(
    "section",
    { class: "bridge-night bridge-podium", "data-theme": "dark" },
    scope.text(h("h3"), verdict),
    blocks.length > 0 && h("ol", {}, ...blocks),
    unseen > 0 && h("p", { class: "hint" }, t("bridge.tied", { count: unseen })),
    ...extras,
  );
}
