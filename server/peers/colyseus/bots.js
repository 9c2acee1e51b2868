import { Client } from "@colyseus/sdk";
import { answerRunner, Meadow, TICK_MS } from "./meadow.js";

const JOINING_AT_ONCE = 10;
// Only a few bots, the probes, decode state patches, so that the bots leave the processor to the server.
const PROBE_EVERY = 11;

const [players = 0, port = 0] = process.argv.slice(2).map(Number);
const meadow = new Meadow(players);
const client = new Client(`ws://127.0.0.1:${port}`);
/** @type {Map<number, import('@colyseus/sdk').Room>} */
const rooms = new Map();
/** @type {import('@colyseus/sdk').Room[]} */
const probes = [];
let bytes = 0;

/** @param {number} length */
const frameHeaderBytes = (length) => (length < 126 ? 2 : length < 65536 ? 4 : 10);

/** @param {number} player */
async function join(player) {
  const room = await client.join("meadow");
  await new Promise((resolve) => room.onStateChange.once(resolve));
  const isProbe = player % PROBE_EVERY === 0;
  const { events } = room.connection;
  const decode = events.onmessage;
  events.onmessage = (/** @type {{data: ArrayBuffer}} */ event) => {
    bytes += frameHeaderBytes(event.data.byteLength) + event.data.byteLength;
    if (isProbe) decode?.(event);
  };
  events.onclose = (/** @type {{code: number}} */ { code }) => {
    throw new Error(`Bot ${player} lost its connection (${code}).`);
  };
  if (isProbe) probes.push(room);
  rooms.set(player, room);
}

function sendPoses() {
  for (const [player, room] of rooms) {
    const { x, z, yaw } = meadow.playerPose(player, performance.now() / 1000);
    const pose = Buffer.alloc(20);
    for (const [index, value] of [x, 1, z, yaw, 0].entries()) pose.writeFloatBE(value, 4 * index);
    room.sendBytes(0, pose);
  }
}

setInterval(sendPoses, TICK_MS);
const waiting = Array(players).keys();
await Promise.all(
  Array.from({ length: JOINING_AT_ONCE }, async () => {
    for (const player of waiting) await join(player);
  }),
);

answerRunner({}, () => {
  const report = { bytes, scopes: probes.map((room) => room.state.creatures?.size ?? 0) };
  bytes = 0;
  return report;
});
