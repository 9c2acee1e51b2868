import { matchMaker, Room, Server } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { answerRunner, Meadow, TICK_MS } from "./meadow.js";

const REGION = 64;
const STEP = (2 * TICK_MS) / 1000;
const LONGEST_WALK = 16;

const [players = 0, creatures = 0] = process.argv.slice(2).map(Number);
const meadow = new Meadow(players);
/** @type {number[]} */
const tickMs = [];

Encoder.BUFFER_SIZE = 1024 * 1024 + players * 16 * 1024;
const Pose = schema({ x: t.float32(), y: t.float32(), z: t.float32(), yaw: t.float32() }, "Pose");
const State = schema({ creatures: t.map(Pose).view() }, "State");

/** @typedef {{poses: Set<InstanceType<typeof Pose>>, views: Set<StateView>}} Region */
/** @typedef {import('@colyseus/core').Client} Client */

/**
 * Interest management. A client's view holds the 3 by 3 regions around its player, and changes only when a player or a
 * creature crosses a region's border.
 */
class Grid {
  #columns = meadow.width / REGION + 2;
  /** @type {Region[]} */
  #regions = Array.from({ length: this.#columns * (meadow.depth / REGION + 2) }, () => ({
    poses: new Set(),
    views: new Set(),
  }));

  /**
   * @param {number} x
   * @param {number} z
   */
  at(x, z) {
    const index = (Math.floor(z / REGION) + 1) * this.#columns + Math.floor(x / REGION) + 1;
    return /** @type {Region} */ (this.#regions[index]);
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  around(x, z) {
    const offsets = [-REGION, 0, REGION];
    return offsets.flatMap((dx) => offsets.map((dz) => this.at(x + dx, z + dz)));
  }
}

class Creature {
  stepsLeft = 0;
  dx = 0;
  dz = 0;

  /**
   * @param {Grid} grid
   * @param {{x: number, z: number}} start
   */
  constructor(grid, { x, z }) {
    this.grid = grid;
    this.x = x;
    this.z = z;
    this.pose = new Pose({ x, y: 1, z, yaw: 0 });
    this.region = grid.at(x, z);
    this.region.poses.add(this.pose);
  }

  step() {
    if (this.stepsLeft === 0) this.#chooseWalk();
    this.stepsLeft--;
    this.pose.x = this.x += this.dx;
    this.pose.z = this.z += this.dz;
    const region = this.grid.at(this.x, this.z);
    if (region !== this.region) this.#enter(region);
  }

  #chooseWalk() {
    let angle;
    do {
      angle = Math.random() * 2 * Math.PI;
      this.dx = STEP * Math.cos(angle);
      this.dz = STEP * Math.sin(angle);
      this.stepsLeft = 1 + Math.floor((Math.random() * LONGEST_WALK) / STEP);
    } while (!meadow.contains(this.x + this.dx * this.stepsLeft, this.z + this.dz * this.stepsLeft));
    this.pose.yaw = angle;
  }

  /** @param {Region} region */
  #enter(region) {
    for (const view of this.region.views) if (!region.views.has(view)) view.remove(this.pose);
    for (const view of region.views) if (!this.region.views.has(view)) view.add(this.pose);
    this.region.poses.delete(this.pose);
    region.poses.add(this.pose);
    this.region = region;
  }
}

class Player {
  view = new StateView();
  /** @type {Region | null} */
  region = null;
  /** @type {Region[]} */
  watched = [];

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  moveTo(x, z) {
    if (!meadow.contains(x, z) || this.grid.at(x, z) === this.region) return;
    this.region = this.grid.at(x, z);
    this.watch(this.grid.around(x, z));
  }

  /** @param {Region[]} regions */
  watch(regions) {
    for (const left of this.watched.filter((region) => !regions.includes(region))) {
      left.views.delete(this.view);
      for (const pose of left.poses) this.view.remove(pose);
    }
    for (const entered of regions.filter((region) => !this.watched.includes(region))) {
      entered.views.add(this.view);
      for (const pose of entered.poses) this.view.add(pose);
    }
    this.watched = regions;
  }
}

class MeadowRoom extends Room {
  state = new State();
  autoDispose = false;
  grid = new Grid();
  /** @type {Creature[]} */
  herd = [];

  onCreate() {
    this.herd = Array.from({ length: creatures }, (_, id) => new Creature(this.grid, meadow.creatureStart(id)));
    for (const [id, creature] of this.herd.entries()) this.state.creatures.set(String(id), creature.pose);
    this.onMessageBytes(0, (client, bytes) => {
      const pose = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      client.userData.moveTo(pose.getFloat32(0), pose.getFloat32(8));
    });
    this.setTimestep(() => this.tick(), TICK_MS);
    this.patchRate = null; // The tick sends the patch, so that its time includes the encoding.
  }

  /** @param {Client} client */
  onJoin(client) {
    client.userData = new Player(this.grid);
    client.view = client.userData.view;
  }

  /** @param {Client} client */
  onLeave(client) {
    client.userData.watch([]);
  }

  tick() {
    const start = performance.now();
    for (const creature of this.herd) creature.step();
    this.broadcastPatch();
    tickMs.push(performance.now() - start);
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("meadow", MeadowRoom);
await server.listen(0, "127.0.0.1");
await matchMaker.createRoom("meadow", {});
const address = /** @type {import("node:net").AddressInfo | undefined} */ (transport.server?.address());
answerRunner({ port: address?.port }, () => ({ tickMs: tickMs.splice(0) }));
