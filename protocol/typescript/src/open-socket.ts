import type { Socket } from "./options.js";

export function openSocket(url: string): Socket {
  return new WebSocket(url);
}
