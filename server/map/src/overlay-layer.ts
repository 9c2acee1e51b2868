import type { Camera } from "./camera.js";
import { COLORS, circle, fillOutlined, type LabelPainter, type Rect, stroke } from "./drawing.js";
import type { EntityLayer } from "./entity-layer.js";
import type { Overlay, SpawnSource, Subject } from "./responses.js";
import { MARKER_MS, type TimedMarker } from "./space-subscription.js";
import type { Context2D } from "./viewport.js";

/** A clickable rectangle of the screen, and what the inspector shows when it is clicked. */
export interface HitArea extends Rect {
  subject: Subject;
}

const MAX_BANDS = 12;

/** Paints one frame of the overlay from the admin port: spawn sources, buildings, claims and recent spawn events. */
export class OverlayLayer {
  /** The hit areas of labels and doors, which win a click over entities. */
  readonly labelAreas: HitArea[] = [];
  /** The hit areas of spawners' shapes, which get a click only if it hits nothing else. */
  readonly shapes: HitArea[] = [];
  readonly #ctx: Context2D;
  readonly #camera: Camera;
  readonly #overlay: Overlay;
  readonly #selected: Subject | undefined;

  constructor(ctx: Context2D, camera: Camera, overlay: Overlay, selected: Subject | undefined) {
    this.#ctx = ctx;
    this.#camera = camera;
    this.#overlay = overlay;
    this.#selected = selected;
  }

