import type { Admin } from "./admin.js";
import type { Footprint, Ring, Stars } from "./answers.js";
import { type Area, Camera, clamp } from "./camera.js";
import { button, byId, figure, make, show } from "./dom.js";
import { Chips, circle, covers, INK, type Spot, stroke } from "./ink.js";
import type { Pen, View } from "./stage.js";

const LARGEST = 2 ** 31 - 1;
const RING_MS = 1500;
const NEBULAE = [
  "110 140 255",
  "190 120 255",
  "90 200 220",
  "255 140 150",
  "130 210 160",
  "240 170 110",
  "150 170 200",
];

/** The galaxies with their sectors and systems, the spawn ring and the holdings. */
export class UniverseView implements View {
  readonly camera = new Camera(1e-7, LARGEST);
  readonly unit = "units";
  readonly #admin: Admin;
  readonly #openSpace: (space: string) => void;
  #stars: Stars | undefined;
  #ring: Ring | undefined;
  #charted = "";
  #ringMs = 0;
  #revision = 0;

  constructor(admin: Admin, openSpace: (space: string) => void) {
    this.#admin = admin;
    this.#openSpace = openSpace;
  }

  async poll(): Promise<void> {
    if (!this.#stars) await this.#frameTheRing();
    const area = this.#areaInView();
    const moved = JSON.stringify(area) !== this.#charted;
    if (moved) {
      this.#stars = await this.#admin.json<Stars>("stars", area);
      this.#charted = JSON.stringify(area);
      this.#revision++;
    }
    if (moved || performance.now() - this.#ringMs > RING_MS) {
      this.#ring = await this.#admin.json<Ring>("ring", area);
      this.#ringMs = performance.now();
      this.#showFigures(this.#ring);
    }
  }

  /** A server that has come back may have another universe. */
  forgetStars(): void {
    this.#charted = "";
  }

  async #frameTheRing(): Promise<void> {
    const corner = { x: 0, z: 0, width: 1, depth: 1 };
    const { width, height } = await this.#admin.json<Stars>("stars", corner);
    const { radius } = await this.#admin.json<Ring>("ring", corner);
    this.camera.lookAt(width / 2, height / 2);
    this.camera.scale = Math.min(this.camera.width, this.camera.height) / Math.max(100, 3 * radius);
  }

