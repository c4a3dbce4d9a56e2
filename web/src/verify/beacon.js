/**
 * The beacon of a public draw: see docs/fairness.md.
 *
 * The page cannot check a BLS signature. It checks that a round follows from the one in its record.
 */

import { QUICKNET } from "../generated/limits.js";
import { api } from "../net/api.js";
import { expectEqual, expectShape, expectThat } from "./finding.js";
import { fromHex, sha256, toHex } from "./sha256.js";

/** @import { Beacon, Round } from "sadari/protocol" */
/** @typedef {{ period: number, genesis_time: number }} Chain */

/** @param {Pick<Beacon, "chain">} beacon */
export const isOnPublicChain = ({ chain }) => chain === QUICKNET.hash;

/**
 * The beacon's chain, if that is drand's public one or the one that this hub was told to trust.
 * @param {Beacon} beacon
 * @returns {Promise<Chain | null>}
 */
export async function trustedChain(beacon) {
  if (isOnPublicChain(beacon)) return QUICKNET;
  const own = await api("beacon");
  return own.chain === beacon.chain ? own : null;
}

/**
 * When the signature is published, in ms. The fingerprint covers this, and not a record's `beacon_at`.
 * @param {Beacon} beacon
 * @param {Chain} chain
 */
export const dueAt = ({ round }, { genesis_time, period }) => (genesis_time + period * (round - 1)) * 1000;

/**
 * Where a public relay shows the signature. Null for another chain, whose relays the page does not know.
 * @param {Beacon} beacon
 */
export const relayLink = (beacon) =>
  isOnPublicChain(beacon) ? `${QUICKNET.relay}/${QUICKNET.hash}/public/${beacon.round}` : null;

/**
 * Checks what holds of a public draw from its start.
 * @param {Round} round
 * @param {Beacon} beacon
 */
export async function checkBeacon({ commitment, nonces }, beacon) {
  expectShape("beacon", beacon, { chain: /^[0-9a-f]{64}$/, round: 0 });
  const chain = await trustedChain(beacon);
  expectThat(chain, "beacon.chain");
  expectThat(beacon.round > 0 && new Date(dueAt(beacon, chain)).getTime(), "beacon.round");
  expectThat(commitment === "", "commitment");
  expectThat(!nonces.some(Boolean), "nonces");
}

/**
 * Checks that the seed follows from the signature.
 * @param {Round} round
 * @param {Beacon} beacon
 */
export function checkSeedOf({ seed, status }, { signature = "" }) {
  expectShape("beacon.signature", signature, /^[0-9a-f]{96}$/);
  expectThat(seed === toHex(sha256(fromHex(signature))), "beacon.signature");
  expectEqual("status", status, "finished");
}
