import type { TeemClient } from "teem-client";
import type { AdminClient } from "./admin-client.js";
import { type Area, type Camera, clamp } from "./camera.js";
import type { Overlay, SpawnMarker } from "./responses.js";
import { TerrainLayer } from "./terrain-layer.js";

const REGION = 64;
/** The server limits a subscription to 4,096 regions. This one spans at most 28 by 28, and is 5 high. */
const MAX_REGIONS_ACROSS = 28;
const MAX_Y = 5 * REGION - 1;
const WORLD_EDGE = 4_000_000;
export const MARKER_MS = 3500;

/** A marker of a spawn event, and the time at which its animation starts. */
export interface TimedMarker extends SpawnMarker {
  sinceMs: number;
}

/**
 * Keeps the client subscribed to the part of one space that the camera sees, and polls the admin port for its overlay.
 */
export class SpaceSubscription {
  readonly space: string;
  readonly terrainLayer: TerrainLayer;
  area: Area | undefined;
  overlay: Overlay | undefined;
  markers: TimedMarker[] = [];
  readonly #admin: AdminClient;
  readonly #client: TeemClient;

  constructor(admin: AdminClient, client: TeemClient, space: string) {
    this.#admin = admin;
    this.#client = client;
    this.space = space;
    this.terrainLayer = new TerrainLayer(admin, space);
  }

  /** Moves the subscription to what the camera sees. Rejects if the space does not exist. */
  async follow(camera: Camera): Promise<void> {
    const seen = camera.area;
    const [x, width] = regionsAround(camera.x, seen.width);
    const [z, depth] = regionsAround(camera.z, seen.depth);
    const { area } = this;
    if (area?.x === x && area.z === z && area.width === width && area.depth === depth) return;
    const watch = { min: { x, y: 0, z }, max: { x: x + width - 1, y: MAX_Y, z: z + depth - 1 } };
    await this.#client.subscribe({ space: this.space, watch });
    this.area = { x, z, width, depth };
  }

  async poll(): Promise<void> {
    if (!this.area) return;
    const since = this.overlay?.tick ?? this.#client.scope.tick;
    const overlay = await this.#admin.json<Overlay>("overlay", { ...this.area, space: this.space, since });
    const nowMs = performance.now();
    const tickMs = 1000 / this.#client.scope.welcome.tickRate;
    // Markers arrive in batches, so they are replayed at the pace at which they happened.
    const first = Math.max(since, overlay.tick - 500 / tickMs);
    const fresh = overlay.marks.map((mark) => ({ ...mark, sinceMs: nowMs + (mark.tick - first) * tickMs }));
    this.markers = [...this.markers, ...fresh].filter((marker) => nowMs - marker.sinceMs < MARKER_MS);
    this.overlay = overlay;
  }
}

/** Returns the start and the length of the whole regions that cover a range on one axis, with a small margin. */
function regionsAround(middle: number, length: number): [number, number] {
  const half = Math.min(length / 2 + 16, ((MAX_REGIONS_ACROSS - 1) * REGION) / 2);
  const start = clamp(Math.floor((middle - half) / REGION) * REGION, -WORLD_EDGE, WORLD_EDGE - REGION);
  const end = clamp(Math.ceil((middle + half) / REGION) * REGION, start + REGION, WORLD_EDGE);
  return [start, end - start];
}
