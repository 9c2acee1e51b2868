import { clone, create, merge } from "@bufbuild/protobuf";
import { type Entity, EntityCopy, type Id } from "./entity.js";
import { type Stats, StatsSchema } from "./generated/teem/v1/entity_pb.js";
import {
  type Catalog,
  CatalogSchema,
  type Frame,
  type ServerMessage,
  type Warp,
  WarpSchema,
  type Welcome,
  WelcomeSchema,
} from "./generated/teem/v1/server_pb.js";
import { unpackMotions } from "./packed-motions.js";
import type { Point } from "./point.js";
import { Terrain } from "./terrain.js";

/** A connection's copy of what the server shows it, built by applying messages in order. It needs no socket. */
export class Scope {
  readonly #entities = new Map<number, EntityCopy>();
  readonly #inventory = new Map<string, number>();
  readonly #terrain = new Terrain();
  #data: ReadonlyMap<string, Uint8Array> = new Map();
  #welcome = create(WelcomeSchema);
  #catalog = create(CatalogSchema);
  #warp = create(WarpSchema);
  #stats = create(StatsSchema);
  #tick = 0;
  #savedTick = 0;
  #viewSeq = 0;

  /** The latest connection's Welcome: the player's id, the tick rate, the homeworld. */
  get welcome(): Welcome {
    return this.#welcome;
  }

  /** The tick of the last frame. */
  get tick(): number {
    return this.#tick;
  }

  /** For hosts: everything up to this tick is on disk. */
  get savedTick(): number {
    return this.#savedTick;
  }

  /** The number of the last View that the server applied. */
  get viewSeq(): number {
    return this.#viewSeq;
  }

  /** What the names of blocks and archetypes stand for. */
  get catalog(): Catalog {
    return this.#catalog;
  }

  /** Where the server last put the player. */
  get warp(): Warp {
    return this.#warp;
  }

  /** The player's own stats. */
  get stats(): Stats {
    return this.#stats;
  }

  /** The player's items, live; those with a count of 0 are left out. */
  get inventory(): ReadonlyMap<string, number> {
    return this.#inventory;
  }

  /** The player's own values that a host stored with `sendToPlayer`, by name. A change replaces the whole map. */
  get data(): ReadonlyMap<string, Uint8Array> {
    return this.#data;
  }

  /** Every entity in scope by id, live, in order of appearance. */
  get entities(): ReadonlyMap<number, Entity> {
    return this.#entities;
  }

  /** Whether the latest Welcome named an addition to the protocol, such as "combat". */
  hasFeature(feature: string): boolean {
    return this.#welcome.features.includes(feature);
  }

  /**
   * The time of day at a fractional tick, in hours from 0 up to 24. Night lasts from 18 to 6. In a world without a day
   * and night cycle it is always 12.
   */
  hourAt(tick: number): number {
    const { dayTicks, dayOffsetTicks } = this.#catalog;
    if (dayTicks === 0) return 12;
    // With no offset, tick 0 is noon.
    const sinceMidnight = tick + dayOffsetTicks + dayTicks / 2;
    return (24 * (((sinceMidnight % dayTicks) + dayTicks) % dayTicks)) / dayTicks;
  }

  /** The entity, if it is in scope. */
  entity(id: Id): Entity | undefined {
    return this.#entities.get(Number(id));
  }

  /** The lowest corner of every chunk that is held. */
  chunks(): Point[] {
    return this.#terrain.origins();
  }

  /** The name of the block at a place, if its chunk is held. */
  block(x: number, y: number, z: number): string | undefined {
    return this.#terrain.block(Math.floor(x), Math.floor(y), Math.floor(z));
  }

  /** Applies a Welcome, Catalog or Frame. Other messages say nothing about the scope. */
  apply({ body }: ServerMessage): void {
    if (body.case === "welcome") {
      this.#welcome = body.value;
      this.#setCatalog(body.value.catalog ?? create(CatalogSchema));
      this.#warp = body.value.warp ?? create(WarpSchema);
      this.#tick = Number(body.value.tick);
      this.#viewSeq = 0;
      this.#savedTick = 0;
    } else if (body.case === "catalog") {
      this.#setCatalog(body.value);
    } else if (body.case === "frame") {
      this.applyFrame(body.value);
    }
  }

  /**
   * Applies a frame's fields in their order. Throws if an entity appears twice; if one that is not here moves, changes
   * or vanishes; if a chunk that is not here is edited or dropped; or if a chunk or a packed motion is malformed. The
   * copy is then wrong until the next frame with `reset`. The frame's `packedMotions` are first moved into its `motions`.
   */
  applyFrame(frame: Frame): void {
    unpackMotions(frame);
    this.#tick = Number(frame.tick);
    this.#viewSeq = frame.viewSeq || this.#viewSeq;
    this.#savedTick = Math.max(this.#savedTick, Number(frame.savedTick));
    if (frame.reset) {
      this.#entities.clear();
      this.#terrain.clear();
      this.#inventory.clear();
      this.#stats = create(StatsSchema);
    }
    this.#warp = frame.warp ?? this.#warp;
    this.#terrain.apply(frame);
    this.#applyEntities(frame);
    for (const [item, count] of Object.entries(frame.inventory)) {
      if (count === 0) this.#inventory.delete(item);
      else this.#inventory.set(item, count);
    }
    if (frame.stats) {
      this.#stats = clone(StatsSchema, this.#stats);
      merge(StatsSchema, this.#stats, frame.stats);
    }
    this.#applyData(frame);
  }

  #applyData(frame: Frame): void {
    const changes = Object.entries(frame.data);
    if (!frame.reset && changes.length === 0) return;
    const data = new Map(frame.reset ? [] : this.#data);
    for (const [name, value] of changes) {
      if (value.length === 0) data.delete(name);
      // The value is copied, since it is a view of the whole message's buffer.
      else data.set(name, new Uint8Array(value));
    }
    this.#data = data;
  }

  #setCatalog(catalog: Catalog): void {
    this.#catalog = catalog;
    for (const entity of this.#entities.values()) entity.applyCatalog(catalog);
  }

  #applyEntities(frame: Frame): void {
    for (const { id } of frame.vanished) {
      this.#entities.delete(this.#requireEntity(id, "Vanish").id);
    }
    for (const appear of frame.appeared) {
      if (this.entity(appear.id)) {
        throw new Error(`the frame of tick ${this.#tick} has an Appear for the known entity ${appear.id}`);
      }
      this.#entities.set(Number(appear.id), new EntityCopy(appear, this.#tick, this.#catalog));
    }
    for (const motion of frame.motions) {
      this.#requireEntity(motion.id, "Motion").move(motion, this.#tick);
    }
    for (const change of frame.changes) {
      this.#requireEntity(change.id, "change").change(change, this.#tick);
    }
  }

  #requireEntity(id: bigint, news: string): EntityCopy {
    const entity = this.#entities.get(Number(id));
    if (!entity) {
      throw new Error(`the frame of tick ${this.#tick} has a ${news} for the unknown entity ${id}`);
    }
    return entity;
  }
}
