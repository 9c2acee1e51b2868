import { clone, create, type MessageInitShape } from "@bufbuild/protobuf";
import { Batch } from "./batch.js";
import type { Id } from "./entity.js";
import type { ClientEvents, Listener } from "./events.js";
import { SubscribeSchema } from "./generated/teem/v1/client_pb.js";
import type { Reply, Welcome } from "./generated/teem/v1/server_pb.js";
import type { ClientOptions } from "./options.js";
import { type Point, toCell, toPosition } from "./point.js";
import type { Scope } from "./scope.js";
import { Session } from "./session.js";

const MIN_CONE_DEGREES = 110;

/**
 * A player's, observer's or host's connection to a server.
 *
 * It keeps a Scope up to date and pings by itself. Once it has been welcomed, it reconnects with back-off, and restores
 * its subscription and a host's event stream. It gives up after REPLACED, UNAUTHENTICATED and FORBIDDEN. Requests are
 * never queued or repeated: without a connection they fail. Promises reject with a TeemError.
 */
export class TeemClient {
  readonly #session: Session;
  #viewSeq = 0;

  /** Makes a client for a `ws://` or `wss://` address. It has not connected yet, so listeners can be added first. */
  constructor(url: string, options: ClientOptions) {
    if (!/^wss?:\/\/./i.test(url)) {
      throw new TypeError(`expected ws:// or wss:// and then HOST:PORT, not ${url}`);
    }
    if ((options.token === undefined) === (options.guest === undefined)) {
      throw new TypeError("a client needs either a token or a guest name");
    }
    if (options.timeoutMs !== undefined && !(options.timeoutMs >= 1)) {
      throw new RangeError(`the timeout must be a millisecond or more, not ${options.timeoutMs}`);
    }
    this.#session = new Session(url, { ...options });
  }

  /** The live copy of what this client is shown. During a reconnection it holds the last frame. */
  get scope(): Scope {
    return this.#session.scope;
  }

  /** Whether the client is welcomed and has not lost its connection since. */
  get connected(): boolean {
    return this.#session.online;
  }

  /** The size of all messages received so far. */
  get bytesReceived(): number {
    return this.#session.bytesReceived;
  }

  /** Adds a listener, and returns a function that removes it. An exception from it is logged and harms nothing else. */
  on<Name extends keyof ClientEvents>(name: Name, listener: Listener<Name>): () => void {
    return this.#session.listeners.add(name, listener);
  }

  /**
   * Connects, and resolves when the server has welcomed the client. If that first attempt fails, the client is
   * finished. Later calls resolve as soon as the client is connected, so they can wait out a reconnection.
   */
  connect(): Promise<Welcome> {
    return this.#session.connect();
  }

  /** Estimates the fractional tick whose frame would be arriving at that time. Draw a tick or two behind it. */
  estimatedTick(nowMs: number = performance.now()): number {
    return this.#session.clock.tickAt(nowMs);
  }

  /** Replaces the subscription. A player gives `radius` and `terrainRadius`; other roles, `space` and `watch`. */
  subscribe(subscription: MessageInitShape<typeof SubscribeSchema> = {}): Promise<Reply> {
    return this.#session.resumeState.subscribe(clone(SubscribeSchema, create(SubscribeSchema, subscription)));
  }

  /**
   * Says where the player stands and looks, in degrees, and returns the View's number. A refused move comes back as a
   * Warp: go on from `scope.warp` whenever it changes. Without a connection the View is dropped.
   */
  view(feet: Point, yaw: number, pitch = 0, cone: number = MIN_CONE_DEGREES): number {
    const seq = ++this.#viewSeq;
    const warpId = this.scope.warp.id;
    this.#session.send({ case: "view", value: { seq, warpId, feet: toPosition(feet), yaw, pitch, cone } });
    return seq;
  }

  /** Makes a round trip to the server. */
  ping(): Promise<Reply> {
    return this.#session.request({ case: "ping", value: {} });
  }

  /** Attacks an entity within reach. */
  attack(target: Id): Promise<Reply> {
    return this.#session.request({ case: "attack", value: { target: BigInt(target) } });
  }

  /** Takes a drop within reach. */
  pickUp(drop: Id): Promise<Reply> {
    return this.#session.request({ case: "pickUp", value: { drop: BigInt(drop) } });
  }

  /** Makes a creature the player's pet. */
  tame(creature: Id, name = ""): Promise<Reply> {
    return this.#session.request({ case: "tame", value: { creature: BigInt(creature), name } });
  }

  /** Places a block in the cell that holds a point, or digs with "air". */
  setBlock(at: Point, block: string): Promise<Reply> {
    return this.#session.request({ case: "setBlock", value: { cell: toCell(at), block } });
  }

  /** Goes to another space. */
  travel(space: string): Promise<Reply> {
    return this.#session.request({ case: "travel", value: { space } });
  }

  /** Sends the game's own message from a player to the listening hosts. */
  signal(topic: string, payload: Uint8Array = new Uint8Array()): Promise<Reply> {
    return this.#session.request({ case: "signal", value: { topic, payload } });
  }

  /**
   * For a host: starts the event stream, or resumes it after `afterSeq`. Resuming fails with NOT_FOUND if the server no
   * longer has that event.
   */
  listen(afterSeq = 0n): Promise<Reply> {
    return this.#session.resumeState.listen(afterSeq);
  }

  /** For a host: begins a batch of commands. */
  batch(): Batch {
    return new Batch((body) => this.#session.request(body));
  }

  /** Disconnects for good. Pending promises reject. */
  close(): void {
    this.#session.close();
  }
}
