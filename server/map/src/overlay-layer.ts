import type { Camera } from "./camera.js";
import { COLORS, circle, fillOutlined, type LabelPainter, type Rect, stroke } from "./drawing.js";
import type { EntityLayer } from "./entity-layer.js";
import type { Box, Overlay, Subject, Zone } from "./responses.js";
import { MARKER_MS, type TimedMarker } from "./space-subscription.js";
import type { Context2D } from "./viewport.js";

/** A clickable rectangle of the screen, and what the inspector shows when it is clicked. */
export interface HitArea extends Rect {
  subject: Subject;
}

const MAX_BANDS = 12;
/** A box at least this wide has its label inside it. */
const ROOMY_PIXELS = 130;
/** The zoom buttons cover this much of the map's bottom left corner. */
const ZOOM_BUTTONS_PIXELS = 58;

/** How a spawn source is painted in each state. A note replaces the count in its label. */
const SOURCE_STYLES = {
  ACTIVE: { outline: "#ffffffa0", dashes: [5, 5], label: COLORS.accent, note: "" },
  ASLEEP: { outline: "#ffffff70", dashes: [1, 6], label: COLORS.muted, note: "asleep" },
  DISABLED: { outline: COLORS.danger, dashes: [5, 5], label: COLORS.danger, note: "disabled" },
};

/** Returns what a zone allows and forbids, such as "no PvP, building allowed", or "" if it has no rules. */
export function describeRules({ pvp, build }: Zone): string {
  const describe = (rule: string, allowed: boolean | null) =>
    allowed === null ? [] : allowed ? `${rule} allowed` : `no ${rule}`;
  return [describe("PvP", pvp), describe("building", build)].flat().join(", ");
}

/** Paints one frame of the admin port's overlay: zones, spawn sources, buildings, claims and recent spawn events. */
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

  paintZones(): void {
    const ctx = this.#ctx;
    for (const { name, box } of this.#overlay.zones) {
      const { x, y, width, height } = this.#rectOf(box);
      const selected = this.#isSelected({ kind: "zone", name });
      stroke(ctx, selected ? COLORS.gold : COLORS.zone, selected ? 2 : 1.5, () => ctx.rect(x, y, width, height));
      ctx.fillStyle = selected ? "#ffd16618" : `${COLORS.zone}14`;
      ctx.fill();
    }
  }

  paintSpawnSources(entityLayer: EntityLayer): void {
    const ctx = this.#ctx;
    for (const source of this.#overlay.nests) {
      const selected = this.#isSelected(source);
      const style = SOURCE_STYLES[source.state];
      const color = selected ? COLORS.gold : style.outline;
      const rect = source.box && this.#rectOf(source.box);
      if (rect) {
        this.shapes.push({ ...rect, subject: { kind: source.kind, name: source.name } });
        const outline = () => ctx.roundRect(rect.x, rect.y, rect.width, rect.height, 7);
        stroke(ctx, color, selected ? 1.8 : 1.2, outline, selected ? [] : style.dashes);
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
      if (!source.box) continue;
      const { label, note } = SOURCE_STYLES[source.state];
      const { kind, name, alive, maxAlive } = source;
      this.#labelBox(labels, source.box, { kind, name }, note || `${alive}/${maxAlive}`, label);
    }
    for (const zone of this.#overlay.zones) {
      this.#labelBox(labels, zone.box, { kind: "zone", name: zone.name }, describeRules(zone), COLORS.zone);
    }
    for (const { name, at, inside } of this.#camera.scale >= 6 ? this.#overlay.doors : []) {
      const label = labels.add(this.#x(at.x), this.#y(at.z) - 30, 0.5, name, `${inside} inside`, COLORS.muted);
      if (label) this.labelAreas.push({ ...label, subject: { kind: "building", name } });
    }
  }

  /** Labels the visible part of a box: a spawner's at the top, and a zone's at the bottom, so that both have room. */
  #labelBox(labels: LabelPainter, box: Box, subject: Subject, note: string, color: string): void {
    const { x, y, width, height } = this.#rectOf(box);
    const roomy = width > ROOMY_PIXELS;
    if (x + width < 0 || y + height < 0 || (!roomy && this.#camera.scale < 1.5)) return;
    const isZone = subject.kind === "zone";
    const margin = isZone ? ZOOM_BUTTONS_PIXELS : 0;
    const left = roomy ? Math.min(Math.max(x, margin) + 6, x + width - ROOMY_PIXELS) : x + width / 2;
    const atTop = roomy ? Math.min(Math.max(y, 0) + 6, y + height - 25) : y - 23;
    const atBottom = roomy ? Math.max(Math.min(y + height, this.#camera.height) - 25, y + 6) : y + height + 4;
    const top = isZone ? atBottom : atTop;
    const shown = this.#isSelected(subject) ? COLORS.gold : color;
    const label = labels.add(left, top, roomy ? 0 : 0.5, subject.name, note, shown);
    if (label) this.labelAreas.push({ ...label, subject });
  }

  #rectOf(box: Box): Rect {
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
