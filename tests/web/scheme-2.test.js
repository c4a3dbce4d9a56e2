/** The page's verifier on rounds with rules or a beacon. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { secondCheck } from "../../web/src/games/ladder/scheme-2.js";
import { latestKey } from "../../web/src/pages/room/latest.js";
import { dueAt, relayLink, trustedChain } from "../../web/src/verify/beacon.js";
import { derivedKeys } from "../../web/src/verify/derivation.js";
import { findFault } from "../../web/src/verify/record.js";
import { remarksOn } from "../../web/src/verify/seen.js";
import { fromHex, toHex } from "../../web/src/verify/sha256.js";

const CASES = JSON.parse(readFileSync(new URL("../cases/scheme-2.json", import.meta.url), "utf8"));
const [names, teams, parking, pairs] = CASES;
const HUB = { chain: "ab".repeat(32), period: 1, genesis_time: 1 };
globalThis.fetch = async () => Response.json(HUB);

async function verdictOn(record, seen) {
  const fault = await findFault(record, seen);
  return fault && (fault.isUndrawn ? "undrawn" : `${fault.step} ${fault.finding.field}`);
}

/** With a fingerprint and a ladder to match, as a careful forger would make it. */
function forged(record, changes) {
  const fingerprint = secondCheck.scheme.fingerprintOf({ ...record, ...changes });
  return {
    ...record,
    ...changes,
    fingerprint,
    ladder_key: toHex(derivedKeys(fromHex(fingerprint))("rungs")),
  };
}

const withBeacon = (changes) => ({ beacon: { ...parking.beacon, ...changes } });
const { seed, end_reason, ...ended } = { ...parking, ...withBeacon({ signature: undefined }) };
const terms = { ...ended, status: "running", outcomes: [], reveals: [] };
const cancelled = { ...terms, status: "cancelled", end_reason: "host" };

test("every shared case holds", async () => {
  assert.deepEqual(await Promise.all(CASES.map((record) => verdictOn(record))), [null, null, null, null]);
});

test("a changed rule, label, beacon or scheme fails", async () => {
  for (const [record, changes, verdict] of [
    [teams, { rules: teams.rules.slice(1) }, "terms fingerprint"],
    [teams, { rules: teams.rules.with(0, "apart:0:3") }, "terms fingerprint"],
    [names, { label: "Coffee" }, "terms fingerprint"],
    [names, { scheme: "sadari/1" }, "terms fingerprint"],
    [names, { mode: "classic" }, "read mode"],
    [names, { seed: teams.seed }, "seed commitment"],
    [names, { extra_rungs: [{ player: "p1", row: 0, gap: 0 }] }, "outcome extra_rungs"],
    [names, { ladder_key: teams.ladder_key }, "outcome ladder_key"],
    [parking, withBeacon({ round: 43 }), "terms fingerprint"],
    [parking, withBeacon({ round: 0 }), "seed beacon.round"],
    [parking, withBeacon({ round: 1e15 }), "seed beacon.round"],
    [parking, withBeacon({ signature: pairs.beacon.signature }), "seed beacon.signature"],
    [parking, withBeacon({ signature: parking.beacon.signature.toUpperCase() }), "seed beacon.signature"],
    [parking, { beacon: null }, "seed commitment"],
    [parking, { status: "cancelled" }, "seed status"],
    [parking, { seed: undefined }, "read seed"],
    [parking, { nonces: ["00", "", "", ""] }, "seed nonces"],
  ])
    assert.equal(await verdictOn({ ...record, ...changes }), verdict, JSON.stringify(changes));
  const other = { ...parking, ...withBeacon({ signature: pairs.beacon.signature }), seed: pairs.seed };
  assert.match(await verdictOn(other), /^outcome outcomes\[\d\].result/);
});

