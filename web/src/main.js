/** Chooses the page for the address. Each page's code loads when it is first needed. */

import { keysOf, takeFromLink } from "./net/keys.js";
import { needWords } from "./ui/assets.js";
import { guardDoubleTaps } from "./ui/double-tap.js";
import { language } from "./ui/i18n.js";
import { navigate } from "./ui/navigation.js";
import { reloadIfMissing, reloadPage } from "./ui/reload.js";
import { slot } from "./ui/slot.js";
import { unstored } from "./ui/storage.js";
import "./ui/theme.js";
import { Scope } from "./ui/scope.js";
import { keepTypedText, restoreTypedText } from "./ui/typed-text.js";

const ROUTE = /^\/(?:(fairness)|r\/([^/]+)(?:\/(screen|overlay|history|rounds)(?:\/(\d+))?)?)?\/?$/;

// Chrome has this only from 95.
window.reportError ??= (fault) => {
  setTimeout(() => {
    throw fault;
  });
};

needWords("common");
guardDoubleTaps();

/** @typedef {{ page: string, room: string | null, round: number | null, fragment: string }} Visit */

/** Replaced at each navigation, also to the same address, which builds the page anew. @type {Visit} */
let visit;
const root = new Scope();
slot(root, /** @type {HTMLElement} */ (document.getElementById("app")), () => visit, loadPage);

/**
 * @param {Visit} wanted
 * @returns {Promise<(scope: Scope) => HTMLElement>}
 */
async function loadPage({ page, room, round, fragment }) {
  if (room && (page === "room" || page === "screen" || page === "overlay")) {
    const { roomPage } = await import("./pages/room/page.js");
    const loadQuick = async () => (await import("./pages/quick/frame.js")).loadQuickFrame();
    const isQuick = page === "room" && keysOf(room).quick;
    return (scope) => roomPage(scope, room, page, isQuick ? loadQuick : undefined);
  }
  const [{ plainPage }, content] = await Promise.all([import("./pages/plain.js"), loadContent(page)]);
  const context = { room, round, fragment };
  return (scope) => plainPage(page, room, content(scope, context));
}

/** @param {string} page */
async function loadContent(page) {
  if (page === "home") return (await import("./pages/home/home.js")).home;
  if (page === "history") return (await import("./pages/history/history.js")).historyPage;
  return (await import("./pages/fairness/fairness.js")).fairnessPage;
}

function route() {
  const [, fairness, room = null, part, round] = ROUTE.exec(location.pathname) ?? [];
  const page = fairness ?? part ?? (room ? "room" : "home");
  const fragment = location.hash;
  if (room) takeFromLink(room, fragment);
  // Secrets leave the address bar before anything is drawn.
  history.replaceState(unstored, "", location.pathname + location.search);
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.documentElement.lang = language();
  document.documentElement.dataset.page = page;
  visit = { page, room, round: round ? Number(round) : null, fragment };
  root.update();
}

addEventListener("popstate", route);
addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link?.origin !== location.origin || link.target || link.hash || !ROUTE.test(link.pathname)) return;
  event.preventDefault();
  navigate(link.href);
});

// A file that was fetched ahead fails in silence, so this reloads only for one that is wanted now.
addEventListener("error", ({ error }) => reloadIfMissing(error));
addEventListener("unhandledrejection", ({ reason }) => reloadIfMissing(reason));
addEventListener("reloading", keepTypedText);
restoreTypedText();
// During a rolling upgrade, the HTML may have come from a hub of version 1.0.0.
if (document.documentElement.dataset.version) route();
else reloadPage();
