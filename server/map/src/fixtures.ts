import type { Nest, Overlay, Subject } from "./answers.js";
import type { Camera } from "./camera.js";
import type { Crowd } from "./crowd.js";
import { type Chips, circle, fillEdged, INK, type Spot, stroke } from "./ink.js";
import type { Pen } from "./stage.js";
import { type Flash, MARK_MS } from "./watch.js";

/** A part of the screen that stands for something. */
export interface Target extends Spot {
  subject: Subject;
}

const MOST_BANDS = 12;

/** Paints, for one frame, what is not an entity: spawners, buildings, claims and marks. */
export class Fixtures {
  /** Labels and doors, which are picked before entities. */
  readonly handles: Target[] = [];
  /** Spawners' shapes, which are picked after them. */
  readonly shapes: Target[] = [];
  readonly #pen: Pen;
  readonly #camera: Camera;
  readonly #overlay: Overlay;
  readonly #selected: Subject | undefined;

  constructor(pen: Pen, camera: Camera, overlay: Overlay, selected: Subject | undefined) {
    this.#pen = pen;
    this.#camera = camera;
    this.#overlay = overlay;
    this.#selected = selected;
  }

  paintNests(crowd: Crowd): void {
    const pen = this.#pen;
    for (const nest of this.#overlay.nests) {
      const selected = this.#isSelected(nest);
      const color = selected ? INK.gold : nest.active ? "#ffffff70" : "#ffffff38";
      const spot = this.#spotOf(nest);
      if (spot) {
        this.shapes.push({ ...spot, subject: { kind: nest.kind, name: nest.name } });
        const outline = () => pen.roundRect(spot.x, spot.y, spot.width, spot.height, 7);
        stroke(pen, color, selected ? 1.8 : 1, outline, selected ? [] : [4, 5]);
        pen.fillStyle = "#ffd16618";
        if (selected) pen.fill();
        stroke(pen, color, 1.2, () => {
          for (const point of nest.points) circle(pen, this.#x(point.x), this.#y(point.z), 6);
        });
      } else if (nest.band && selected) {
        const radii = [nest.band.min, Number(nest.band.max)].filter(Number.isFinite);
        stroke(pen, color, 1.2, () => {
          for (const { x, y } of crowd.players.slice(0, MOST_BANDS)) {
            for (const radius of radii) circle(pen, x, y, radius * this.#camera.scale);
          }
        });
      }
    }
  }

  paintDoors(): void {
    const pen = this.#pen;
    for (const { name, at, hospital } of this.#overlay.doors) {
      const [x, y] = [this.#x(at.x), this.#y(at.z)];
      const subject: Subject = { kind: "building", name };
      fillEdged(pen, this.#isSelected(subject) ? INK.gold : "#f3e9d2", () => house(pen, x, y));
      pen.fillStyle = hospital ? "#e0374d" : "#4a3b2c";
      pen.fillRect(x - 1, y - 1, 2, hospital ? 5 : 6);
      if (hospital) pen.fillRect(x - 2.5, y + 0.5, 5, 2);
      this.handles.push({ x: x - 7, y: y - 7, width: 14, height: 14, subject });
    }
  }

  paintTethers(crowd: Crowd): void {
    const pen = this.#pen;
    const lines = () => {
      for (const { holder, target, building } of this.#overlay.tethers) {
        const door = building ? this.#overlay.doors.find(({ name }) => name === building) : undefined;
        const from = crowd.locate(holder);
        const to = door ? { x: this.#x(door.at.x), y: this.#y(door.at.z) } : crowd.locate(target);
        if (from && to) {
          pen.moveTo(from.x, from.y);
          pen.lineTo(to.x, to.y);
        }
      }
    };
    stroke(pen, "#0d111780", 3.5, lines);
    stroke(pen, INK.gold, 1.6, lines, [3, 4]);
  }

  paintFlashes(flashes: Flash[], nowMs: number): void {
    const pen = this.#pen;
    for (const { kind, at, sinceMs } of flashes) {
      const age = (nowMs - sinceMs) / MARK_MS;
      if (age < 0 || age > 1) continue;
      const [x, y] = [this.#x(at.x), this.#y(at.z)];
      const spread = 1 - (1 - age) ** 4;
      pen.globalAlpha = Math.min(1, 1.6 * (1 - age));
      if (kind === "MADE") stroke(pen, INK.accent, 2, () => circle(pen, x, y, 3 + 11 * spread));
      else if (kind === "GONE") stroke(pen, "#c3a6ff", 2, () => circle(pen, x, y, 13 - 10 * spread));
      else if (kind === "SEEN") stroke(pen, "#ff5468", 1.8, () => cross(pen, x, y, 3));
      else stroke(pen, "#e8edf278", 1.2, () => cross(pen, x, y, 2.2));
    }
    pen.globalAlpha = 1;
  }

  paintLabels(chips: Chips): void {
    for (const nest of this.#overlay.nests) {
      const spot = this.#spotOf(nest);
      if (!spot || spot.x + spot.width < 0 || spot.y + spot.height < 0) continue;
      const roomy = spot.width > 130;
      if (!roomy && this.#camera.scale < 1.5) continue;
      const color = this.#isSelected(nest) ? INK.gold : nest.active ? INK.accent : INK.muted;
      const x = roomy ? Math.min(Math.max(spot.x, 0) + 6, spot.x + spot.width - 130) : spot.x + spot.width / 2;
      const y = roomy ? Math.min(Math.max(spot.y, 0) + 6, spot.y + spot.height - 25) : spot.y - 23;
      const chip = chips.add(x, y, roomy ? 0 : 0.5, nest.name, `${nest.alive}/${nest.maxAlive}`, color);
      if (chip) this.handles.push({ ...chip, subject: { kind: nest.kind, name: nest.name } });
    }
    for (const { name, at, inside } of this.#camera.scale >= 6 ? this.#overlay.doors : []) {
      const chip = chips.add(this.#x(at.x), this.#y(at.z) - 30, 0.5, name, `${inside} in`, INK.muted);
      if (chip) this.handles.push({ ...chip, subject: { kind: "building", name } });
    }
  }

  #spotOf({ box }: Nest): Spot | undefined {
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

function house(pen: Pen, x: number, y: number): void {
  pen.moveTo(x, y - 6.5);
  pen.lineTo(x + 5.5, y - 1.5);
  pen.lineTo(x + 5.5, y + 5);
  pen.lineTo(x - 5.5, y + 5);
  pen.lineTo(x - 5.5, y - 1.5);
  pen.closePath();
}

function cross(pen: Pen, x: number, y: number, radius: number): void {
  pen.moveTo(x - radius, y - radius);
  pen.lineTo(x + radius, y + radius);
  pen.moveTo(x + radius, y - radius);
  pen.lineTo(x - radius, y + radius);
}
