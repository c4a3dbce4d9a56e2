// What the Node peers share. A peer numbers each command and passes it on: no rules, and nothing stored.

const TICK_MS = 20;

export const [port, redisUrl, mode] = process.argv.slice(2);
export const listening = { port: Number(port), host: "127.0.0.1", backlog: 2048 };

/** One room, which hands arrays of events to `broadcast`. */
export function createRoom(broadcast) {
  const publish = mode === "batched" ? batched(broadcast) : (event) => broadcast([event]);
  let seq = 1;
  return {
    welcome: () => [{ type: "welcome", seq, at: Date.now() }],
    relay({ id, type, ...fields }, reply) {
      seq += 1;
      reply([{ type: "ack", id, seq }]);
      publish({ type, seq, at: Date.now(), ...fields });
    },
  };
}

/** Sadari's batching: a quiet room sends at once, and a busy one sends one array a tick. */
function batched(broadcast) {
  const waiting = [];
  let ticking = false;
  function flush() {
    ticking = waiting.length > 0;
    if (!ticking) return;
    // After the timer the loop reads its sockets once more, so that commands join this batch, not the next.
    setTimeout(() => setImmediate(flush), TICK_MS);
    broadcast(waiting.splice(0));
  }
  return (event) => {
    waiting.push(event);
    if (!ticking) flush();
  };
}
