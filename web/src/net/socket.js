/** A websocket that notices silence by pinging, and reconnects by itself. */

/** @import { Hello, ServerMessage } from "sadari/protocol" */

import { ServerClock } from "./clock.js";

const IDLE_MS = 15_000;
const UNANSWERED_MS = 2_000;
const PONG_MS = 5_000;
const WELCOME_MS = 15_000;
/** The close code of a connection that ended without a close frame. */
const ABNORMAL_CLOSURE = 1006;

/**
 * @typedef {object} Handlers
 * @property {() => Hello} hello
 * @property {(messages: ServerMessage[]) => void} receive
 * @property {(code: number) => boolean} closed Answers whether to reconnect.
 * @property {() => boolean} awaitsAnswer
 */

/**
 * The wait before the next attempt, which doubles up to eight seconds.
 * The jitter spreads out the viewers of a worker that has just stopped.
 * @param {number} failures
 */
export function backoff(failures) {
  return Math.min(8000, 500 * 2 ** failures) * (0.25 + 0.75 * Math.random());
}

/**
 * The socket that the script in index.html opened, if it is for `url` and has not closed. It is given only once.
 * @param {string} url
 */
function takeEarlySocket(url) {
  /** @type {WebSocket | undefined} */
  const early = Reflect.get(globalThis, "earlySocket");
  Reflect.deleteProperty(globalThis, "earlySocket");
  if (early?.url === url && early.readyState <= WebSocket.OPEN) return early;
  early?.close();
  return null;
}

export class ReconnectingSocket {
  clock = new ServerClock();
  #url;
  #handlers;
  /** @type {WebSocket | null} */
  #socket = null;
  #welcomed = false;
  #stopped = false;
  #failures = 0;
  /** When each unanswered hello or ping left. @type {number[]} */
  #asked = [];
  /** The next ping, a time-out or the next attempt: only ever one of them. */
  #timer = 0;
  #delay = 0;

  /**
   * @param {string} url
   * @param {Handlers} handlers
   */
  constructor(url, handlers) {
    this.#url = url;
    this.#handlers = handlers;
    this.#connect();
  }

  /**
   * @param {string} text Dropped unless the connection is up.
   * @returns {boolean} Whether it was written to a socket.
   */
  send(text) {
    if (!this.#welcomed) return false;
    this.#socket?.send(text);
    if (this.#delay === IDLE_MS) this.#after(UNANSWERED_MS, this.probe);
    return true;
  }

  /** Finds out now whether the connection works, since a dead socket can look open. */
  probe = () => {
    if (this.#stopped) return;
    if (!this.#socket) this.#connect();
    else if (this.#welcomed && this.#asked.length === 0) this.#ask({ type: "ping" });
    if (this.#welcomed) this.#after(PONG_MS, this.drop);
  };

  /** Gives this socket up, as if the network had. */
  drop = () => this.#closed(ABNORMAL_CLOSURE);

  stop() {
    this.#stopped = true;
    this.#release();
  }

  #connect() {
    const socket = takeEarlySocket(this.#url) ?? new WebSocket(this.#url);
    const greet = () => this.#ask(this.#handlers.hello());
    socket.onopen = greet;
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#closed(code);
    this.#socket = socket;
    this.#after(WELCOME_MS, this.drop);
    if (socket.readyState === WebSocket.OPEN) greet();
  }

  /** @param {object} message */
  #ask(message) {
    this.#asked.push(performance.now());
    this.#socket?.send(JSON.stringify(message));
  }

  /** @param {ServerMessage[]} messages */
  #receive(messages) {
    for (const message of messages) {
      if (message.type !== "welcome" && message.type !== "pong") continue;
      this.clock.observe(message.now, this.#asked.shift() ?? performance.now());
      if (message.type === "pong") this.#failures = 0;
      else {
        this.#welcomed = true;
        // A welcome may have waited for the room to load, so a ping reads the clock better.
        this.#ask({ type: "ping" });
      }
    }
    this.#handlers.receive(messages);
    if (!this.#welcomed) return;
    if (this.#asked.length > 0) this.#after(PONG_MS, this.drop);
    else this.#after(this.#handlers.awaitsAnswer() ? UNANSWERED_MS : IDLE_MS, this.probe);
  }

  /** @param {number} code */
  #closed(code) {
    this.#release();
    if (!this.#handlers.closed(code)) this.stop();
    if (!this.#stopped) this.#after(backoff(this.#failures++), this.probe);
  }

  #release() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#welcomed = false;
    this.#asked = [];
  }

  /**
   * @param {number} ms
   * @param {() => void} action
   */
  #after(ms, action) {
    clearTimeout(this.#timer);
    this.#delay = ms;
    this.#timer = setTimeout(action, ms);
  }
}
