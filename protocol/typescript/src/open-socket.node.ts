import { WebSocket } from "ws";
import type { Socket } from "./options.js";

const MAX_MESSAGE_BYTES = 256 * 1024 * 1024;

/** Node 20 has no WebSocket of its own. */
export function openSocket(url: string): Socket {
  return new WebSocket(url, { maxPayload: MAX_MESSAGE_BYTES, perMessageDeflate: false });
}
