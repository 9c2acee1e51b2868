import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Body } from "./connection.js";
import type { Id } from "./entity.js";
import { errorOf } from "./error.js";
import { StatsSchema } from "./generated/teem/v1/entity_pb.js";
import type { AdmitSchema, HostCommandSchema, PutColumnSchema } from "./generated/teem/v1/host_pb.js";
import type { ReservationSchema } from "./generated/teem/v1/reservation_pb.js";
import type { Reply, Result } from "./generated/teem/v1/server_pb.js";
import { type Point, toCell, toPosition } from "./point.js";

/** Any host command but Listen, as `{ case: "fill", value: { … } }`. */
export type Command = Exclude<
  MessageInitShape<typeof HostCommandSchema>["command"],
  { case: "listen" | undefined } | undefined
>;

export interface SpawnOptions {
  /** Keeps the creature across restarts. */
  saved?: boolean;
  /** Fails with REFUSED if a player would see it. */
  onlyIfHidden?: boolean;
  /** Makes it the pet of a player who is online in that space. */
  owner?: Id;
}

/** Keeps a drop for some players at first. Needs the feature "combat". */
export interface DropLock {
  /** The players who may claim or take the drop while it is locked. Their pets may too. */
  lockedTo: readonly Id[];
  /** How long the lock lasts. */
  lockTicks: number;
}

export interface DamageOptions {
  /** Fails with REFUSED if a solid block is between the attacker and the target. Needs the feature "combat". */
  needsLine?: boolean;
}

export interface EffectOptions {
  /** The entity that is credited with the effect's periodic damage. */
  source?: Id;
  /** How long the effect lasts. By default, as long as the content says. */
  ticks?: number;
}

/** A field of Stats as `setStats` spells it, such as "maxHealth". */
export type StatName = keyof typeof StatsSchema.field;

/** What is left out stays as it is. */
export interface StateChange {
  health?: number;
  activity?: string;
  name?: string;
  owner?: Id;
  count?: number;
  /** An empty value removes the key. */
  attributes?: Record<string, Uint8Array>;
}

/**
 * A host's commands, to run in order on one tick. Each succeeds or fails alone. Every command has a method here; those
 * with many options take their message. It can be sent more than once.
 */
export class Batch {
  readonly #request: (body: Body) => Promise<Reply>;
  readonly #commands: { command: Command }[] = [];
  #key = "";

  /** @internal */
  constructor(request: (body: Body) => Promise<Reply>) {
    this.#request = request;
  }

  /**
   * Makes a retry safe. For an hour, even across restarts, a later batch with this key does not run, and gets the first
   * batch's results.
   */
  key(key: string): this {
    this.#key = key;
    return this;
  }

  /** Adds any command but Listen, which must go through `TeemClient.listen` to survive a reconnection. */
  add(command: Command): this {
    if ((command.case as string) === "listen") {
      throw new TypeError("use TeemClient.listen() in place of a Listen command");
    }
    this.#commands.push({ command });
    return this;
  }

  /** Places a creature. Its result has the new id. */
  spawn(space: string, archetype: string, at: Point, options: SpawnOptions = {}): this {
    const owner = BigInt(options.owner ?? 0);
    return this.add({ case: "spawn", value: { ...options, space, archetype, at: toPosition(at), owner } });
  }

  /** Places a stack of an item. Its result has the new id. */
  drop(space: string, item: string, count: number, at: Point, lock?: DropLock): this {
    const lockedTo = lock?.lockedTo.map(BigInt) ?? [];
    const lockTicks = lock?.lockTicks ?? 0;
    return this.add({ case: "spawn", value: { space, item, count, at: toPosition(at), lockedTo, lockTicks } });
  }

  /** Removes a creature or drop. */
  remove(id: Id): this {
    return this.add({ case: "remove", value: { id: BigInt(id) } });
  }

  /** Hurts an entity, or heals it with a negative amount. Its Hit names the attacker. */
  damage(id: Id, amount: number, attacker: Id = 0, { needsLine = false }: DamageOptions = {}): this {
    return this.add({ case: "damage", value: { id: BigInt(id), amount, attacker: BigInt(attacker), needsLine } });
  }

  /** Starts one of the content's timed effects, or restarts it. Needs the feature "combat". */
  applyEffect(id: Id, effect: string, { source = 0, ticks = 0 }: EffectOptions = {}): this {
    return this.add({ case: "applyEffect", value: { id: BigInt(id), effect, source: BigInt(source), ticks } });
  }

  /** Ends a timed effect early. Needs the feature "combat". */
  removeEffect(id: Id, effect: string): this {
    return this.add({ case: "removeEffect", value: { id: BigInt(id), effect } });
  }

