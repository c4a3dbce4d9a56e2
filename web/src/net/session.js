/** One tab's connection to a room: the room's state, kept up to date across reconnects, and its commands. */

/** @import { Applicant, Bookmark, Hello, RoomEvent, RoomSnapshot, ServerMessage, State, Welcome } from "sadari/protocol" */
/** @import { Connection, CommandBody, RoomContext } from "../ui/context.js" */

import { CLOSE_CODES } from "../generated/limits.js";
import { Crowd } from "./crowd.js";
import { keysOf, ownSecret, saveKeys } from "./keys.js";
import { Outbox } from "./outbox.js";
import { Refusal } from "./refusal.js";
import { applyEvent, nextRound } from "./room-state.js";
import { ReconnectingSocket } from "./socket.js";

export class Session {
  /** @type {State | null} */
  state = null;
  /** @type {Bookmark | null} */
  bookmark = null;
  /** @type {RoomContext["you"]} */
  you = { player: null, host: false, pending: null };
  /** The join code, for a host. @type {string | null} */
  code = null;
  /** The long secret that goes with the code. @type {string | null} */
  invite = null;
  /** @type {Applicant[]} */
  applicants = [];
  /** @type {RoomContext["presence"]} */
  presence = { watching: 0, online: [] };
  crowd = new Crowd((message) => this.socket.send(JSON.stringify(message)));
  /** @type {Connection} */
  connection = "connecting";
  /** Why the session is over, once it is. @type {"gone" | "deleted" | "refused" | null} */
  end = null;
  /** What the viewer has yet to be told. @type {Set<"seed_replaced" | "long_name_tried" | "host_lost" | "slowed" | "stored_bytes">} */
  notices = new Set();
  /** @type {Set<(event: RoomEvent) => void>} */
  listeners = new Set();
  /** @type {string | undefined} */
  #hostKey;
  /** The `seq` that the room had at the latest welcome. */
  #welcomeSeq = 0;
  #outbox = new Outbox((text) => this.socket.send(text));
  #options;

  /**
   * @param {string} room
   * @param {{ origin: string, anonymous: boolean, changed: () => void }} options
   */
  constructor(room, options) {
    this.room = room;
    this.#options = options;
    this.socket = new ReconnectingSocket(`${options.origin.replace("http", "ws")}/ws/${room}`, {
      hello: () => this.#hello(),
      receive: (messages) => this.#receive(messages),
      closed: (code) => this.#closed(code),
      awaitsAnswer: () => this.awaitsAnswer,
    });
  }

  /** @param {CommandBody} command */
  send = (command) => this.#outbox.add(command);

  /** Whether a command has yet to be answered. */
  get awaitsAnswer() {
    return this.#outbox.size > 0;
  }

  /**
   * Starts from a snapshot that came before the socket opened, if this browser is sure to have no seat or host key.
   * The welcome then resumes from it, and commands wait for that.
   * @param {RoomSnapshot} snapshot
   * @param {number} now The server's time, roughly.
   */
  startFrom({ state, seq, at }, now) {
    // The token is made for the first hello.
    const { token, hostKeys, seatKey } = keysOf(this.room);
    if (token || hostKeys || seatKey || state.room !== this.room) return;
    this.state = state;
    this.bookmark = { seq, at };
    this.socket.clock.estimate(Math.max(now, at));
    this.#options.changed();
  }

  stop() {
    this.socket.stop();
    this.#outbox.close();
  }

