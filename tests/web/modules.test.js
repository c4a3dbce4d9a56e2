import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { Script } from "node:vm";

const SOURCE = new URL("../../web/src/", import.meta.url);
const files = readdirSync(SOURCE, { recursive: true });
const read = (path) => readFileSync(new URL(path, SOURCE), "utf8");

/** Inside a plain function, the parser itself refuses an `await` that no `async` encloses. */
function parseAsFunctionBody(code, filename) {
  const body = code
    .replace(/^(import|export \{)[^;]*;/gm, "")
    .replace(/^export default /gm, "void ")
    .replace(/^export /gm, "")
    .replaceAll("import.meta", "meta")
    .replace(/\bawait\b/g, "await void");
  new Script(`(function () {${body}\n})`, { filename });
}

test("no module awaits at its top level, which Safari cannot load twice at once", () => {
  assert.throws(() => parseAsFunctionBody("export const words = { all: await (load()) };"), SyntaxError);
  for (const path of files.filter((name) => name.endsWith(".js"))) parseAsFunctionBody(read(path), path);
});

test("every user-select has the prefix that Safari needs", () => {
  for (const path of files.filter((name) => name.endsWith(".css"))) {
    const count = (pattern) => read(path).match(pattern)?.length ?? 0;
    assert.equal(count(/-webkit-user-select/g), count(/ user-select/g), path);
  }
});

/** What iOS 15.4 or Chrome 93 lacks. A browser that drops `rotate`, `scale` or `@container` still shows it all. */
const NEWER_CSS = {
  "viewport units": /\d[dsl]v(h|w|min|max)\b/,
  "container units": /\dcq(w|h|i|b|min|max)\b/,
  "line units": /\dr?lh\b/,
  colours: /(color-mix|light-dark|oklch|oklab)\(|\(from /,
  selectors: /:has\(|:modal|:user-|:popover|:nth-child\([^)]* of /,
  nesting: /&/,
  "at-rules": /@(layer|scope|property|starting-style)/,
  "media ranges": /@media[^{]*[<>]/,
  translate: /\stranslate:/,
  subgrid: /subgrid/,
  "overflow: clip": /overflow(-[xy])?: clip/,
  "alternative text": /content: "[^"]*" \//,
};

function unguardedFeatures(sheet) {
  const plain = sheet.replace(/\/\*[\s\S]*?\*\//g, "").replace(/^@supports[\s\S]*?^\}/gm, "");
  const found = Object.keys(NEWER_CSS).filter((name) => NEWER_CSS[name].test(plain));
  return /^ *[^@\s][^{};]*\{[^{}]*\{/m.test(plain.replace(/^ *@.*\{$/gm, "")) ? [...found, "nesting"] : found;
}

test("newer CSS is used only inside @supports, so that the oldest browsers get a fallback", () => {
  assert.deepEqual(unguardedFeatures("a:has(b) {\n  height: 9dvh;\n}"), ["viewport units", "selectors"]);
  assert.deepEqual(unguardedFeatures("a {\n  b {\n    top: 0;\n  }\n}"), ["nesting"]);
  for (const path of files.filter((name) => name.endsWith(".css")))
    assert.deepEqual(unguardedFeatures(read(path)), [], path);
});

test("no module uses what the type check allows but the oldest browsers lack", () => {
  const syntax = /\(\?<[=!]|\bstatic \{/;
  const calls =
    /structuredClone|AbortSignal\.|throwIfAborted|roundRect|requestSubmit|checkVisibility|OffscreenCanvas/;
  const properties = /\.(inert|role)\b|style\.(translate|scale|rotate)\b|:has\(/;
  for (const path of files.filter((name) => name.endsWith(".js"))) {
    for (const pattern of [syntax, calls, properties])
      assert.equal(read(path).match(pattern)?.[0], undefined, path);
  }
});