  #areaInView(): Area {
    const seen = this.camera.area;
    const x = clamp(Math.floor(seen.x), 0, LARGEST - 1);
    const z = clamp(Math.floor(seen.z), 0, LARGEST - 1);
    const width = clamp(Math.ceil(seen.x + seen.width) - x, 1, LARGEST - x);
    return { x, z, width, depth: clamp(Math.ceil(seen.z + seen.depth) - z, 1, LARGEST - z) };
  }

  #showFigures({ radius, holdings, systems, homes, searches }: Ring): void {
    const figures = { "Ring radius": radius, Holdings: holdings, "Systems generated": systems };
    show(
      byId("ring-facts"),
      Object.entries(figures).flatMap(([label, count]) => [make("dt", "", label), make("dd", "", figure(count))]),
    );
    const rows = homes.slice(0, 12).map(({ player, space }) => {
      return button("row", () => this.#openSpace(space), make("span", "name", player), make("span", "figure", space));
    });
    show(byId("homes"), rows);
    const reports = searches.map(([verdict = "", ...details]) => {
      const line = make("li", "", verdict);
      line.title = details.join("\n");
      return line;
    });
    show(byId("searches"), reports.reverse());
  }

  advance(): void {}

  backdropKey(): string {
    return String(this.#revision);
  }

  paintBackdrop(pen: Pen): void {
    if (!this.#stars) return;
    const { width, height, galaxies, sectors, systems } = this.#stars;
    const outline = (footprint: Footprint) => pen.rect(...this.#rectOf(footprint));
    stroke(pen, "#ffffff24", 1, () => outline({ x: 0, y: 0, width, height }), [2, 6]);
    for (const { name, footprint } of galaxies) {
      const tint =
        NEBULAE[[...name].reduce((sum, letter) => (sum * 3 + letter.charCodeAt(0)) % 1009, 0) % NEBULAE.length];
      stroke(pen, `rgb(${tint} / 0.55)`, 1.2, () => outline(footprint));
      pen.fillStyle = `rgb(${tint} / 0.09)`;
      pen.fill();
    }
    stroke(pen, "#ffffff12", 1, () => sectors.forEach(outline));
    for (let i = 0; i < systems.length; i += 3) {
      const [x = 0, y = 0, size = 1] = systems.slice(i, i + 3);
      this.#paintSystem(pen, x, y, size, "#b4c6ff12", "#c9d6f5a0", 0.11);
    }
  }

  paint(pen: Pen): void {
    if (!this.#stars || !this.#ring) return;
    const { radius, held, homes } = this.#ring;
    const side = 2 * radius + 1;
    const [left, top] = [Math.floor(this.#stars.width / 2) - radius, Math.floor(this.#stars.height / 2) - radius];
    const ring = this.#rectOf({ x: left + 0.5, y: top + 0.5, width: side - 1, height: side - 1 });
    pen.lineJoin = "miter";
    stroke(pen, "#6ee7c038", Math.max(5, this.camera.scale), () => pen.rect(...ring));
    stroke(pen, INK.accent, 1.2, () => pen.rect(...ring));
    for (let i = 0; i < held.length; i += 4) {
      const [x = 0, y = 0, size = 1, holdings = 1] = held.slice(i, i + 4);
      this.#paintSystem(pen, x, y, size, "#ffd16640", INK.gold, Math.min(0.45, 0.2 * Math.sqrt(holdings)));
    }
    const chips = new Chips(pen);
    chips.add(ring[0] + ring[2] / 2, ring[1] - 28 - this.camera.scale, 0.5, "spawn ring", `r = ${radius}`, INK.accent);
    for (const { name, footprint } of this.#stars.galaxies) {
      const [x, y, width] = this.#rectOf(footprint);
      if (width > 60) chips.add(Math.max(x, 0) + 6, Math.max(y, 0) + 6, 0, name, "", INK.text);
    }
    for (const home of homes) {
      const { x, y, width, height } = this.#spotOf(home);
      stroke(pen, INK.player, 1.5, () => pen.roundRect(x, y, width, height, 3));
    }
  }

  #paintSystem(pen: Pen, x: number, y: number, size: number, ground: string, star: string, share: number): void {
    const [left, top, side] = this.#rectOf({ x, y, width: size, height: size });
    pen.fillStyle = ground;
    if (side > 6) pen.fillRect(left + 1, top + 1, side - 2, side - 2);
    pen.fillStyle = star;
    pen.beginPath();
    circle(pen, left + side / 2, top + side / 2, Math.max(9 * share, side * share));
    pen.fill();
  }

  describe(x: number, y: number): string {
    const home = this.#homeAt(x, y);
    return home ? `${home.player}'s homeworld, ${home.space}` : "";
  }

  click(x: number, y: number): void {
    const home = this.#homeAt(x, y);
    if (home) this.#openSpace(home.space);
  }

  #homeAt(x: number, y: number): Ring["homes"][number] | undefined {
    return this.#ring?.homes.find((home) => covers(this.#spotOf(home), x, y));
  }

  #spotOf({ x, y, size }: Ring["homes"][number]): Spot {
    const [left, top, side] = this.#rectOf({ x, y, width: size, height: size });
    const shown = Math.max(10, side);
    return { x: left + (side - shown) / 2, y: top + (side - shown) / 2, width: shown, height: shown };
  }

  #rectOf({ x, y, width, height }: Footprint): [number, number, number, number] {
    const { camera } = this;
    return [camera.toScreenX(x), camera.toScreenY(y), width * camera.scale, height * camera.scale];
  }
}
