import type { AdminClient } from "./admin-client.js";
import { type Area, Camera, clamp } from "./camera.js";
import { button, byId, element, formatCount, patchChildren, showRows } from "./dom.js";
import { COLORS, circle, contains, LabelPainter, type Rect, stroke } from "./drawing.js";
import type { Click } from "./gestures.js";
import type { Footprint, Ring, StarMap } from "./responses.js";
import { silentNodeNote } from "./silent-node-note.js";
import type { Context2D, View } from "./viewport.js";

const MAX_COORDINATE = 2 ** 31 - 1;
const RING_POLL_MS = 1500;
const GALAXY_TINTS = [
  "110 140 255",
  "190 120 255",
  "90 200 220",
  "255 140 150",
  "130 210 160",
  "240 170 110",
  "150 170 200",
];

/** The 2D view of the universe: its galaxies, sectors and orbital systems, the spawn ring and the holdings. */
export class UniverseView implements View {
  readonly camera = new Camera(0);
  readonly unit = "units";
  readonly #admin: AdminClient;
  readonly #openSpace: (space: string) => void;
  #stars: StarMap | undefined;
  #ring: Ring | undefined;
  #fetchedAreaKey = "";
  #ringFetchedMs = 0;
  #revision = 0;
  #openSearchKey = "";

  constructor(admin: AdminClient, openSpace: (space: string) => void) {
    this.#admin = admin;
    this.#openSpace = openSpace;
  }

