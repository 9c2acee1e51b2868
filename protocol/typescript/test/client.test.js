import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { Appear_Kind, Failure_Code as Code, TeemClient } from "teem-client";
import { scriptedServer } from "./scripted-server.js";

const nextNews = (client, name) => new Promise((resolve) => client.on(name, (...news) => resolve(news)));

async function joined(t, options) {
  const server = await scriptedServer(t);
  const client = server.client(options);
  return { server, client, peer: await server.admit(client) };
}

async function listening(t) {
  const scene = await joined(t);
  const listened = scene.client.listen();
  (await scene.peer.next("host")).reply({ results: [{}] });
  await listened;
  scene.peer.send("frame", { events: [{ seq: 2n ** 60n }, { seq: 2n ** 60n + 1n }] });
  await nextNews(scene.client, "event");
  return scene;
}

const afterSeqOf = (request) => request.value.commands[0].command.value.afterSeq;

test("replies settle their own requests, in any order", async (t) => {
  const { client, peer } = await joined(t);
  const refused = assert.rejects(client.attack(9), { code: Code.REFUSED, message: /out of reach/ });
  const travel = client.travel("cave");
  (await peer.next("travel")).reply({ tick: 5n });
  (await peer.next("attack")).reply({ failure: { code: Code.REFUSED, message: "out of reach" } });
  assert.equal((await travel).tick, 5n);
  await refused;
});

test("views are numbered and carry the last warp", async (t) => {
  const { client, peer } = await joined(t);
  client.view({ x: 1, y: 2, z: 3 }, 90);
  peer.send("frame", { warp: { id: 4 } });
  await nextNews(client, "frame");
  client.view({ x: 1, y: 2, z: 3 }, 90);
  const views = [(await peer.next("view")).value, (await peer.next("view")).value];
  assert.deepEqual(
    views.map(({ seq, warpId, feet }) => `${seq} ${warpId} ${feet.z}`),
    ["1 1 768", "2 4 768"],
  );
});

test("the clock runs on from the newest frame", async (t) => {
  const { client, peer } = await joined(t);
  peer.send("frame", { tick: 9000n });
  await nextNews(client, "frame");
  assert.ok(client.estimatedTick() >= 9000);
  assert.ok(Math.abs(client.estimatedTick(1500) - client.estimatedTick(1000) - 10) < 1e-6);
});

test("a snapshot of tens of megabytes arrives whole", async (t) => {
  const { client, peer } = await joined(t);
  const state = { attributes: { data: new Uint8Array(4000).fill(1) } };
  peer.send("frame", { appeared: Array.from({ length: 8000 }, (_, i) => ({ id: BigInt(i + 1), state })) });
  await nextNews(client, "frame");
  assert.equal(client.scope.entities.size, 8000);
  assert.ok(client.bytesReceived > 32_000_000);
});

test("a lost connection fails what is pending, then returns with a new token and its subscription", async (t) => {
  let tokens = 0;
  const { server, client, peer } = await joined(t, { token: async () => `token-${++tokens}` });
  const subscribed = client.subscribe({ radius: 2 });
  (await peer.next("subscribe")).reply();
  await subscribed;
  const pending = client.attack(9);
  peer.socket.terminate();
  await assert.rejects(pending, { code: Code.UNAVAILABLE });

  const again = await server.admit(client);
  assert.equal(again.hello.token, "token-2");
  assert.ok(again.hello.packedMotions);
  const restore = await again.next("subscribe");
  assert.equal(restore.value.radius, 2);
  restore.reply({ failure: { code: Code.NOT_FOUND } });
  assert.equal((await nextNews(client, "restoreFailed"))[0].code, Code.NOT_FOUND);
});

test("a host resumes after its last event, and is told when it cannot", async (t) => {
  const { server, client, peer } = await listening(t);
  let missed = 0;
  client.on("eventsMissed", () => missed++);
  peer.socket.terminate();
  await nextNews(client, "disconnected");

  const again = await server.admit(client);
  const resume = await again.next("host");
  assert.deepEqual([afterSeqOf(resume), missed], [2n ** 60n + 1n, 0]);
  resume.reply({ results: [{ failure: { code: Code.NOT_FOUND } }] });
  assert.deepEqual([afterSeqOf(await again.next("host")), missed], [0n, 1]);
});

