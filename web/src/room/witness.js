/** This browser's part in fairness: it adds a nonce to each seed, and notes what it sees. */

/** @import { Round } from "sadari/protocol" */
/** @import { Session } from "./session.js" */

import { hmac, toHex } from "../verify/sha256.js";
import { ownSecret } from "./keys.js";
import { nextRound, noteRound, seenRound } from "./seen.js";

/**
 * @param {Session} session
 * @returns {() => void} To be called whenever the session has changed.
 */
export function witness(session) {
  const { room } = session;
  let offered = "";
  let noted = "";

  /**
   * @param {number} round
   * @param {string} commitment
   * @param {string | null} player
   */
  function offer(round, commitment, player) {
    if (offered === commitment + player) return;
    offered = commitment + player;
    if (seenRound(room, round)?.commitment !== commitment) noteRound(room, round, { commitment });
    if (!player || seenRound(room, round)?.player === player) return;
    const nonce = nonceFor(room, offered);
    session.send({ type: "contribute", commitment, nonce }).then(
      () => noteRound(room, round, { ...seenRound(room, round), commitment, nonce, player }),
      // Too late for this seed, and nobody waits for a missing nonce.
      () => {},
    );
  }

  /**
   * @param {Round} round
   * @param {number} at
   */
  function note(round, at) {
    const { number, fingerprint } = round;
    const ladder = round.game === "ladder" ? round : null;
    const sight = fingerprint + ladder?.outcomes.length;
    // While rungs may be added the fingerprint is not final, and this browser may miss the last one.
    if (sight === noted || (ladder && at < ladder.rungs_close_at)) return;
    noted = sight;
    noteRound(room, number, { ...seenRound(room, number), fingerprint, outcomes: ladder?.outcomes });
  }

  function look() {
    const round = session.state?.round;
    if (round?.status === "running" && session.bookmark) note(round, session.bookmark.at);
  }

  session.listeners.add(look);
  return () => {
    look();
    if (session.state) offer(nextRound(session.state), session.state.commitment, session.you.player);
  };
}

/**
 * Derived rather than drawn, so that all tabs of a seat send the same one. The hub cannot foresee it.
 * @param {string} room
 * @param {string} occasion
 */
function nonceFor(room, occasion) {
  const encoder = new TextEncoder();
  return toHex(hmac(encoder.encode(ownSecret(room, "secret")), encoder.encode(occasion))).slice(0, 32);
}