  async poll(): Promise<void> {
    if (!this.#stars) await this.#fetchSize();
    const area = this.#areaInView();
    const moved = JSON.stringify(area) !== this.#fetchedAreaKey;
    if (moved) {
      this.#stars = await this.#admin.json<StarMap>("stars", area);
      this.camera.bounds = { x: 0, z: 0, width: this.#stars.width, depth: this.#stars.height };
      this.#fetchedAreaKey = JSON.stringify(area);
      this.#revision++;
    }
    if (moved || performance.now() - this.#ringFetchedMs > RING_POLL_MS) {
      this.#ring = await this.#admin.json<Ring>("ring", area);
      this.#ringFetchedMs = performance.now();
      this.#showRingStats(this.#ring);
    }
  }

  /** Makes the next poll fetch the star map again, since a restarted server may have a different universe. */
  invalidateStarMap(): void {
    this.#fetchedAreaKey = "";
  }

  /** Fetches the size of the universe and of its ring, and shows the ring. */
  async #fetchSize(): Promise<void> {
    const corner = { x: 0, z: 0, width: 1, depth: 1 };
    const { width, height } = await this.#admin.json<StarMap>("stars", corner);
    this.#ring = await this.#admin.json<Ring>("ring", corner);
    this.camera.bounds = { x: 0, z: 0, width, depth: height };
    this.goHome();
  }

  /** Shows the whole spawn ring. */
  goHome(): void {
    const { camera } = this;
    const units = Math.max(100, 3 * (this.#ring?.radius ?? 0));
    camera.zoom(Math.min(camera.width, camera.height) / units / camera.scale);
    camera.lookAt(camera.bounds.width / 2, camera.bounds.depth / 2);
  }

  #areaInView(): Area {
    const seen = this.camera.area;
    const x = clamp(Math.floor(seen.x), 0, MAX_COORDINATE - 1);
    const z = clamp(Math.floor(seen.z), 0, MAX_COORDINATE - 1);
    const width = clamp(Math.ceil(seen.x + seen.width) - x, 1, MAX_COORDINATE - x);
    return { x, z, width, depth: clamp(Math.ceil(seen.z + seen.depth) - z, 1, MAX_COORDINATE - z) };
  }

  #showRingStats({ radius, holdings, systems, homes, searches, unanswered }: Ring): void {
    const totals = { "Ring radius": radius, Holdings: holdings, "Settled systems": systems };
    patchChildren(
      byId("ring-facts"),
      Object.entries(totals).flatMap(([label, count]) => [
        element("dt", "", label),
        element("dd", "", formatCount(count)),
      ]),
    );
    showRows("homes", homes, ({ player, space }) =>
      button("row", () => this.#openSpace(space), element("span", "name", player), element("span", "figure", space)),
    );
    patchChildren(byId("silent-nodes"), unanswered.map(silentNodeNote));
    patchChildren(byId("searches"), searches.map((search) => this.#searchRow(search)).reverse());
  }

  /** Returns a search's row, which a click opens to show the rings that the search tried. */
  #searchRow({ player, report: [verdict = "", ...details] }: Ring["searches"][number]): Node {
    const key = `${player} ${verdict}`;
    const isOpen = key === this.#openSearchKey;
    const toggle = () => {
      this.#openSearchKey = isOpen ? "" : key;
      if (this.#ring) this.#showRingStats(this.#ring);
    };
    const summary = button("", toggle, element("b", "", player ? `For ${player}` : ""), verdict);
    return element("li", "", summary, ...(isOpen ? details.map((line) => element("p", "", line)) : []));
  }

  advance(): void {}

  backdropKey(): string {
    return String(this.#revision);
  }

  paintBackdrop(ctx: Context2D): void {
    if (!this.#stars) return;
    const { width, height, galaxies, sectors, systems } = this.#stars;
    const outline = (footprint: Footprint) => ctx.rect(...this.#rectOf(footprint));
    stroke(ctx, "#ffffff24", 1, () => outline({ x: 0, y: 0, width, height }), [2, 6]);
    for (const { name, footprint } of galaxies) {
      const tint =
        GALAXY_TINTS[
          [...name].reduce((sum, letter) => (sum * 3 + letter.charCodeAt(0)) % 1009, 0) % GALAXY_TINTS.length
        ];
      stroke(ctx, `rgb(${tint} / 0.55)`, 1.2, () => outline(footprint));
      ctx.fillStyle = `rgb(${tint} / 0.09)`;
      ctx.fill();
    }
    stroke(ctx, "#ffffff12", 1, () => sectors.forEach(outline));
    for (let i = 0; i < systems.length; i += 3) {
      const [x = 0, y = 0, size = 1] = systems.slice(i, i + 3);
      this.#paintSystem(ctx, x, y, size, "#b4c6ff12", "#c9d6f5a0", 0.11);
    }
  }

  paint(ctx: Context2D): void {
    if (!this.#stars || !this.#ring) return;
    const { radius, held, homes } = this.#ring;
    const side = 2 * radius + 1;
    const [left, top] = [Math.floor(this.#stars.width / 2) - radius, Math.floor(this.#stars.height / 2) - radius];
    const ring = this.#rectOf({ x: left + 0.5, y: top + 0.5, width: side - 1, height: side - 1 });
    ctx.lineJoin = "miter";
    stroke(ctx, "#6ee7c038", Math.max(5, this.camera.scale), () => ctx.rect(...ring));
    stroke(ctx, COLORS.accent, 1.2, () => ctx.rect(...ring));
    for (let i = 0; i < held.length; i += 4) {
      const [x = 0, y = 0, size = 1, holdings = 1] = held.slice(i, i + 4);
      this.#paintSystem(ctx, x, y, size, "#ffd16640", COLORS.gold, Math.min(0.45, 0.2 * Math.sqrt(holdings)));
    }
    const labels = new LabelPainter(ctx);
    labels.add(
      ring[0] + ring[2] / 2,
      ring[1] - 28 - this.camera.scale,
      0.5,
      "spawn ring",
      `radius ${radius}`,
      COLORS.accent,
    );
    for (const { name, footprint } of this.#stars.galaxies) {
      const [x, y, width] = this.#rectOf(footprint);
      if (width > 60) labels.add(Math.max(x, 0) + 6, Math.max(y, 0) + 6, 0, name, "", COLORS.text);
    }
    for (const home of homes) {
      const { x, y, width, height } = this.#hitRectOf(home);
      stroke(ctx, COLORS.player, 1.5, () => ctx.roundRect(x, y, width, height, 3));
    }
  }

  #paintSystem(
    ctx: Context2D,
    x: number,
    y: number,
    size: number,
    background: string,
    star: string,
    share: number,
  ): void {
    const [left, top, side] = this.#rectOf({ x, y, width: size, height: size });
    ctx.fillStyle = background;
    if (side > 6) ctx.fillRect(left + 1, top + 1, side - 2, side - 2);
    ctx.fillStyle = star;
    ctx.beginPath();
    circle(ctx, left + side / 2, top + side / 2, Math.max(9 * share, side * share));
    ctx.fill();
  }

  describe(x: number, y: number): string {
    const home = this.#homeAt(x, y);
    if (home) return `${home.player}'s homeworld, ${home.space}`;
    const held = this.#ring?.held ?? [];
    for (let i = 0; i < held.length; i += 4) {
      const [left = 0, top = 0, size = 1, holdings = 1] = held.slice(i, i + 4);
      if (contains(this.#hitRectOf({ x: left, y: top, size }), x, y)) {
        return `A system with ${holdings} ${holdings === 1 ? "holding" : "holdings"}`;
      }
    }
    return "";
  }

  click({ x, y }: Click): boolean {
    const home = this.#homeAt(x, y);
    if (home) this.#openSpace(home.space);
    return home !== undefined;
  }

  #homeAt(x: number, y: number): Ring["homes"][number] | undefined {
    return this.#ring?.homes.find((home) => contains(this.#hitRectOf(home), x, y));
  }

  #hitRectOf({ x, y, size }: { x: number; y: number; size: number }): Rect {
    const [left, top, side] = this.#rectOf({ x, y, width: size, height: size });
    const shown = Math.max(10, side);
    return { x: left + (side - shown) / 2, y: top + (side - shown) / 2, width: shown, height: shown };
  }

  #rectOf({ x, y, width, height }: Footprint): [number, number, number, number] {
    const { camera } = this;
    return [camera.toScreenX(x), camera.toScreenY(y), width * camera.scale, height * camera.scale];
  }
}