for (const name of ["REPLACED", "UNAUTHENTICATED", "FORBIDDEN"]) {
  test(`it does not come back after ${name}`, async (t) => {
    const { client, peer } = await joined(t);
    peer.send("goodbye", { failure: { code: Code[name] } });
    assert.equal((await nextNews(client, "disconnected"))[1], false);
    await assert.rejects(client.connect(), { code: Code[name] });
  });
}

for (const [closeCode, message, again] of [
  [4009, /^REPLACED: Ada is elsewhere$/, false],
  [1000, /^UNAVAILABLE: ws:/, true],
  [4000, /^UNAVAILABLE: ws:/, true],
  [4999, /^UNAVAILABLE: ws:/, true],
]) {
  test(`the close code ${closeCode} stands in for a lost Goodbye`, async (t) => {
    const { client, peer } = await joined(t);
    peer.socket.close(closeCode, "Ada is elsewhere");
    const [cause, willReconnect] = await nextNews(client, "disconnected");
    assert.match(cause.message, message);
    assert.equal(willReconnect, again);
  });
}

test("a first connection that is refused is not tried again", async (t) => {
  const server = await scriptedServer(t);
  const client = server.client();
  const refused = assert.rejects(client.connect(), { code: Code.UNIVERSE_FULL });
  (await server.accept()).send("goodbye", { failure: { code: Code.UNIVERSE_FULL } });
  await refused;
  await assert.rejects(client.ping(), { code: Code.UNIVERSE_FULL });
});

test("it pings by itself and leaves a silent server", async (t) => {
  const { client, peer } = await joined(t, { timeoutMs: 1500 });
  const disconnected = nextNews(client, "disconnected");
  await peer.next("ping");
  assert.equal((await disconnected)[0].code, Code.TIMEOUT);
});

test("a server that breaks the protocol is left", async (t) => {
  for (const breakIt of [
    (peer) => peer.socket.send("text"),
    (peer) => peer.socket.send(Uint8Array.of(0x12, 0x7f)),
    (peer) => peer.send("frame", { motions: [{ id: 3n }] }),
  ]) {
    const { client, peer } = await joined(t, { reconnect: false });
    breakIt(peer);
    assert.equal((await nextNews(client, "disconnected"))[0].code, Code.MALFORMED);
  }
});

test("a listener that throws harms nothing else", async (t) => {
  const { client, peer } = await joined(t);
  const logged = t.mock.method(console, "error", () => {});
  client.on("frame", () => assert.fail("a bug in the game"));
  peer.send("frame", { tick: 101n });
  await nextNews(client, "frame");
  assert.deepEqual([client.connected, logged.mock.callCount()], [true, 1]);
});

test("a batch carries its key, and a failed command fails only sendOrFail", async (t) => {
  const { client, peer } = await joined(t);
  const batch = client.batch().key("quest-1").spawn("meadow", "boar", { x: 1, y: 2, z: 3 }).remove(4);
  const results = [{ id: 12n }, { failure: { code: Code.NOT_FOUND } }];
  const sent = batch.send();
  const refused = assert.rejects(batch.sendOrFail(), { code: Code.NOT_FOUND });
  for (const request of [await peer.next("host"), await peer.next("host")]) {
    assert.equal(request.value.key, "quest-1");
    assert.deepEqual(
      request.value.commands.map(({ command }) => command.case),
      ["spawn", "remove"],
    );
    request.reply({ results });
  }
  assert.equal((await sent)[0].id, 12n);
  await refused;
});

test("wrong options are refused by name", () => {
  assert.throws(() => new TeemClient("tcp://127.0.0.1:1", { token: "t" }), /expected ws:/);
  assert.throws(() => new TeemClient("ws://127.0.0.1:1", {}), /token or a guest name/);
});

