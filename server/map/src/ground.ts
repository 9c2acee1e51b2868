import type { Admin } from "./admin.js";
import { type Camera, clamp } from "./camera.js";
import { type Lamp, Relief, SIDE } from "./relief.js";
import type { Pen } from "./stage.js";

interface Plot {
  x: number;
  z: number;
  step: number;
}

interface Tile extends Plot {
  image: ImageBitmap;
  lamps: Lamp[];
  version: string;
  checkedMs: number;
}

const WIDEST_STEP = 64;
const MOST_TILES = 400;
const MOST_LAMPS = 300;
const RECHECK_MS = 4000;

/** One space's terrain: fetches the tiles in view, nearest first, and asks now and then whether they have changed. */
export class Ground {
  /** Rises whenever a tile arrives. */
  revision = 0;
  readonly #admin: Admin;
  readonly #space: string;
  /** The one used longest ago comes first. */
  readonly #tiles = new Map<string, Tile>();

  constructor(admin: Admin, space: string) {
    this.#admin = admin;
    this.#space = space;
  }

  async fetchSome(camera: Camera): Promise<void> {
    const plots = plotsInView(camera);
    const missing = plots.filter((plot) => !this.#tiles.has(keyOf(plot)));
    const checkedMs = (plot: Plot) => this.#tiles.get(keyOf(plot))?.checkedMs ?? 0;
    const stale = plots.filter((plot) => performance.now() - checkedMs(plot) > RECHECK_MS);
    const due =
      missing.length > 0 ? missing.slice(0, 4) : stale.sort((a, b) => checkedMs(a) - checkedMs(b)).slice(0, 1);
    await Promise.all(due.map((plot) => this.#fetch(plot)));
  }

  isComplete(camera: Camera): boolean {
    return plotsInView(camera).every((plot) => this.#tiles.has(keyOf(plot)));
  }

  async #fetch(plot: Plot): Promise<void> {
    const known = this.#tiles.get(keyOf(plot));
    const response = await this.#admin.get("tile", { ...plot, space: this.#space, known: known?.version ?? "" });
    if (known && response.status === 204) {
      known.checkedMs = performance.now();
      return;
    }
    const relief = new Relief(new Uint8Array(await response.arrayBuffer()), plot.step);
    const image = await createImageBitmap(relief.image());
    const version = response.headers.get("Tile-Version") ?? "";
    this.#tiles.set(keyOf(plot), { ...plot, image, version, lamps: relief.lamps(), checkedMs: performance.now() });
    known?.image.close();
    for (const [key, tile] of this.#tiles) {
      if (this.#tiles.size <= MOST_TILES) break;
      this.#tiles.delete(key);
      tile.image.close();
    }
    this.revision++;
  }

  /** `darkness` runs from 0 by day to 1 at night. */
  paint(pen: Pen, camera: Camera, darkness: number): void {
    const plots = plotsInView(camera);
    const tiles = plots.flatMap((plot) => this.#use(plot) ?? []);
    const standIns = tiles.length < plots.length ? [...this.#tiles.values()].sort((a, b) => b.step - a.step) : [];
    pen.imageSmoothingEnabled = camera.scale < 8;
    for (const { image, x, z, step } of [...standIns, ...tiles]) {
      // Whole pixels, or the tiles would have seams.
      const left = snap(camera.toScreenX(x));
      const top = snap(camera.toScreenY(z));
      const right = snap(camera.toScreenX(x + SIDE * step));
      pen.drawImage(image, left, top, right - left, snap(camera.toScreenY(z + SIDE * step)) - top);
    }
    if (darkness > 0) paintNight(pen, camera, tiles, darkness);
  }

  #use(plot: Plot): Tile | undefined {
    const key = keyOf(plot);
    const tile = this.#tiles.get(key);
    if (tile && this.#tiles.delete(key)) this.#tiles.set(key, tile);
    return tile;
  }
}

function paintNight(pen: Pen, camera: Camera, tiles: Tile[], darkness: number): void {
  pen.globalCompositeOperation = "source-atop";
  pen.fillStyle = `rgb(255 130 50 / ${0.13 * Math.sin(Math.PI * darkness)})`;
  pen.fillRect(0, 0, camera.width, camera.height);
  pen.fillStyle = `rgb(6 14 52 / ${0.68 * darkness})`;
  pen.fillRect(0, 0, camera.width, camera.height);
  pen.globalCompositeOperation = "screen";
  const lamps = tiles.flatMap((tile) => tile.lamps.map((lamp) => ({ tile, lamp })));
  for (const { tile, lamp } of lamps.slice(0, MOST_LAMPS)) {
    const x = camera.toScreenX(tile.x + lamp.x * tile.step + 0.5);
    const y = camera.toScreenY(tile.z + lamp.z * tile.step + 0.5);
    const radius = lamp.level * camera.scale;
    const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
    glow.addColorStop(0, `rgb(255 190 100 / ${0.7 * darkness})`);
    glow.addColorStop(0.35, `rgb(255 160 70 / ${0.24 * darkness})`);
    glow.addColorStop(1, "rgb(255 150 60 / 0)");
    pen.fillStyle = glow;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
  pen.globalCompositeOperation = "source-over";
}

function plotsInView(camera: Camera): Plot[] {
  const step = clamp(2 ** Math.ceil(Math.log2(2.5 / camera.scale)), 1, WIDEST_STEP);
  const size = SIDE * step;
  const area = camera.area;
  const plots: Plot[] = [];
  for (let z = Math.floor(area.z / size) * size; z < area.z + area.depth; z += size) {
    for (let x = Math.floor(area.x / size) * size; x < area.x + area.width; x += size) {
      if (Math.max(Math.abs(x), Math.abs(z)) <= 4_000_000) plots.push({ x, z, step });
    }
  }
  const distance = (plot: Plot) => Math.hypot(plot.x + size / 2 - camera.x, plot.z + size / 2 - camera.z);
  return plots.sort((a, b) => distance(a) - distance(b));
}

function keyOf({ x, z, step }: Plot): string {
  return `${x} ${z} ${step}`;
}

function snap(pixels: number): number {
  return Math.round(pixels * devicePixelRatio) / devicePixelRatio;
}
