import type { AdminClient } from "./admin-client.js";
import { type Camera, clamp } from "./camera.js";
import { type LightSource, SIDE, TileShader } from "./tile-shader.js";
import type { Context2D } from "./viewport.js";

interface TileCoord {
  x: number;
  z: number;
  step: number;
}

interface Tile extends TileCoord {
  image: ImageBitmap;
  lights: LightSource[];
  version: string;
  checkedMs: number;
}

const MAX_STEP = 64;
const MAX_TILES = 400;
const MAX_LIGHTS = 300;
const RECHECK_MS = 4000;

/** Paints one space's terrain from cached tiles. It fetches the tiles in view, nearest first, and polls for changes. */
export class TerrainLayer {
  /** Increases whenever a tile arrives. */
  revision = 0;
  readonly #admin: AdminClient;
  readonly #space: string;
  /** The tile cache, with the least recently used tile first. */
  readonly #tiles = new Map<string, Tile>();

  constructor(admin: AdminClient, space: string) {
    this.#admin = admin;
    this.#space = space;
  }

  async fetchNextTiles(camera: Camera): Promise<void> {
    const coords = tilesInView(camera);
    const missing = coords.filter((coord) => !this.#tiles.has(keyOf(coord)));
    const checkedMs = (coord: TileCoord) => this.#tiles.get(keyOf(coord))?.checkedMs ?? 0;
    const stale = coords.filter((coord) => performance.now() - checkedMs(coord) > RECHECK_MS);
    const due =
      missing.length > 0 ? missing.slice(0, 4) : stale.sort((a, b) => checkedMs(a) - checkedMs(b)).slice(0, 1);
    await Promise.all(due.map((coord) => this.#fetch(coord)));
  }

  isComplete(camera: Camera): boolean {
    return tilesInView(camera).every((coord) => this.#tiles.has(keyOf(coord)));
  }

  async #fetch(coord: TileCoord): Promise<void> {
    const known = this.#tiles.get(keyOf(coord));
    const response = await this.#admin.get("tile", { ...coord, space: this.#space, known: known?.version ?? "" });
    if (known && response.status === 204) {
      known.checkedMs = performance.now();
      return;
    }
    const shader = new TileShader(new Uint8Array(await response.arrayBuffer()), coord.step);
    const image = await createImageBitmap(shader.image());
    const version = response.headers.get("Tile-Version") ?? "";
    this.#tiles.set(keyOf(coord), { ...coord, image, version, lights: shader.lights(), checkedMs: performance.now() });
    known?.image.close();
    for (const [key, tile] of this.#tiles) {
      if (this.#tiles.size <= MAX_TILES) break;
      this.#tiles.delete(key);
      tile.image.close();
    }
    this.revision++;
  }

  /** `darkness` runs from 0 by day to 1 at night. */
  paint(ctx: Context2D, camera: Camera, darkness: number): void {
    const coords = tilesInView(camera);
    const tiles = coords.flatMap((coord) => this.#touch(coord) ?? []);
    const placeholders = tiles.length < coords.length ? [...this.#tiles.values()].sort((a, b) => b.step - a.step) : [];
    ctx.imageSmoothingEnabled = camera.scale < 8;
    for (const { image, x, z, step } of [...placeholders, ...tiles]) {
      // The edges are rounded to whole pixels, or there would be seams between tiles.
      const left = snap(camera.toScreenX(x));
      const top = snap(camera.toScreenY(z));
      const right = snap(camera.toScreenX(x + SIDE * step));
      ctx.drawImage(image, left, top, right - left, snap(camera.toScreenY(z + SIDE * step)) - top);
    }
    if (darkness > 0) paintNight(ctx, camera, tiles, darkness);
  }

  #touch(coord: TileCoord): Tile | undefined {
    const key = keyOf(coord);
    const tile = this.#tiles.get(key);
    if (tile && this.#tiles.delete(key)) this.#tiles.set(key, tile);
    return tile;
  }
}

function paintNight(ctx: Context2D, camera: Camera, tiles: Tile[], darkness: number): void {
  ctx.globalCompositeOperation = "source-atop";
  ctx.fillStyle = `rgb(255 130 50 / ${0.13 * Math.sin(Math.PI * darkness)})`;
  ctx.fillRect(0, 0, camera.width, camera.height);
  ctx.fillStyle = `rgb(6 14 52 / ${0.68 * darkness})`;
  ctx.fillRect(0, 0, camera.width, camera.height);
  ctx.globalCompositeOperation = "screen";
  const lights = tiles.flatMap((tile) => tile.lights.map((light) => ({ tile, light })));
  for (const { tile, light } of lights.slice(0, MAX_LIGHTS)) {
    const x = camera.toScreenX(tile.x + light.x * tile.step + 0.5);
    const y = camera.toScreenY(tile.z + light.z * tile.step + 0.5);
    const radius = light.level * camera.scale;
    const glow = ctx.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, `rgb(255 190 100 / ${0.7 * darkness})`);
    glow.addColorStop(0.35, `rgb(255 160 70 / ${0.24 * darkness})`);
    glow.addColorStop(1, "rgb(255 150 60 / 0)");
    ctx.fillStyle = glow;
    ctx.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
  ctx.globalCompositeOperation = "source-over";
}

function tilesInView(camera: Camera): TileCoord[] {
  const step = clamp(2 ** Math.ceil(Math.log2(2.5 / camera.scale)), 1, MAX_STEP);
  const size = SIDE * step;
  const area = camera.area;
  const coords: TileCoord[] = [];
  for (let z = Math.floor(area.z / size) * size; z < area.z + area.depth; z += size) {
    for (let x = Math.floor(area.x / size) * size; x < area.x + area.width; x += size) {
      if (Math.max(Math.abs(x), Math.abs(z)) <= 4_000_000) coords.push({ x, z, step });
    }
  }
  const distance = (coord: TileCoord) => Math.hypot(coord.x + size / 2 - camera.x, coord.z + size / 2 - camera.z);
  return coords.sort((a, b) => distance(a) - distance(b));
}

function keyOf({ x, z, step }: TileCoord): string {
  return `${x} ${z} ${step}`;
}

function snap(pixels: number): number {
  return Math.round(pixels * devicePixelRatio) / devicePixelRatio;
}
