import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { laneColor } from "../../web/src/ui/players.js";

const sheet = ["generated/palette.css", "styles/tokens.css"]
  .map((path) => readFileSync(new URL(`../../web/src/${path}`, import.meta.url), "utf8"))
  .join("\n");

function luminance(hex) {
  const channels = hex.match(/\w\w/g).map((pair) => Number.parseInt(pair, 16) / 255);
  const linear = channels.map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
}

test("every lane's colour can be read on paper and on a card, light and dark", () => {
  for (const ground of ["paper", "card"]) {
    const [light, dark] = [...sheet.matchAll(new RegExp(`--${ground}: (#\\w+)`, "g"))].map(
      (match) => match[1],
    );
    for (let lane = 0; lane < 24; lane += 1) {
      for (const pair of [
        [light, laneColor(lane, false)],
        [laneColor(lane, true), dark],
      ]) {
        const [bright, dim] = pair.map(luminance);
        assert.ok((bright + 0.05) / (dim + 0.05) >= 4.5, `${pair}`);
      }
    }
  }
});
