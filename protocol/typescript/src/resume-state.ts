import { requireSuccess } from "./batch.js";
import type { Body } from "./connection.js";
import type { TeemError } from "./error.js";
import type { Listeners } from "./events.js";
import type { Subscribe } from "./generated/teem/v1/client_pb.js";
import type { HostEvent } from "./generated/teem/v1/host_pb.js";
import { Failure_Code, type Reply } from "./generated/teem/v1/server_pb.js";

interface Server {
  readonly online: boolean;
  request(body: Body): Promise<Reply>;
}

/** Remembers the subscription and a host's position in the event stream, and restores both after a reconnection. */
export class ResumeState {
  readonly #server: Server;
  readonly #listeners: Listeners;
  #subscription: Subscribe | undefined;
  #listening = false;
  #lastSeq = 0n;

  constructor(server: Server, listeners: Listeners) {
    this.#server = server;
    this.#listeners = listeners;
  }

  async subscribe(wanted: Subscribe): Promise<Reply> {
    const reply = await this.#server.request({ case: "subscribe", value: wanted });
    this.#subscription = wanted;
    return reply;
  }

  async listen(afterSeq: bigint): Promise<Reply> {
    const before = this.#lastSeq;
    const reply = await this.#server.request({
      case: "host",
      value: { commands: [{ command: { case: "listen", value: { afterSeq } } }] },
    });
    requireSuccess(reply.results);
    this.#listening = true;
    // Events may arrive before the Reply. Their position is then newer than the one that was asked for.
    if (this.#lastSeq === before) this.#lastSeq = afterSeq;
    return reply;
  }

  deliver(event: HostEvent): void {
    this.#lastSeq = event.seq || this.#lastSeq;
    this.#listeners.emit("event", event);
  }

  restore(): void {
    if (this.#subscription) {
      this.subscribe(this.#subscription).catch((cause) => this.#reportRefusal(cause));
    }
    if (this.#listening) {
      this.#resume().catch((cause) => this.#reportRefusal(cause));
    }
  }

  async #resume(): Promise<Reply> {
    if (this.#lastSeq !== 0n) {
      try {
        return await this.listen(this.#lastSeq);
      } catch (cause) {
        if ((cause as TeemError).code !== Failure_Code.NOT_FOUND) throw cause;
      }
    }
    this.#lastSeq = 0n;
    this.#listeners.emit("eventsMissed");
    return this.listen(0n);
  }

  /** Reports a failed restore, unless the connection was lost meanwhile. The next connection then tries again. */
  #reportRefusal(cause: TeemError): void {
    if (this.#server.online) this.#listeners.emit("restoreFailed", cause);
  }
}