  /** Walks a creature to a point and holds it there. An Arrival event follows. */
  steer(id: Id, to: Point): this {
    return this.add({ case: "steer", value: { id: BigInt(id), goal: { case: "to", value: toPosition(to) } } });
  }

  /** Steers a creature after an entity. */
  follow(id: Id, leader: Id): this {
    return this.add({ case: "steer", value: { id: BigInt(id), goal: { case: "follow", value: BigInt(leader) } } });
  }

  /** Makes a creature chase and strike an entity, whatever their factions. Needs the feature "combat". */
  attack(id: Id, target: Id): this {
    return this.add({ case: "steer", value: { id: BigInt(id), goal: { case: "attack", value: BigInt(target) } } });
  }

  /** Gives a steered creature back to its own behavior. */
  stopSteering(id: Id): this {
    return this.add({ case: "steer", value: { id: BigInt(id) } });
  }

  /** Moves an entity at once. */
  teleport(id: Id, space: string, to: Point): this {
    return this.add({ case: "teleport", value: { id: BigInt(id), space, to: toPosition(to) } });
  }

  /** Makes a creature persistent. */
  promote(id: Id): this {
    return this.add({ case: "promote", value: { id: BigInt(id) } });
  }

  /** Sets the fields that are present. */
  setState(id: Id, change: StateChange): this {
    const owner = change.owner === undefined ? undefined : BigInt(change.owner);
    return this.add({ case: "setState", value: { ...change, id: BigInt(id), owner } });
  }

  /** Keeps the game's own data on an entity. An empty value removes the key. */
  setAttribute(id: Id, key: string, value: Uint8Array): this {
    return this.setState(id, { attributes: { [key]: value } });
  }

  /** Overrides the stats that are present. */
  setStats(id: Id, stats: MessageInitShape<typeof StatsSchema>): this {
    return this.add({ case: "setStats", value: { id: BigInt(id), stats } });
  }

  /** Returns stats to the content's values. Needs the feature "combat". */
  clearStats(id: Id, ...names: StatName[]): this {
    return this.add({ case: "setStats", value: { id: BigInt(id), clear: names.map(wireNameOfStat) } });
  }

  /** Claims, renews or releases. Its result has the outcome, and a denial is no failure. */
  reservation(reservation: MessageInitShape<typeof ReservationSchema>): this {
    return this.add({ case: "reservation", value: reservation });
  }

  /**
   * Fills the box between the cells of `min` and `max`. With `expect`, it does so only if every cell holds that block.
   */
  fill(space: string, min: Point, max: Point, block: string, expect = ""): this {
    return this.add({ case: "fill", value: { space, box: { min: toCell(min), max: toCell(max) }, block, expect } });
  }

  /** Sets a column of terrain, as the event `columnWanted` asks. */
  putColumn(column: MessageInitShape<typeof PutColumnSchema>): this {
    return this.add({ case: "putColumn", value: column });
  }

  /** Puts a creature into a building or a carrier. */
  admit(admit: MessageInitShape<typeof AdmitSchema>): this {
    return this.add({ case: "admit", value: admit });
  }

  /** Records a player's holding in an orbital system. */
  found(player: Id, system: string): this {
    return this.add({ case: "found", value: { player: BigInt(player), system } });
  }

  /** Adds and takes a player's items, all or none. Its result has the whole inventory. */
  changeInventory(player: Id, deltas: Record<string, number>): this {
    return this.add({ case: "changeInventory", value: { player: BigInt(player), deltas } });
  }

  /** Sends the game's own message to a player. */
  signal(player: Id, topic: string, payload: Uint8Array = new Uint8Array()): this {
    return this.add({ case: "signal", value: { player: BigInt(player), topic, payload } });
  }

  /** Makes a saved space from a template. */
  createSpace(name: string, template: string, seed: number | bigint = 0): this {
    return this.add({ case: "createSpace", value: { name, template, seed: BigInt(seed) } });
  }

  /** Removes a space that was made from a template, with all that is in it. */
  deleteSpace(name: string): this {
    return this.add({ case: "deleteSpace", value: { name } });
  }

  /** Sends the batch. There is one result for each command, and a command that failed has its failure there. */
  async send(): Promise<Result[]> {
    return (await this.#request({ case: "host", value: { key: this.#key, commands: this.#commands } })).results;
  }

  /** As `send`, but the first failed command rejects the promise. The others have still run. */
  async sendOrFail(): Promise<Result[]> {
    const results = await this.send();
    requireSuccess(results);
    return results;
  }
}

/** Turns "maxHealth" into "max_health". Any other text is sent as it is, for the server to accept or refuse. */
function wireNameOfStat(name: StatName): string {
  return StatsSchema.fields.find((field) => field.localName === name)?.name ?? name;
}

export function requireSuccess(results: Result[]): void {
  const failed = results.find((result) => result.failure);
  if (failed) throw errorOf(failed.failure);
}
