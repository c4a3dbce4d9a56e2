/** Where the page's files are, how they are preloaded, and which errors mean that one did not arrive. */

const ROOT = new URL("..", import.meta.url).pathname;

/** @type {Set<string | null>} */
const preloaded = new Set();
/** @type {Map<string, Promise<unknown>>} */
const loads = new Map();
/** @type {WeakSet<object>} */
const failures = new WeakSet();

/**
 * The address of a file in this page's own version.
 * @param {string} path
 */
export const assetUrl = (path) => ROOT + path;

/**
 * Loads a file unless that has been done. A load that fails is forgotten, so the next call tries again.
 * @param {string} path
 * @param {(url: string) => Promise<unknown>} load
 */
export function loadOnce(path, load) {
  const fail = () => {
    const error = new Error(`${path} did not load.`);
    loads.delete(path);
    failures.add(error);
    throw error;
  };
  if (!loads.has(path)) loads.set(path, load(assetUrl(path)).catch(fail));
  return loads.get(path);
}

/** @param {any} error */
export const isLoadFailure = (error) => failures.has(error);

/**
 * Fetches all that an import needs at once, where the browser would find it one level at a time.
 * The hub wraps each dynamic import in this as it serves a module: see api/import_graph.py.
 * @param {Promise<unknown>} importing
 * @param {string} paths Separated by spaces. A `*` stands for the language.
 */
function withPreloads(importing, paths) {
  if (preloaded.size === 0)
    for (const link of document.querySelectorAll("link")) preloaded.add(link.getAttribute("href"));
  for (const path of paths.match(/\S+/g) ?? [])
    preload(assetUrl(path.replace("*", document.documentElement.lang)));
  return importing.catch((error) => {
    failures.add(error);
    throw error;
  });
}

/** @param {string} href */
function preload(href) {
  if (preloaded.has(href)) return;
  preloaded.add(href);
  const link = document.createElement("link");
  link.as = href.endsWith(".js") ? "script" : href.endsWith(".css") ? "style" : "fetch";
  link.rel = link.as === "script" && link.relList.supports("modulepreload") ? "modulepreload" : "preload";
  if (link.as === "script") link.crossOrigin = "";
  link.href = href;
  document.head.append(link);
}

Object.assign(globalThis, { withPreloads });
