// Usage: node play.js WS_URL PLAYER_TOKEN [HOST_TOKEN [ARCHETYPE]]
// Plays against a real server: subscribes, walks and sees a creature. With a host's token, that creature is one that
// it spawns beside the player. Prints what it saw as JSON, or fails.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Appear_Kind, TeemClient, toPoint } from "teem-client";
import { until } from "./until.js";

const [url, playerToken, hostToken, archetype] = process.argv.slice(2);
if (!url || !playerToken) {
  console.error("Usage: node play.js WS_URL PLAYER_TOKEN [HOST_TOKEN [ARCHETYPE]]");
  process.exit(2);
}

async function join(token) {
  const client = new TeemClient(url, { token, reconnect: false });
  client.on("disconnected", (cause) => {
    console.error(cause);
    process.exit(1);
  });
  await client.connect();
  return client;
}

// To the middle of its own cell and a little past it, which is clear on any terrain where the player can stand.
async function walk(player) {
  const { scope } = player;
  const warp = scope.warp;
  const start = toPoint(warp.feet);
  const goal = { x: Math.floor(start.x) + 0.625, y: start.y, z: Math.floor(start.z) + 0.375 };
  let seq = 0;
  for (let step = 1; step <= 4; step++) {
    const along = (axis) => start[axis] + ((goal[axis] - start[axis]) * step) / 4;
    seq = player.view({ x: along("x"), y: start.y, z: along("z") }, 90);
    await sleep(100);
  }
  await until("the last View is applied", () => scope.viewSeq === seq);
  assert.equal(scope.warp.id, warp.id, "the server refused the walk");
  const body = () => scope.entity(scope.welcome.player)?.pointAt(scope.tick);
  await until("the player's body arrives", () => body()?.x === goal.x && body()?.z === goal.z);
  return goal;
}

async function spawnBeside(player, at) {
  const host = await join(hostToken);
  const appeared = new Set();
  host.on("event", ({ event }) => event.case === "appeared" && appeared.add(event.value.id));
  await host.listen();
  const name = archetype ?? Object.keys(host.scope.catalog.archetypes).sort()[0];
  const [{ id }] = await host.batch().spawn(player.scope.warp.space, name, at).sendOrFail();
  await until("the host hears of its creature", () => appeared.has(id));
  host.close();
  return id;
}

const player = await join(playerToken);
const { scope } = player;
await player.subscribe({ radius: 3, terrainRadius: 1 });
await until("terrain arrives", () => scope.chunks().length > 0);
const feet = await walk(player);
const spawned = hostToken ? await spawnBeside(player, feet) : undefined;
const creature = await until("a creature is in scope", () =>
  spawned ? scope.entity(spawned) : [...scope.entities.values()].find(({ kind }) => kind === Appear_Kind.CREATURE),
);
player.close();
console.log(
  JSON.stringify({ player: Number(scope.welcome.player), feet, creature: creature.id, archetype: creature.archetype }),
);
