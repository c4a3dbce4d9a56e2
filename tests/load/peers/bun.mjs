// Bun's built-in server, with its own publish and subscribe. It too publishes each message to Redis.

import { RedisClient, serve } from "bun";
import { createRoom, listening, redisUrl } from "./relay.mjs";

const redis = new RedisClient(redisUrl);

const room = createRoom((events) => {
  const message = JSON.stringify(events);
  redis.send("PUBLISH", ["room", message]);
  server.publish("room", message);
});

const server = serve({
  port: listening.port,
  hostname: listening.host,
  fetch: (request) => (server.upgrade(request) ? undefined : new Response(null, { status: 426 })),
  websocket: {
    message(socket, data) {
      const reply = (messages) => socket.send(JSON.stringify(messages));
      const message = JSON.parse(data);
      if (message.type !== "hello") return room.relay(message, reply);
      socket.subscribe("room");
      reply(room.welcome());
    },
  },
});
