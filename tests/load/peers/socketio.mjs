// Socket.IO with its Redis adapter: websockets only, no compression, and no request kept for each socket.

import { createServer } from "node:http";
import { createAdapter } from "@socket.io/redis-adapter";
import { Redis } from "ioredis";
import { Server } from "socket.io";
import { createRoom, listening, redisUrl } from "./relay.mjs";

const http = createServer();
const io = new Server(http, {
  adapter: createAdapter(new Redis(redisUrl), new Redis(redisUrl)),
  transports: ["websocket"],
  perMessageDeflate: false,
  serveClient: false,
  pingInterval: 600_000,
});
const room = createRoom((events) => io.to("room").emit("m", events));

io.on("connection", (socket) => {
  const reply = (messages) => socket.emit("m", messages);
  socket.conn.request = null;
  socket.join("room");
  socket.on("m", (command) => room.relay(command, reply));
  reply(room.welcome());
});
http.listen(listening);