  paintSpawnSources(entityLayer: EntityLayer): void {
    const ctx = this.#ctx;
    for (const source of this.#overlay.nests) {
      const selected = this.#isSelected(source);
      const color = selected ? COLORS.gold : source.active ? "#ffffff70" : "#ffffff38";
      const rect = this.#rectOf(source);
      if (rect) {
        this.shapes.push({ ...rect, subject: { kind: source.kind, name: source.name } });
        const outline = () => ctx.roundRect(rect.x, rect.y, rect.width, rect.height, 7);
        stroke(ctx, color, selected ? 1.8 : 1, outline, selected ? [] : [4, 5]);
        ctx.fillStyle = "#ffd16618";
        if (selected) ctx.fill();
        stroke(ctx, color, 1.2, () => {
          for (const point of source.points) circle(ctx, this.#x(point.x), this.#y(point.z), 6);
        });
      } else if (source.band && selected) {
        const radii = [source.band.min, Number(source.band.max)].filter(Number.isFinite);
        stroke(ctx, color, 1.2, () => {
          for (const { x, y } of entityLayer.players.slice(0, MAX_BANDS)) {
            for (const radius of radii) circle(ctx, x, y, radius * this.#camera.scale);
          }
        });
      }
    }
  }

  paintDoors(): void {
    const ctx = this.#ctx;
    for (const { name, at, hospital } of this.#overlay.doors) {
      const [x, y] = [this.#x(at.x), this.#y(at.z)];
      const subject: Subject = { kind: "building", name };
      fillOutlined(ctx, this.#isSelected(subject) ? COLORS.gold : "#f3e9d2", () => house(ctx, x, y));
      ctx.fillStyle = hospital ? "#e0374d" : "#4a3b2c";
      ctx.fillRect(x - 1, y - 1, 2, hospital ? 5 : 6);
      if (hospital) ctx.fillRect(x - 2.5, y + 0.5, 5, 2);
      this.labelAreas.push({ x: x - 7, y: y - 7, width: 14, height: 14, subject });
    }
  }

  paintClaims(entityLayer: EntityLayer): void {
    const ctx = this.#ctx;
    const lines = () => {
      for (const { holder, target, building } of this.#overlay.tethers) {
        const door = building ? this.#overlay.doors.find(({ name }) => name === building) : undefined;
        const from = entityLayer.locate(holder);
        const to = door ? { x: this.#x(door.at.x), y: this.#y(door.at.z) } : entityLayer.locate(target);
        if (from && to) {
          ctx.moveTo(from.x, from.y);
          ctx.lineTo(to.x, to.y);
        }
      }
    };
    stroke(ctx, "#0d111780", 3.5, lines);
    stroke(ctx, COLORS.gold, 1.6, lines, [3, 4]);
  }

  paintMarkers(markers: TimedMarker[], nowMs: number): void {
    const ctx = this.#ctx;
    for (const { kind, at, sinceMs } of markers) {
      const age = (nowMs - sinceMs) / MARKER_MS;
      if (age < 0 || age > 1) continue;
      const [x, y] = [this.#x(at.x), this.#y(at.z)];
      const spread = 1 - (1 - age) ** 4;
      ctx.globalAlpha = Math.min(1, 1.6 * (1 - age));
      if (kind === "MADE") stroke(ctx, COLORS.accent, 2, () => circle(ctx, x, y, 3 + 11 * spread));
      else if (kind === "GONE") stroke(ctx, "#c3a6ff", 2, () => circle(ctx, x, y, 13 - 10 * spread));
      else if (kind === "SEEN") stroke(ctx, "#ff5468", 1.8, () => cross(ctx, x, y, 3));
      else stroke(ctx, "#e8edf278", 1.2, () => cross(ctx, x, y, 2.2));
    }
    ctx.globalAlpha = 1;
  }

  paintLabels(labels: LabelPainter): void {
    for (const source of this.#overlay.nests) {
      const rect = this.#rectOf(source);
      if (!rect || rect.x + rect.width < 0 || rect.y + rect.height < 0) continue;
      const roomy = rect.width > 130;
      if (!roomy && this.#camera.scale < 1.5) continue;
      const color = this.#isSelected(source) ? COLORS.gold : source.active ? COLORS.accent : COLORS.muted;
      const x = roomy ? Math.min(Math.max(rect.x, 0) + 6, rect.x + rect.width - 130) : rect.x + rect.width / 2;
      const y = roomy ? Math.min(Math.max(rect.y, 0) + 6, rect.y + rect.height - 25) : rect.y - 23;
      const label = labels.add(x, y, roomy ? 0 : 0.5, source.name, `${source.alive}/${source.maxAlive}`, color);
      if (label) this.labelAreas.push({ ...label, subject: { kind: source.kind, name: source.name } });
    }
    for (const { name, at, inside } of this.#camera.scale >= 6 ? this.#overlay.doors : []) {
      const label = labels.add(this.#x(at.x), this.#y(at.z) - 30, 0.5, name, `${inside} in`, COLORS.muted);
      if (label) this.labelAreas.push({ ...label, subject: { kind: "building", name } });
    }
  }

  #rectOf({ box }: SpawnSource): Rect | undefined {
    if (!box) return undefined;
    const width = Math.max(20, (box.max.x - box.min.x + 1) * this.#camera.scale);
    const height = Math.max(20, (box.max.z - box.min.z + 1) * this.#camera.scale);
    const x = this.#x((box.min.x + box.max.x) / 2) - width / 2;
    return { x, y: this.#y((box.min.z + box.max.z) / 2) - height / 2, width, height };
  }

  #isSelected({ kind, name }: Subject): boolean {
    return this.#selected?.kind === kind && this.#selected.name === name;
  }

  #x(cellX: number): number {
    return this.#camera.toScreenX(cellX + 0.5);
  }

  #y(cellZ: number): number {
    return this.#camera.toScreenY(cellZ + 0.5);
  }
}

function house(ctx: Context2D, x: number, y: number): void {
  ctx.moveTo(x, y - 6.5);
  ctx.lineTo(x + 5.5, y - 1.5);
  ctx.lineTo(x + 5.5, y + 5);
  ctx.lineTo(x - 5.5, y + 5);
  ctx.lineTo(x - 5.5, y - 1.5);
  ctx.closePath();
}

function cross(ctx: Context2D, x: number, y: number, radius: number): void {
  ctx.moveTo(x - radius, y - radius);
  ctx.lineTo(x + radius, y + radius);
  ctx.moveTo(x + radius, y - radius);
  ctx.lineTo(x - radius, y + radius);
}
