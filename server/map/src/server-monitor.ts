import type { TeemClient } from "teem-client";
import { messageOf } from "./admin-client.js";
import { button } from "./dom.js";
import type { Outage } from "./outage.js";

/** How often {@link ServerMonitor.check} is to be called. */
export const CHECK_MS = 250;

/**
 * Notices that something has fallen silent. It counts checks, not time, so that a hidden tab or a busy browser does not
 * blame the server for its own pause.
 */
class Watchdog {
  readonly #maxChecks: number;
  #checks = 0;
  #heardMs = performance.now();

  constructor(limitMs: number) {
    this.#maxChecks = limitMs / CHECK_MS;
  }

  reset(): void {
    this.#checks = 0;
    this.#heardMs = performance.now();
  }

  /** Counts a check. Returns the seconds of silence once that is over the limit, and 0 until then. */
  check(): number {
    return ++this.#checks > this.#maxChecks ? Math.round((performance.now() - this.#heardMs) / 1000) : 0;
  }
}

/** Decides whether what the map shows is live, from the frames on the WebSocket and the admin port's answers. */
export class ServerMonitor {
  readonly #client: TeemClient;
  /** The server sends a subscriber at least one frame a second. */
  readonly #frames = new Watchdog(3000);
  readonly #answers = new Watchdog(6000);
  #loss = { reason: "", willReconnect: true };
  #answeredSinceLoss = false;

  constructor(client: TeemClient) {
    this.#client = client;
    client.on("frame", () => this.#frames.reset());
    client.on("connected", () => {
      this.#frames.reset();
      this.#answers.reset();
      this.#loss.reason = "";
    });
    client.on("disconnected", (cause, willReconnect) => {
      if (!this.#loss.reason) this.#answeredSinceLoss = false;
      // The first reason is the server's own. The later ones only say that an attempt has failed.
      this.#loss = { reason: (willReconnect && this.#loss.reason) || messageOf(cause), willReconnect };
    });
  }

  /** Says that the admin port has answered the regular request for the status, or that the request has failed. */
  onStatus(answered: boolean): void {
    if (answered) this.#answers.reset();
    this.#answeredSinceLoss = answered;
  }

  /** Returns why the map is not live, or undefined if it is. */
  check(isSubscribed: boolean): Outage | undefined {
    if (!this.#client.connected) return this.#describeLoss();
    if (!isSubscribed) this.#frames.reset();
    const [withoutFrames, withoutAnswers] = [this.#frames.check(), this.#answers.check()];
    if (withoutFrames === 0 && withoutAnswers === 0) return undefined;
    return {
      label: "Stale",
      title: withoutFrames
        ? `The server has sent nothing for ${withoutFrames} s`
        : `The admin port has not answered for ${withoutAnswers} s`,
      advice: [
        "This is the last picture that arrived. The server may be paused or overloaded, or the network may be down.",
        "Look at the server's terminal or log. The map goes on by itself when the server does.",
      ],
    };
  }

  #describeLoss(): Outage {
    const title = "The connection is lost";
    const reason = `This is the last picture that arrived (${this.#loss.reason.replace(/\.$/, "")}).`;
    const buttons = [button("", () => location.reload(), "Connect now")];
    if (!this.#loss.willReconnect) return { label: "Offline", title, advice: [reason], buttons };
    if (this.#answeredSinceLoss) {
      const advice = [reason, "The admin port answers, and the map is trying the WebSocket port again."];
      return { label: "Reconnecting", title, advice, buttons };
    }
    const advice = "Start the server again, and the map reconnects by itself. A new demo prints a new link to open.";
    return { label: "Reconnecting", title, advice: [reason, advice] };
  }
}
