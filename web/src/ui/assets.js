/**
 * Style sheets and wordings that modules need before their views are built.
 *
 * A module may not await them at its top level: Safari fails when two imports share such a module
 * (WebKit bug 242740). So a module names what it needs, and whoever imports it waits with `withAssets`.
 * The hub reads those names from the source to preload them, so they are written out as strings.
 */

import { h } from "./dom.js";
import { loadEveryLanguage, loadWords } from "./i18n.js";
import { assetUrl, loadFailure } from "./loading.js";

/** @type {Map<string, { load: () => Promise<unknown>, loading: Promise<unknown> | null }>} */
const assets = new Map();

/** @param {...string} paths Style sheets under web/src/. */
export function needStyles(...paths) {
  for (const path of paths) need(path, () => loadStyle(path));
}

/** @param {string} area An area of the catalogues in server/sadari/locales/. */
export function needWords(area) {
  need(area, () => loadWords(area));
}

/** @param {string} area An area that is read with `translate`, in other languages than the viewer's. */
export function needEveryLanguage(area) {
  need(`${area} in every language`, () => loadEveryLanguage(area));
}

/**
 * The module, once every asset that has been named is in. One that failed before is fetched again.
 * @template Module
 * @param {Module | Promise<Module>} importing
 */
export async function withAssets(importing) {
  const module = await importing;
  await Promise.all([...assets.keys()].map(fetchOnce));
  return module;
}

/**
 * @param {string} name
 * @param {() => Promise<unknown>} load
 */
function need(name, load) {
  if (!assets.has(name)) assets.set(name, { load, loading: null });
  fetchOnce(name);
}

/** @param {string} name */
function fetchOnce(name) {
  const asset = assets.get(name);
  if (asset && !asset.loading) {
    asset.loading = asset.load();
    asset.loading.catch(() => (asset.loading = null));
  }
  return asset?.loading;
}

/** @param {string} path */
function loadStyle(path) {
  return new Promise((onload, reject) => {
    const onerror = () => {
      link.remove();
      reject(loadFailure(path));
    };
    const link = h("link", { rel: "stylesheet", href: assetUrl(path), onload, onerror });
    document.head.append(link);
  });
}
