/** Prints folded slips for those without a device: the name outside, and the result inside. */

import { errorText } from "../../../net/refusal.js";
import { needStyles } from "../../../ui/assets.js";
import { characterNode } from "../../../ui/character.js";
import { openLiveDialog } from "../../../ui/dialog.js";
import { button, h, setText } from "../../../ui/dom.js";
import { checkbox } from "../../../ui/form.js";
import { t } from "../../../ui/i18n.js";
import { isSeen } from "./looks.js";
import { MAX_CHARACTERS } from "./looks-list.js";
import { peek } from "./peek.js";

/** @import { SecretDraw } from "./draw.js" */
/** @import { RoomContext } from "../../../ui/context.js" */
/** @import { Scope } from "../../../ui/scope.js" */

needStyles("games/ladder/secret/slips.css");

/**
 * Warns, asks whose slips to make, and prints them. They are in the page only while the dialog is open.
 * @param {Scope} parent
 * @param {RoomContext} context
 * @param {SecretDraw} draw
 */
export function offerSlips(parent, context, draw) {
  openLiveDialog(parent, t("secret.slips"), (scope) => {
    const boxes = new Map(
      draw.withoutDevice().map((lane) => [lane, checkbox(draw.names()[lane], scope.update)]),
    );
    const chosen = () => draw.withoutDevice().filter((lane) => boxes.get(lane)?.input.checked);
    const sheet = h("div", { class: "secret-slips" }, h("p", {}, t("secret.slips.fold")));
    const start = button("", printChosen, "primary");
    const problem = h("p", { class: "error", role: "alert" });
    /** Printing again asks for nothing again, so a paper jam adds no looks. @type {Map<number, string>} */
    const results = new Map();
    const slips = h("div");
    let isBusy = false;

    /** @param {number} lane */
    async function fetchResult(lane) {
      if (!results.has(lane)) results.set(lane, await peek(context, draw.round(), draw.players[lane]));
    }

    async function printChosen() {
      const lanes = chosen();
      isBusy = true;
      scope.update();
      const answers = await Promise.allSettled(lanes.map(fetchResult));
      if (scope.closed) return;
      isBusy = false;
      scope.update();
      const failure = answers.find((answer) => answer.status === "rejected");
      setText(problem, failure ? errorText(failure.reason) : "");
      if (failure) return;
      const title = draw.round().label || context.state.title;
      slips.replaceChildren(...lanes.map((lane) => slip(draw, lane, results.get(lane) ?? "", title)));
      document.body.prepend(sheet);
      print();
    }

    for (const [lane, { node, input }] of boxes) {
      input.checked = !isSeen(draw.looks()[lane]);
      scope.show(node, () => draw.withoutDevice().includes(lane));
    }
    sheet.append(slips);
    scope.text(start, () => t("secret.slips.print", { count: chosen().length }));
    scope.set(start, "disabled", () => isBusy || chosen().length === 0);
    scope.onClose(() => sheet.remove());
    const people = [...boxes.values()].map(({ node }) => node);
    return h(
      "div",
      { class: "stack" },
      h("p", { class: "notice" }, t("secret.slips.warning")),
      h("div", { class: "secret-people", role: "group", "aria-label": t("secret.slips.whose") }, ...people),
      start,
      problem,
    );
  });
}

/**
 * Three panels on one side of the paper. The result folds onto the pattern, which keeps it from showing through.
 * @param {SecretDraw} draw
 * @param {number} lane
 * @param {string} result
 * @param {string} title
 */
function slip(draw, lane, result, title) {
  const { text, player } = draw.shown(result);
  /** @type {(who: string | undefined, lead: string, words: string) => HTMLElement} */
  const panel = (who, lead, words) =>
    h(
      "div",
      {},
      who &&
        draw.players.length <= MAX_CHARACTERS &&
        characterNode(who, who === player ? "cheer" : "calm", 160),
      h("p", {}, h("small", {}, lead), h("strong", { "data-long": words.length > 10 }, words)),
    );
  return h(
    "div",
    { class: "secret-slip" },
    panel(draw.players[lane], title, draw.names()[lane]),
    h("div", { class: "pattern" }),
    panel(player, t(player ? "ladder.you_drew" : "ladder.yours"), text),
  );
}
