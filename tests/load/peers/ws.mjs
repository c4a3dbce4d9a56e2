// `ws`, with each message encoded once for all sockets, and published to Redis as a second worker would need.

import { Redis } from "ioredis";
import { WebSocketServer } from "ws";
import { createRoom, listening, redisUrl } from "./relay.mjs";

const TEXT = { binary: false };
const redis = new Redis(redisUrl);
const viewers = new Set();

const room = createRoom((events) => {
  const message = Buffer.from(JSON.stringify(events));
  redis.publish("room", message);
  for (const viewer of viewers) viewer.send(message, TEXT);
});

const options = { ...listening, perMessageDeflate: false, clientTracking: false, skipUTF8Validation: true };
new WebSocketServer(options).on("connection", (socket) => {
  const reply = (messages) => socket.send(JSON.stringify(messages));
  socket.on("message", (data) => {
    const message = JSON.parse(data);
    if (message.type !== "hello") return room.relay(message, reply);
    viewers.add(socket);
    reply(room.welcome());
  });
  socket.on("close", () => viewers.delete(socket));
  socket.on("error", () => socket.terminate());
});