test("rules that are malformed, out of order or repeated fail, even with a fingerprint to match", async () => {
  for (const [rules, verdict] of [
    [[], "scheme"],
    [["apart:2:1"], "rules[0]"],
    [["apart:1:1"], "rules[0]"],
    [["never:0:12"], "rules[0]"],
    [["never:01:2"], "rules[0]"],
    [["never:1:2\n"], "rules[0]"],
    [["always:1:2"], "rules[0]"],
    [["never:1:2", "never:1:2"], "rules[1]"],
    [["never:1:10", "never:1:2"], "rules[1]"],
    [["never:1:2", "apart:1:2"], "rules[1]"],
  ])
    assert.equal(await verdictOn(forged(teams, { rules })), `outcome ${verdict}`, String(rules));
});

test("rules that no shuffle meets fail, and other tasks run while that is found out", async () => {
  let turns = 0;
  const timer = setInterval(() => turns++, 0);
  const verdict = await verdictOn(forged(teams, { results: teams.results.map(() => "A") }));
  clearInterval(timer);
  assert.equal(verdict, "outcome rules");
  assert.ok(turns > 1);
});

test("a chain is trusted only if it is quicknet or this hub's", async () => {
  assert.equal(await verdictOn(forged(terms, withBeacon({ chain: HUB.chain }))), "undrawn");
  assert.equal(await verdictOn(forged(parking, withBeacon({ chain: "cd".repeat(32) }))), "seed beacon.chain");
  assert.equal(relayLink({ chain: HUB.chain, round: 1 }), null);
  assert.equal(relayLink(parking.beacon), `https://api.drand.sh/${parking.beacon.chain}/public/42`);
  assert.equal(dueAt(parking.beacon, await trustedChain(parking.beacon)), 1_692_803_490_000);
});

test("a public draw that waits or was cancelled is never verified, but its terms are checked", async () => {
  for (const record of [terms, cancelled]) {
    assert.equal(await verdictOn(record), "undrawn");
    assert.equal(await verdictOn({ ...record, label: "Shifts" }), "terms fingerprint");
    assert.equal(await verdictOn({ ...record, outcomes: parking.outcomes }), "outcome outcomes[0]");
    assert.equal(await verdictOn(forged(record, { rules: ["never:9:9"] })), "outcome rules[0]");
    assert.equal(await verdictOn(record, { fingerprint: pairs.fingerprint }), "seen fingerprint");
  }
  const sawItDrawn = { fingerprint: parking.fingerprint, status: "finished", outcomes: parking.outcomes };
  assert.equal(await verdictOn(cancelled, sawItDrawn), "seen status");
  assert.equal(await verdictOn(terms, sawItDrawn), "undrawn");
});

test("a public draw owes nothing to the room's seed, and is told apart by its fingerprint", async () => {
  const missedIt = { commitment: names.commitment, player: "p1", nonce: "00", nonceStatus: "final" };
  assert.equal(await verdictOn(parking, missedIt), null);
  assert.deepEqual(remarksOn(parking, missedIt), []);
  assert.equal(await verdictOn(parking, { ...missedIt, fingerprint: names.fingerprint }), "seen commitment");
  assert.equal(latestKey({ round: terms }), parking.fingerprint);
});

test("what a browser was told in private must be in the record", async () => {
  const seen = { fingerprint: names.fingerprint, told: [names.outcomes[2]] };
  assert.equal(await verdictOn(names, seen), null);
  assert.deepEqual(remarksOn(names, seen), ["nonce_out", "told_true"]);
  const told = [{ ...names.outcomes[2], result: "Sam" }, names.outcomes[2]];
  assert.equal(await verdictOn(names, { ...seen, told }), "seen outcomes[2].result");
  assert.equal(await verdictOn(names, { commitment: "other", told }), "seen outcomes[2].result");
});

test("no value in any field makes the verifier throw", async () => {
  const paths = [...Object.keys(pairs), "beacon.chain", "beacon.round", "beacon.signature", "rules.0"];
  for (const junk of [undefined, null, "text", -1, 1e15, [], { toString: 1 }])
    for (const [field, part] of paths.map((path) => path.split(".")))
      for (const record of [pairs, terms].map((each) => structuredClone(each))) {
        if (part) record[field][part] = junk;
        else record[field] = junk;
        await assert.doesNotReject(findFault(record), `${field} ${part}`);
      }
});
