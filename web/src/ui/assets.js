/**
 * Style sheets and wordings that modules need before their views are built.
 *
 * A module may not await them at its top level: Safari fails when two imports share such a module
 * (WebKit bug 242740). So a module names what it needs, and whoever imports it waits with `withAssets`.
 * The hub reads those names from the source to preload them, so they are written out as strings.
 */

import { h } from "./dom.js";
import { loadEveryLanguage, loadWords } from "./i18n.js";
import { loadOnce } from "./loading.js";

/** Each loads a named asset, unless that is in already. @type {(() => Promise<unknown> | undefined)[]} */
const loaders = [];

/** @param {...string} paths Style sheets under web/src/. */
export function needStyles(...paths) {
  for (const path of paths) need(() => loadOnce(path, loadStyle));
}

/** @param {string} area An area of the catalogues in server/sadari/locales/. */
export function needWords(area) {
  need(() => loadWords(area));
}

/** @param {string} area An area that is read with `translate`, in other languages than the viewer's. */
export function needEveryLanguage(area) {
  need(() => loadEveryLanguage(area));
}

/**
 * The module, once every asset that has been named is in. One that failed before is fetched again.
 * @template Module
 * @param {Module | Promise<Module>} importing
 */
export async function withAssets(importing) {
  const module = await importing;
  await Promise.all(loaders.map((load) => load()));
  return module;
}

/** @param {(typeof loaders)[number]} load */
function need(load) {
  loaders.push(load);
  // `withAssets` reports a failure.
  load()?.catch(() => {});
}

/** @param {string} href */
function loadStyle(href) {
  return new Promise((onload, reject) => {
    const onerror = () => {
      link.remove();
      reject();
    };
    const link = h("link", { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });
}
