/** Ended rounds for tests, put together from the shared cases and not from the code under test. */

import { readFileSync } from "node:fs";

export const CASES = JSON.parse(readFileSync(new URL("../cases/fairness.json", import.meta.url), "utf8"));

export function recordOf(number, rest = {}) {
  const { given, expect } = structuredClone(CASES.find((each) => each.given.number === number));
  const { commitment, fingerprint, ladder_key, layouts } = expect;
  const players = given.names.map((_, lane) => `p${lane}`);
  const record = { ...given, status: "finished", started_at: 0, commitment, fingerprint, players };
  if (given.game === "bridge") return { ...record, layouts, ...rest };
  const outcomes = expect.outcomes.map((outcome, lane) => ({ player: players[lane], ...outcome }));
  const extra_rungs = (given.extra_rungs ?? []).map((rung) => ({ player: "p0", ...rung }));
  return { ...record, ladder_key, outcomes, extra_rungs, reveals: [], ...rest };
}
