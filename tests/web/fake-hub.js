/** A websocket whose other end is the test, and a storage that tabs share. */

export const sockets = [];

globalThis.WebSocket = class {
  static OPEN = 1;
  sent = [];
  closed = false;

  constructor(url) {
    this.url = url;
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.closed = true;
  }

  get commands() {
    return this.sent.filter(({ id }) => id);
  }

  deliver(...messages) {
    this.onmessage({ data: JSON.stringify(messages) });
  }

  /** Opens, answers the hello, and answers the ping that follows. */
  welcome(fields = {}, ...more) {
    this.onopen();
    const you = { player: null, host: false };
    this.deliver({ type: "welcome", now: 0, you, seq: 1, at: 10, state: emptyRoom(), ...fields }, ...more);
    this.deliver({ type: "pong", now: 0 });
    return this;
  }
};

export const stored = new Map();

globalThis.localStorage = {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, value) => stored.set(key, value),
  removeItem: (key) => stored.delete(key),
};

export function emptyRoom(fields = {}) {
  return { room: "room", commitment: "c1", players: [], removed: [], ladder: null, round: null, ...fields };
}

export const settled = () => new Promise(setImmediate);