  /** @returns {Hello} */
  #hello() {
    const after = this.bookmark;
    if (this.#options.anonymous) return { type: "hello", after };
    this.#hostKey = keysOf(this.room).hostKeys?.[0];
    return { type: "hello", token: ownSecret(this.room, "token"), host_key: this.#hostKey, after };
  }

  /** @param {ServerMessage[]} messages */
  #receive(messages) {
    for (const message of messages) {
      if (message.type === "welcome" || message.type === "ack" || !("seq" in message)) this.#take(message);
      else if (!this.#follow(message)) return this.socket.drop();
    }
    const seq = this.bookmark?.seq ?? 0;
    // A long resume comes in several frames. Until the last, the state is older than `you`, and is not to be acted on.
    if (seq < this.#welcomeSeq) return;
    this.#outbox.settle(seq);
    this.#options.changed();
  }

  /** @param {Exclude<ServerMessage, RoomEvent>} message */
  #take(message) {
    switch (message.type) {
      case "welcome":
        return this.#welcome(message);
      case "you":
        if (this.you.host && !message.host) this.notices.add("host_lost");
        this.you = { player: message.player, host: message.host, pending: message.pending ?? null };
        this.code = message.code ?? null;
        this.invite = message.invite ?? null;
        return;
      case "pending":
        this.applicants = message.names;
        return;
      case "long_name_tried":
        return this.notices.add(message.type);
      case "presence":
        this.presence = message;
        return;
      case "crowd":
        return this.crowd.take(message);
      case "availability":
        this.connection = message.available ? "live" : "waiting";
        return;
      case "error":
        if (message.code === "rate_limited" && Number(message.retry_after_ms) > 2000)
          this.notices.add(message.params?.what === "stored_bytes" ? "stored_bytes" : "slowed");
        return this.#outbox.answer(message);
      case "ack":
        this.notices.delete("slowed");
        this.notices.delete("stored_bytes");
        return this.#outbox.answer(message);
    }
  }

  /** @param {Welcome} welcome */
  #welcome({ you, code, invite, state, seq, at }) {
    this.#take({ type: "you", ...you, code, invite });
    this.#welcomeSeq = seq;
    this.applicants = [];
    this.connection = "live";
    if (state) {
      const before = this.state;
      // Only a new round brings a new commitment, unless the room went back in time.
      if (before && state.commitment !== before.commitment && nextRound(state) <= nextRound(before)) {
        this.notices.add("seed_replaced");
      }
      this.state = state;
      this.bookmark = { seq, at };
      this.#outbox.settle(Infinity);
    }
    this.#outbox.resend();
    this.crowd.reconnected();
    if (this.state) this.crowd.follow(this.state);
  }

  /**
   * @param {RoomEvent} event
   * @returns {boolean} False at a gap, which only a new hello can fill.
   */
  #follow(event) {
    if (!this.state || !this.bookmark || event.seq > this.bookmark.seq + 1) return false;
    if (event.seq <= this.bookmark.seq) return true;
    this.state = applyEvent(this.state, event);
    this.bookmark = { seq: event.seq, at: event.at };
    this.crowd.follow(this.state);
    if (event.type === "seed_replaced") this.notices.add(event.type);
    if (event.type === "room_deleted") this.end = "deleted";
    for (const listener of [...this.listeners]) {
      try {
        listener(event);
      } catch (fault) {
        // One view's fault must not cost the rest of the batch.
        reportError(fault);
      }
    }
    return true;
  }

  /** @param {number} code */
  #closed(code) {
    this.connection = code === CLOSE_CODES.UNAVAILABLE ? "waiting" : "reconnecting";
    if (code === CLOSE_CODES.START_AGAIN) this.bookmark = null;
    if (code === CLOSE_CODES.WRONG_HOST_KEY) this.#discardHostKey();
    else if (code >= 4400 && code < 4500) this.end ??= code === CLOSE_CODES.NO_SUCH_ROOM ? "gone" : "refused";
    if (this.end) this.#outbox.close(new Refusal({ code: "not_found", message: "The room is gone." }));
    else this.#outbox.expire();
    this.#options.changed();
    return !this.end;
  }

  #discardHostKey() {
    const hostKeys = keysOf(this.room).hostKeys?.filter((key) => key !== this.#hostKey) ?? [];
    saveKeys(this.room, { hostKeys });
    if (hostKeys.length === 0) this.notices.add("host_lost");
  }
}
