import type { TeemClient } from "teem-client";
import type { Admin } from "./admin.js";
import type { Mark, Overlay } from "./answers.js";
import { type Area, type Camera, clamp } from "./camera.js";
import { Ground } from "./ground.js";

const REGION = 64;
/** A watch may touch 4,096 regions: 28 by 28, and 5 high. */
const WIDEST = 28;
const TOP = 5 * REGION - 1;
const EDGE = 4_000_000;
export const MARK_MS = 3500;

/** A mark, and when it begins to show. */
export interface Flash extends Mark {
  sinceMs: number;
}

/** Keeps the client's watch on what the camera sees of one space, and asks the admin port for the rest. */
export class Watch {
  readonly space: string;
  readonly ground: Ground;
  area: Area | undefined;
  overlay: Overlay | undefined;
  flashes: Flash[] = [];
  readonly #admin: Admin;
  readonly #client: TeemClient;

  constructor(admin: Admin, client: TeemClient, space: string) {
    this.#admin = admin;
    this.#client = client;
    this.space = space;
    this.ground = new Ground(admin, space);
  }

  /** Rejects if the space does not exist. */
  async follow(camera: Camera): Promise<void> {
    const seen = camera.area;
    const [x, width] = regionsAround(camera.x, seen.width);
    const [z, depth] = regionsAround(camera.z, seen.depth);
    const { area } = this;
    if (area?.x === x && area.z === z && area.width === width && area.depth === depth) return;
    const watch = { min: { x, y: 0, z }, max: { x: x + width - 1, y: TOP, z: z + depth - 1 } };
    await this.#client.subscribe({ space: this.space, watch });
    this.area = { x, z, width, depth };
  }

  async poll(): Promise<void> {
    if (!this.area) return;
    const since = this.overlay?.tick ?? this.#client.scope.tick;
    const overlay = await this.#admin.json<Overlay>("overlay", { ...this.area, space: this.space, since });
    const nowMs = performance.now();
    const tickMs = 1000 / this.#client.scope.welcome.tickRate;
    // Marks come in bunches, so they are played back at the pace at which they happened.
    const first = Math.max(since, overlay.tick - 500 / tickMs);
    const fresh = overlay.marks.map((mark) => ({ ...mark, sinceMs: nowMs + (mark.tick - first) * tickMs }));
    this.flashes = [...this.flashes, ...fresh].filter((flash) => nowMs - flash.sinceMs < MARK_MS);
    this.overlay = overlay;
  }
}

/** The start and the length of the whole regions that cover a stretch, with a little to spare. */
function regionsAround(middle: number, length: number): [number, number] {
  const half = Math.min(length / 2 + 16, ((WIDEST - 1) * REGION) / 2);
  const start = clamp(Math.floor((middle - half) / REGION) * REGION, -EDGE, EDGE - REGION);
  const end = clamp(Math.ceil((middle + half) / REGION) * REGION, start + REGION, EDGE);
  return [start, end - start];
}
