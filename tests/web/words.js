/** Stands in for the hub that serves the wordings. A test that needs any imports this file. */

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = new URL("../../server/sadari/locales/", import.meta.url);

/** Each language's areas, as its file has them. */
export const catalogues = Object.fromEntries(
  readdirSync(FOLDER)
    .filter((name) => name.endsWith(".json"))
    .map((name) => [name.replace(".json", ""), JSON.parse(readFileSync(new URL(name, FOLDER), "utf8"))]),
);

/** What has been asked for, and how many of the next requests fail. */
export const served = { paths: [], failures: 0 };

const otherFetch = globalThis.fetch;

globalThis.fetch = async (path, ...options) => {
  const [file, code, area] = /words\/(\w+)\/(\w+)\.json$/.exec(path) ?? [];
  if (!code) return otherFetch(path, ...options);
  served.paths.push(file);
  if (served.failures-- > 0) return new Response("", { status: 502 });
  const written = Object.assign({}, ...Object.values(catalogues[code]));
  const followed = (_, wording) => (wording.startsWith?.("@:") ? written[wording.slice(2)] : wording);
  return new Response(JSON.stringify(catalogues[code][area], followed));
};

const { LANGUAGES } = await import("../../web/src/ui/i18n.js");
for (const [code, { language }] of Object.entries(catalogues)) LANGUAGES[code] = language["language.name"];
