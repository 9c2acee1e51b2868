import type { MessageInitShape } from "@bufbuild/protobuf";
import type { Body } from "./connection.js";
import type { Id } from "./entity.js";
import { errorOf } from "./error.js";
import type { HostCommandSchema } from "./generated/teem/v1/host_pb.js";
import type { Reply, Result } from "./generated/teem/v1/server_pb.js";
import { type Point, toPosition } from "./point.js";

/** Any host command but Listen, as `{ case: "fill", value: { … } }`. */
export type Command = Exclude<
  MessageInitShape<typeof HostCommandSchema>["command"],
  { case: "listen" | undefined } | undefined
>;

/**
 * A host's commands, to run in order on one tick. Each succeeds or fails alone. The common ones have methods here, and
 * `add` takes any. It can be sent more than once.
 */
export class Batch {
  readonly #request: (body: Body) => Promise<Reply>;
  readonly #commands: { command: Command }[] = [];
  #key = "";

  /** @internal */
  constructor(request: (body: Body) => Promise<Reply>) {
    this.#request = request;
  }

  /** Makes a retry safe: for an hour, restarts included, a batch with this key only gets the first one's results. */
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
  spawn(space: string, archetype: string, at: Point): this {
    return this.add({ case: "spawn", value: { space, archetype, at: toPosition(at) } });
  }

  /** Removes a creature or drop. */
  remove(id: Id): this {
    return this.add({ case: "remove", value: { id: BigInt(id) } });
  }

  /** Hurts an entity, or heals it with a negative amount. */
  damage(id: Id, amount: number): this {
    return this.add({ case: "damage", value: { id: BigInt(id), amount } });
  }

  /** Walks a creature to a point and holds it there. An Arrival event follows. */
  steer(id: Id, to: Point): this {
    return this.add({ case: "steer", value: { id: BigInt(id), goal: { case: "to", value: toPosition(to) } } });
  }

  /** Moves an entity at once. */
  teleport(id: Id, space: string, to: Point): this {
    return this.add({ case: "teleport", value: { id: BigInt(id), space, to: toPosition(to) } });
  }

  /** Keeps the game's own data on an entity. An empty value removes the key. */
  setAttribute(id: Id, key: string, value: Uint8Array): this {
    return this.add({ case: "setState", value: { id: BigInt(id), attributes: { [key]: value } } });
  }

  /** Adds and takes a player's items, all or none. Its result has the whole inventory. */
  changeInventory(player: Id, deltas: Record<string, number>): this {
    return this.add({ case: "changeInventory", value: { player: BigInt(player), deltas } });
  }

  /** Sends the game's own message to a player. */
  signal(player: Id, topic: string, payload: Uint8Array = new Uint8Array()): this {
    return this.add({ case: "signal", value: { player: BigInt(player), topic, payload } });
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

export function requireSuccess(results: Result[]): void {
  const failed = results.find((result) => result.failure);
  if (failed) throw errorOf(failed.failure);
}
