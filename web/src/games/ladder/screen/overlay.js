/** A round as a stream's overlay shows it. */

import { needStyles } from "../../../ui/assets.js";
import { h } from "../../../ui/dom.js";
import { ladderEnding } from "../ending/stage.js";
import { boardUnlessSecret } from "../views/board-or-secret.js";
import { rulesStamp } from "../views/heading.js";
import { LadderView, roomSource } from "../views/ladder-view.js";
import { rowPages } from "./row-pages.js";

/** @import { View } from "../../../ui/context.js" */

needStyles("games/ladder/screen/overlay.css");

/**
 * One round's board, caption and ending, with no ground and no controls.
 * @type {View}
 */
export function ladderOverlay(scope, context) {
  const loadSecret = async () => (await import("../secret/overlay.js")).secretOverlay;
  return boardUnlessSecret(scope, context, loadSecret, (part) => boardOverlay(part, context));
}

/** @type {View} */
function boardOverlay(scope, context) {
  const source = roomSource(context);
  const view = new LadderView(scope, source);
  view.node.append(ladderEnding(scope, view, { pages: rowPages(scope) }));
  return h("div", { class: "ladder-overlay" }, rulesStamp(scope, source.round()), view.node, view.caption);
}