test("the play script walks, spawns and sees its creature", async (t) => {
  const server = await scriptedServer(t);
  const script = fileURLToPath(new URL("play.js", import.meta.url));
  const played = promisify(execFile)(process.execPath, [script, server.url, "player", "host"]);
  t.after(() => played.child.kill());

  const player = await server.accept();
  player.send("welcome", { player: 7n, tickRate: 20, warp: { id: 1, space: "meadow" } });
  (await player.next("subscribe")).reply();
  player.send("frame", { chunks: [{ palette: ["air"], runs: [0, 4096] }], appeared: [{ id: 7n }] });
  for (let step = 0; step < 4; step++) {
    const { seq, feet } = (await player.next("view")).value;
    player.send("frame", { viewSeq: seq, motions: [{ id: 7n, from: feet }] });
  }
  const host = await server.accept();
  host.send("welcome", { tickRate: 20, catalog: { archetypes: { boar: {} } } });
  (await host.next("host")).reply({ results: [{}] });
  const spawn = await host.next("host");
  const appear = { id: 8n, kind: Appear_Kind.CREATURE, archetype: spawn.value.commands[0].command.value.archetype };
  spawn.reply({ results: [{ id: 8n }] });
  host.send("frame", { events: [{ seq: 1n, event: { case: "appeared", value: appear } }] });
  player.send("frame", { appeared: [appear] });

  const feet = { x: 0.625, y: 0, z: 0.375 };
  assert.deepEqual(JSON.parse((await played).stdout), { player: 7, feet, creature: 8, archetype: "boar" });
});

test("an atomic batch needs the feature, and names the command at fault", async (t) => {
  const { client, peer } = await joined(t);
  const trade = client.batch().atomic().remove(1).remove(2);
  await assert.rejects(trade.send(), { code: Code.UNSUPPORTED, failedCommand: undefined });

  peer.send("welcome", { features: ["records"] });
  await nextNews(client, "connected");
  const failed = assert.rejects(trade.send(), { code: Code.NOT_FOUND, failedCommand: 1 });
  const failure = { code: Code.NOT_FOUND };
  (await peer.next("host")).reply({ failure, results: [{}, { failure }] });
  await failed;
});

test("a batch gives its whole reply or its last result", async (t) => {
  const { client, peer } = await joined(t);
  const batch = client.batch().key("k").remove(4).listSpaces();
  const [reply, result] = [batch.sendForReply(), batch.sendForResult()];
  for (let i = 0; i < 2; i++) (await peer.next("host")).reply({ replayed: true, results: [{}, { names: ["glade"] }] });
  assert.equal((await reply).replayed, true);
  assert.deepEqual((await result).names, ["glade"]);
});

test("data with an undefined owner is not taken for the world's", async (t) => {
  const { client } = await joined(t);
  assert.throws(() => client.batch().getData({ player: undefined, name: "quest" }), /owner of the data "quest"/);
});

test("a reset reports only the player's data that differs", async (t) => {
  const { client, peer } = await joined(t);
  const changes = [];
  client.on("dataChanged", (name, value) => changes.push(`${name}=${value}`));
  peer.send("frame", { data: { a: Uint8Array.of(1), b: Uint8Array.of(2), c: Uint8Array.of(3) } });
  peer.send("frame", { data: { c: Uint8Array.of() } });
  peer.send("frame", { reset: true, data: { b: Uint8Array.of(2) } });
  peer.send("catalog", {});
  await nextNews(client, "catalog");
  assert.deepEqual(changes, ["a=1", "b=2", "c=3", "c=", "a="]);
  assert.deepEqual([...client.scope.data], [["b", Uint8Array.of(2)]]);
});

test("a new catalog moves the time of day", async (t) => {
  const { client, peer } = await joined(t);
  peer.send("catalog", { dayTicks: 2400, dayOffsetTicks: 600 });
  await nextNews(client, "catalog");
  assert.equal(client.scope.hourAt(50), 18.5);
});
