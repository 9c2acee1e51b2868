import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { openSocket } from "#open-socket";
import { TeemError, unavailable, wrap } from "./error.js";
import { ClientMessageSchema } from "./generated/teem/v1/client_pb.js";
import { Failure_Code, type ServerMessage, ServerMessageSchema } from "./generated/teem/v1/server_pb.js";
import type { ClientOptions, Socket } from "./options.js";

const PROTOCOL_VERSION = 1;
/** A WebSocket's close code is this number plus the code of the failure. */
const FIRST_CLOSE_CODE = 4000;

export type Body = NonNullable<MessageInitShape<typeof ClientMessageSchema>["body"]>;

/** Receives a connection's messages and its loss. It is never called after the connection has been closed. */
export interface ConnectionListener {
  onMessage(message: ServerMessage, bytes: number): void;
  onLost(cause: TeemError): void;
}

/** One WebSocket. It sends the Hello when it opens, and then encodes and decodes whole messages. */
export class Connection {
  #listener: ConnectionListener | undefined;
  #socket: Socket | undefined;

  constructor(url: string, options: ClientOptions, listener: ConnectionListener) {
    this.#listener = listener;
    this.#open(url, options).catch((error) => this.#listener?.onLost(wrap(Failure_Code.UNAVAILABLE, error)));
  }

  send(body: Body, requestId = 0): void {
    this.#socket?.send(toBinary(ClientMessageSchema, create(ClientMessageSchema, { requestId, body })));
  }

  close(): void {
    this.#listener = undefined;
    this.#socket?.close();
  }

  async #open(url: string, options: ClientOptions): Promise<void> {
    // The token is fetched before connecting, because the server waits only seconds for a Hello.
    const token = await (typeof options.token === "function" ? options.token() : options.token);
    if (!this.#listener) return;
    const { guest: guestName, species } = options;
    const hello = { protocolVersion: PROTOCOL_VERSION, token, guestName, species, packedMotions: true };
    const socket = (options.openSocket ?? openSocket)(url);
    let reason = "the connection closed";
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => this.send({ case: "hello", value: hello }));
    socket.addEventListener("message", ({ data }) => this.#read(data));
    // A close always follows an error. Browsers hide the cause.
    socket.addEventListener("error", (event) => {
      reason = "message" in event && event.message ? String(event.message) : "the connection failed";
    });
    // The close event repeats the server's Goodbye, in case that message was lost on the way.
    socket.addEventListener("close", (event) => {
      const code = (event?.code ?? 0) - FIRST_CLOSE_CODE;
      const known = code > 0 && code in Failure_Code;
      this.#listener?.onLost(known ? new TeemError(code, event?.reason ?? "") : unavailable(`${url}: ${reason}`));
    });
  }

  #read(data: unknown): void {
    try {
      if (typeof data === "string") throw new Error("the server sent text, not a binary message");
      const bytes = new Uint8Array(data as ArrayBuffer);
      this.#listener?.onMessage(fromBinary(ServerMessageSchema, bytes), bytes.length);
    } catch (error) {
      this.#listener?.onLost(wrap(Failure_Code.MALFORMED, error));
    }
  }
}
