import { type Appear, Appear_Kind, type EntityState, type Leg, type Motion } from "./generated/teem/v1/entity_pb.js";
import type { Catalog } from "./generated/teem/v1/server_pb.js";
import { type Point, UNITS_PER_BLOCK } from "./point.js";

/** An entity's id. Messages carry a bigint; ids stay below 2^53, so a number holds one exactly. */
export type Id = number | bigint;

/** A player, creature or drop. The same object follows it from its Appear until it vanishes or the scope is reset. */
export interface Entity {
  readonly id: number;
  readonly kind: Appear_Kind;
  /** A creature's archetype, a drop's item or a player's species, which is empty in a world without a universe. */
  readonly archetype: string;
  readonly variant: string;
  readonly health: number;
  /**
   * The last maximum that the server sent for this entity, or else a creature's in the catalog. It is 0 for a drop, and
   * for a player on a server without the feature "combat".
   */
  readonly maxHealth: number;
  /** The names of the timed effects on this entity, sorted. An effect is listed until the server ends it. */
  readonly effects: readonly string[];
  /** What to animate: "idle", "attack", "flee", "evade", "carry", "dead", or a word set by a host. */
  readonly activity: string;
  readonly name: string;
  /** An entity's id, or 0. */
  readonly owner: number;
  /** An entity's id, or 0. */
  readonly carrying: number;
  /** The size of a drop's stack. */
  readonly count: number;
  /** The game's own data. */
  readonly attributes: ReadonlyMap<string, Uint8Array>;
  /** The last Motion, as it was received. */
  readonly motion: Motion | undefined;
  /**
   * Where the feet are at any time, in blocks; on a whole tick, exactly as the server has it. Before its current path
   * began, that is the path's start. Given `out`, it fills and returns that, and allocates nothing.
   */
  pointAt(tick: number, out?: Point): Point;
  /** Which way it faces at any time, in degrees: 0 is along +z and 90 along +x. */
  yawAt(tick: number): number;
  /**
   * How many ticks an effect has left at any time, such as `client.estimatedTick()`. It is 0 if the effect has run out
   * by then, or if the entity does not have it.
   */
  effectTicksLeft(effect: string, tick: number): number;
}

const NO_LEGS: readonly Leg[] = [];

export class EntityCopy implements Entity {
  readonly id: number;
  readonly kind: Appear_Kind;
  readonly archetype: string;
  readonly variant: string;
  readonly attributes = new Map<string, Uint8Array>();
  health = 0;
  maxHealth = 0;
  effects: readonly string[] = [];
  activity = "";
  name = "";
  owner = 0;
  carrying = 0;
  count = 0;
  motion: Motion | undefined;
  readonly #effectEndTicks = new Map<string, number>();
  #sentMaxHealth = false;
  #startTick = 0;
  #startX = 0;
  #startY = 0;
  #startZ = 0;
  #legs = NO_LEGS;

  constructor(appear: Appear, tick: number, catalog: Catalog) {
    this.id = Number(appear.id);
    this.kind = appear.kind;
    this.archetype = appear.archetype;
    this.variant = appear.variant;
    if (appear.motion) this.move(appear.motion, tick);
    if (appear.state) this.change(appear.state, tick);
    this.applyCatalog(catalog);
  }

  applyCatalog(catalog: Catalog): void {
    // Only creatures are looked up, since an item or a species may have the same name as an archetype.
    if (this.kind === Appear_Kind.CREATURE && !this.#sentMaxHealth) {
      this.maxHealth = catalog.archetypes[this.archetype]?.maxHealth ?? 0;
    }
  }

  move(motion: Motion, tick: number): void {
    this.motion = motion;
    this.#startTick = tick - motion.elapsed;
    this.#startX = motion.from?.x ?? 0;
    this.#startY = motion.from?.y ?? 0;
    this.#startZ = motion.from?.z ?? 0;
    this.#legs = motion.legs;
  }

  change(state: EntityState, tick: number): void {
    this.health = state.health ?? this.health;
    this.maxHealth = state.maxHealth ?? this.maxHealth;
    this.#sentMaxHealth ||= state.maxHealth !== undefined;
    this.activity = state.activity ?? this.activity;
    this.name = state.name ?? this.name;
    this.owner = Number(state.owner ?? this.owner);
    this.carrying = Number(state.carrying ?? this.carrying);
    this.count = state.count ?? this.count;
    for (const [key, value] of Object.entries(state.attributes)) {
      if (value.length === 0) {
        this.attributes.delete(key);
      } else {
        // A copy, because the decoded value is a view that would keep its whole frame in memory.
        this.attributes.set(key, new Uint8Array(value));
      }
    }
    this.#mergeEffects(state, tick);
  }

  #mergeEffects(state: EntityState, tick: number): void {
    const changes = Object.entries(state.effects);
    if (changes.length === 0) return;
    for (const [effect, ticksLeft] of changes) {
      if (ticksLeft === 0) this.#effectEndTicks.delete(effect);
      else this.#effectEndTicks.set(effect, tick + ticksLeft);
    }
    this.effects = [...this.#effectEndTicks.keys()].sort();
  }

  effectTicksLeft(effect: string, tick: number): number {
    const endTick = this.#effectEndTicks.get(effect);
    return endTick === undefined ? 0 : Math.max(0, endTick - tick);
  }

  pointAt(tick: number, out: Point = { x: 0, y: 0, z: 0 }): Point {
    let x = this.#startX;
    let y = this.#startY;
    let z = this.#startZ;
    let elapsed = tick - this.#startTick;
    const legs = this.#legs;
    for (let i = 0; i < legs.length && elapsed >= 0; i++) {
      const { dx, dy, dz, ticks } = legs[i] as Leg;
      if (elapsed >= ticks) {
        x += dx;
        y += dy;
        z += dz;
      } else {
        // Whole ticks round down as the server does; a fraction blends the two ticks around it. Written out, since a
        // call that is not inlined would box its numbers.
        const before = Math.floor(elapsed);
        const after = before + 1;
        const part = elapsed - before;
        const x0 = Math.floor((dx * before) / ticks);
        const y0 = Math.floor((dy * before) / ticks);
        const z0 = Math.floor((dz * before) / ticks);
        x += x0 + (Math.floor((dx * after) / ticks) - x0) * part;
        y += y0 + (Math.floor((dy * after) / ticks) - y0) * part;
        z += z0 + (Math.floor((dz * after) / ticks) - z0) * part;
      }
      elapsed -= ticks;
    }
    out.x = x / UNITS_PER_BLOCK;
    out.y = y / UNITS_PER_BLOCK;
    out.z = z / UNITS_PER_BLOCK;
    return out;
  }

  yawAt(tick: number): number {
    let elapsed = tick - this.#startTick;
    const legs = this.motion?.keepFacing ? NO_LEGS : this.#legs;
    for (let i = 0; i < legs.length && elapsed >= 0; i++) {
      const { dx, dz, ticks } = legs[i] as Leg;
      elapsed -= ticks;
      if (elapsed < 0 && (dx !== 0 || dz !== 0)) {
        return (Math.atan2(dx, dz) * 180) / Math.PI;
      }
    }
    return this.motion?.yaw ?? 0;
  }
}
