import { once } from "node:events";
import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { ClientMessageSchema, ServerMessageSchema, TeemClient } from "teem-client";
import { WebSocketServer } from "ws";
import { until } from "./until.js";

/** A server on loopback whose every word is the test's. */
export async function scriptedServer(t) {
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  await once(server, "listening");
  const url = `ws://127.0.0.1:${server.address().port}`;
  const peers = [];
  server.on("connection", (socket) => peers.push(peerOf(socket)));
  t.after(() => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  });
  const accept = () => until("a client connects", () => peers.shift());
  const client = (options = {}) => {
    const made = new TeemClient(url, { token: "secret", ...options });
    t.after(() => made.close());
    return made;
  };
  const admit = async (joiner) => {
    const welcomed = joiner.connect();
    const peer = await accept();
    peer.hello = (await peer.next("hello")).value;
    peer.send("welcome", { player: 7n, tick: 100n, tickRate: 20, warp: { id: 1, space: "meadow" } });
    await welcomed;
    return peer;
  };
  return { url, accept, client, admit };
}

function peerOf(socket) {
  const inbox = [];
  socket.on("message", (bytes) => inbox.push(fromBinary(ClientMessageSchema, bytes)));
  const send = (kind, value) =>
    socket.send(toBinary(ServerMessageSchema, create(ServerMessageSchema, { body: { case: kind, value } })));
  const take = (kind) => {
    const index = inbox.findIndex(({ body }) => body.case === kind);
    return index < 0 ? undefined : inbox.splice(index, 1)[0];
  };
  const next = async (kind) => {
    const { requestId, body } = await until(`the client sends ${kind}`, () => take(kind));
    return { value: body.value, reply: (reply = {}) => send("reply", { requestId, ...reply }) };
  };
  return { socket, send, next };
}
