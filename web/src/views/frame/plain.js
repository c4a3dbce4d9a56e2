/** The frame of the pages that need no socket. */

/** @import { PageContext, View } from "../context.js" */

import { h } from "../../lib/dom.js";
import { t } from "../../lib/i18n.js";
import { seenRound } from "../../room/seen.js";
import { icon, logo } from "./icons.js";
import { preferences } from "./preferences.js";

/**
 * @param {string} page
 * @returns {Promise<(context: PageContext) => View>}
 */
async function loadContent(page) {
  if (page === "home") return (await import("../home/home.js")).home;
  if (page === "history") return (await import("../history.js")).historyPage;
  return (await import("../fairness.js")).fairnessPage;
}

/**
 * @param {string} page
 * @param {string | null} room
 * @param {number | null} round
 * @returns {Promise<() => View>}
 */
export async function plainPage(page, room, round) {
  const content = await loadContent(page);
  return () => {
    document.title =
      page === "home" ? "Sadari" : `${t(page === "history" ? "page.history" : "page.fairness")} · Sadari`;
    const view = content({ room, round, seen: (number) => (room ? seenRound(room, number) : null) });
    const back = room && h("a", { class: "button small", href: `/r/${room}` }, icon("back"), t("page.room"));
    const header = h("header", { class: "top page" }, logo(), back, preferences());
    return { ...view, node: h("div", { class: "frame" }, header, h("main", { tabindex: -1 }, view.node)) };
  };
}
