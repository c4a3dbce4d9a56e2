/** A spectator's controls in a running round: whom they back, and their cheers. */

/** @import { BridgeRound, Cheer } from "sadari/protocol" */
/** @import { SurvivalRound } from "../survival/scene.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

import { CHEERS } from "../../../generated/limits.js";
import { toast } from "../../../ui/announce.js";
import { needStyles, needWords } from "../../../ui/assets.js";
import { button, h, setText } from "../../../ui/dom.js";
import { t } from "../../../ui/i18n.js";
import { laneOf } from "../state.js";
import { sceneReader } from "../survival/scene.js";
import { REVEAL_MS } from "../survival/timing.js";
import { backersBadge } from "./backers-badge.js";
import { isPlaying, rememberedPick, rememberPick } from "./pick.js";

needWords("crowd");
needStyles("games/bridge/crowd/crowd.css");

/**
 * A racer gets it once they are done, and have had time to see how.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 */
export function crowdBar(scope, context, round, names) {
  const node = h("section", {
    class: "crowd-bar",
    "aria-label": t("crowd.title"),
    "data-theme": "dark",
    hidden: true,
  });
  if (context.mode !== "room") return node;
  const own = laneOf(round(), context.you.player);
  const isWatching = () => own < 0 || !isPlaying(round(), round().racers[own]);
  let timer = 0;

  function open() {
    if (round().status !== "running") return;
    const part = scope.child();
    node.append(picker(part, context, asShown(part, round, context.now), names), cheerButtons(context));
    part.show(node, () => context.state.crowd);
    part.update();
  }

  scope.bind(isWatching, (isDone, wasDone) => {
    if (isDone && wasDone === undefined) open();
    else if (isDone) timer = setTimeout(open, REVEAL_MS);
  });
  scope.onClose(() => clearTimeout(timer));
  return node;
}

/**
 * Reads the round as far as the stage has shown it, so that the list of racers never tells who is about to fall.
 * @param {Scope} scope
 * @param {() => BridgeRound} round
 * @param {() => number} now
 * @returns {() => BridgeRound}
 */
function asShown(scope, round, now) {
  if (!round().survival) return round;
  const readScene = sceneReader();
  const read = () => readScene(/** @type {SurvivalRound} */ (round()), now()).round;
  scope.onUpdate(read);
  return read;
}

/** @param {RoomContext} context */
function cheerButtons({ crowd }) {
  const buttons = /** @type {Cheer["emoji"][]} */ (CHEERS).map((emoji, index) => {
    const node = button(emoji, () => crowd.cheer(emoji));
    node.setAttribute("aria-label", t(`crowd.cheer.${index}`));
    return node;
  });
  return h("div", { class: "crowd-cheers" }, ...buttons);
}

/**
 * The browser's own list, which a thumb can scroll through 500 names.
 * @param {Scope} scope
 * @param {RoomContext} context
 * @param {() => BridgeRound} round
 * @param {() => string[]} names
 */
function picker(scope, context, round, names) {
  const { crowd } = context;
  const nobody = h("option", { value: "" });
  const options = round().players.map((player) => h("option", { value: player }));
  const select = h("select", {
    "aria-label": t("crowd.back"),
    onchange,
    onfocus: markDone,
    onpointerdown: markDone,
  });

  // A phone redraws an open list whenever it changes, so this waits until the list is about to open.
  function markDone() {
    const current = round();
    for (const [lane, option] of options.entries())
      option.disabled = !isPlaying(current, current.racers[lane]);
  }

  function onchange() {
    const [current, player] = [round(), select.value || null];
    const lane = laneOf(current, player);
    if (player && !(current.status === "running" && isPlaying(current, current.racers[lane]))) {
      toast(t("crowd.too_late", { name: names()[lane] }));
      select.value = crowd.pick ?? "";
      return;
    }
    crowd.back(player);
    rememberPick(current, player);
    scope.update();
  }

  crowd.back(crowd.pick ?? rememberedPick(round()));
  scope.bind(names, (all) => {
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    for (const [lane, option] of options.entries()) setText(option, all[lane]);
    select.replaceChildren(nobody, ...[...options].sort((one, other) => compare(one.text, other.text)));
    select.value = crowd.pick ?? "";
  });
  scope.text(nobody, () => t(crowd.pick ? "crowd.nobody" : "crowd.back"));
  scope.toggleClass(select, "picked", () => crowd.pick !== null);
  return h(
    "div",
    { class: "crowd-pick" },
    select,
    backersBadge(scope, context, () => crowd.pick),
  );
}
