/** Checks a ladder with rules or a beacon, under the scheme `sadari/2`: see docs/fairness.md. */

import { MAX_DEALS, MAX_RULES } from "../../generated/limits.js";
import { checkBeacon, checkSeedOf } from "../../verify/beacon.js";
import { shuffle } from "../../verify/bits.js";
import { derivedKeys, encode, firstScheme, list } from "../../verify/derivation.js";
import { expectEqual, expectThat } from "../../verify/finding.js";
import { pacer } from "../../verify/pacing.js";
import { fromHex, sha256, toHex } from "../../verify/sha256.js";
import { checkOutcomes, checkSize, ladderCheck } from "./check.js";
import { Ladder } from "./ladder.js";

/** @import { LadderRound } from "sadari/protocol" */
/** @import { DeriveKey } from "../../verify/derivation.js" */
/** @import { Check } from "../game.js" */
/** @typedef {{ kind: string, i: number, j: number }} Rule */

const SCHEME = "sadari/2";
const RULE = /^(apart|never):(0|[1-9]\d{0,2}):(0|[1-9]\d{0,2})$/;
const ROWS_AT_ONCE = 256;

/** @type {Check<LadderRound>} */
export const secondCheck = {
  ...ladderCheck,
  shape: { ...ladderCheck.shape, mode: /^fair$/, label: "", rules: [""] },
  checkOutcome,
  checkUndrawn(round) {
    checkSetup(round);
    expectEqual("outcomes", round.outcomes, []);
  },
  scheme: {
    name: SCHEME,
    fingerprintOf: (round) => toHex(sha256(fieldsOf(round), encode([round.commitment]))),
    keysFrom: (round, seed) => derivedKeys(fromHex(seed), fieldsOf(round)),
    lacksSeed: ({ beacon, seed, status }) => Boolean(beacon) && seed === undefined && status !== "finished",
    async checkSeed(round) {
      if (!round.beacon) return firstScheme.checkSeed(round);
      await checkBeacon(round, round.beacon);
      if (round.seed !== undefined) checkSeedOf(round, round.beacon);
    },
  },
};

/** @param {LadderRound} round */
function fieldsOf({ room, number, game, mode, height, label, names, results, nonces, rules, beacon }) {
  const source = beacon ? `drand:${beacon.chain}:${beacon.round}` : "";
  const lists = [names, results, nonces, rules].flatMap(list);
  return encode([SCHEME, room, number, game, mode, height, label, ...lists, source]);
}

/**
 * Checks all that needs no seed.
 * @param {LadderRound} round
 */
function checkSetup(round) {
  expectThat(round.rules.length || round.beacon, "scheme");
  checkSize(round);
  expectThat(!round.extra_rungs.length, "extra_rungs");
  expectEqual("ladder_key", round.ladder_key, toHex(derivedKeys(fromHex(round.fingerprint))("rungs")));
  readRules(round);
}

/**
 * @param {LadderRound} round
 * @param {DeriveKey} key
 */
async function checkOutcome(round, key) {
  const { names, height, ladder_key } = round;
  checkSetup(round);
  const deal = await dealOf(readRules(round), round.results, key);
  const [ladder, pause] = [new Ladder(ladder_key, names.length, height), pacer()];
  for (let row = ROWS_AT_ONCE; row < height; row += ROWS_AT_ONCE) {
    ladder.lanesAt(row);
    await pause();
  }
  checkOutcomes(round, ladder, (lane) => deal[lane]);
}

/**
 * The rules, which must lie within the lists and be in the scheme's order, each once.
 * @param {LadderRound} round
 * @returns {Rule[]}
 */
function readRules({ rules, results }) {
  expectThat(rules.length <= MAX_RULES, "rules");
  let previous = { kind: "", i: 0, j: 0 };
  return rules.map((text, index) => {
    const [, kind, first, second] = text.match(RULE) ?? [];
    const [i, j] = [Number(first), Number(second)];
    const isValid = Math.max(i, j) < results.length && (kind === "never" || i < j);
    const isLater = kind === previous.kind ? (i - previous.i || j - previous.j) > 0 : kind > previous.kind;
    expectThat(isValid && isLater, `rules[${index}]`);
    previous = { kind, i, j };
    return previous;
  });
}

/**
 * The first shuffle that breaks no rule: for each participant, the index of their result.
 * @param {Rule[]} rules
 * @param {string[]} results
 * @param {DeriveKey} key
 */
async function dealOf(rules, results, key) {
  const pause = pacer();
  /** @type {number[] | undefined} */
  let allowed;
  for (let attempt = 0; attempt < MAX_DEALS && !allowed; attempt++) {
    const deal = shuffle(key(`deal/${attempt}`), results.length);
    const isBroken = rules.some(({ kind, i, j }) =>
      kind === "never" ? deal[i] === j : results[deal[i]] === results[deal[j]],
    );
    if (isBroken) await pause();
    else allowed = deal;
  }
  expectThat(allowed, "rules");
  return allowed;
}
