import type { TeemClient } from "teem-client";
import type { AdminClient } from "./admin-client.js";
import { type Area, type Camera, clamp } from "./camera.js";
import { type Level, NO_CUT } from "./level.js";
import { MeshController } from "./mesh-controller.js";
import { NavMeshLayer } from "./navmesh-layer.js";
import type { LevelSummary, Overlay, SpawnMarker } from "./responses.js";
import { TerrainLayer } from "./terrain-layer.js";

const REGION = 64;
/** The server limits a subscription to 4,096 regions. This one spans at most 28 by 28, and is 5 high. */
const MAX_REGIONS_ACROSS = 28;
const HEIGHT = 5 * REGION;
export const WORLD_EDGE = 4_000_000;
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
  readonly navMeshLayer: NavMeshLayer;
  /** Moves the local player on a mesh. Undefined in a space of voxels. */
  meshController: MeshController | undefined;
  /** The subscribed box, which starts at `y`. */
  area: (Area & { y: number }) | undefined;
  /** Undefined until the first poll has ended. Only then is it known whether the space has a level. */
  overlay: Overlay | undefined;
  markers: TimedMarker[] = [];
  readonly #admin: AdminClient;
  readonly #client: TeemClient;
  #mustRenew = false;

  constructor(admin: AdminClient, client: TeemClient, space: string) {
    this.#admin = admin;
    this.#client = client;
    this.space = space;
    this.terrainLayer = new TerrainLayer(admin, space);
    this.navMeshLayer = new NavMeshLayer(admin, space);
  }

  get level(): Level | undefined {
    return this.terrainLayer.level;
  }

  async fetchNextTiles(camera: Camera): Promise<void> {
    if (this.overlay) await this.terrainLayer.fetchNextTiles(camera);
  }

  /** Makes the next {@link follow} subscribe even if the camera has not moved. */
  renew(): void {
    this.#mustRenew = true;
  }

  /** Moves the subscription to what the camera sees. Rejects if the space does not exist. */
  async follow(camera: Camera): Promise<void> {
    const seen = camera.area;
    const [x, width] = regionsAround(camera.x, seen.width);
    const [z, depth] = regionsAround(camera.z, seen.depth);
    // Feet may be a little below the lowest triangle.
    const y = this.level ? Math.floor((this.level.summary.bounds.min.y - 1) / REGION) * REGION : 0;
    const { area } = this;
    const isSame = area?.x === x && area.y === y && area.z === z && area.width === width && area.depth === depth;
    if (isSame && !this.#mustRenew) return;
    // Without an area, nothing is polled, and the next call tries again if this one fails.
    if (this.#mustRenew) this.area = undefined;
    this.#mustRenew = false;
    const watch = { min: { x, y, z }, max: { x: x + width - 1, y: y + HEIGHT - 1, z: z + depth - 1 } };
    await this.#client.subscribe({ space: this.space, watch });
    this.area = { x, y, z, width, depth };
  }

  async poll(): Promise<void> {
    if (!this.area) return;
    const since = this.overlay?.tick ?? this.#client.scope.tick;
    const overlay = await this.#admin.json<Overlay>("overlay", { ...this.area, space: this.space, since });
    if (overlay.level !== (this.level?.summary.version ?? "")) await this.#fetchLevel(overlay.level);
    const nowMs = performance.now();
    const tickMs = 1000 / this.#client.scope.welcome.tickRate;
    // Markers arrive in batches, so they are replayed at the pace at which they happened.
    const first = Math.max(since, overlay.tick - 500 / tickMs);
    const fresh = overlay.marks.map((mark) => ({ ...mark, sinceMs: nowMs + (mark.tick - first) * tickMs }));
    this.markers = [...this.markers, ...fresh].filter((marker) => nowMs - marker.sinceMs < MARKER_MS);
    this.overlay = overlay;
  }

  async pollNavMesh(): Promise<void> {
    const profile = this.level?.navMesh;
    if (this.area && profile !== undefined) await this.navMeshLayer.poll(this.area, profile);
  }

  /** Takes the level for the first time, or after a new export. The viewer's choices stay. */
  async #fetchLevel(version: string): Promise<void> {
    if (!version) {
      // A server may be restarted with voxels in place of the mesh.
      this.terrainLayer.level = this.meshController = undefined;
      return;
    }
    const summary = await this.#admin.json<LevelSummary>("level", { space: this.space });
    this.terrainLayer.level = { cut: NO_CUT, navMesh: undefined, ...this.level, summary };
    this.meshController = new MeshController(summary, (x, z) =>
      this.#admin.bytes("triangles", { space: this.space, x, z }),
    );
  }
}

/** Returns whether the camera sees more than one subscription can cover. */
export function exceedsSubscription({ area }: Camera): boolean {
  return Math.max(area.width, area.depth) > MAX_REGIONS_ACROSS * REGION;
}

/** Returns the start and the length of the whole regions that cover a range on one axis, with a small margin. */
function regionsAround(middle: number, length: number): [number, number] {
  const half = Math.min(length / 2 + 16, ((MAX_REGIONS_ACROSS - 1) * REGION) / 2);
  const start = clamp(Math.floor((middle - half) / REGION) * REGION, -WORLD_EDGE, WORLD_EDGE - REGION);
  const end = clamp(Math.ceil((middle + half) / REGION) * REGION, start + REGION, WORLD_EDGE);
  return [start, end - start];
}
