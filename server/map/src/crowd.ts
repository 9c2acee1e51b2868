import { Appear_Kind, type Catalog, type Entity, type Point, type Scope } from "teem-client";
import type { Overlay } from "./answers.js";
import { type Camera, clamp } from "./camera.js";
import { type Chips, circle, fillEdged, huesOf, INK, stroke } from "./ink.js";
import type { Pen } from "./stage.js";

/** An entity where it is on the screen in this frame. */
export interface Figure {
  entity: Entity;
  x: number;
  y: number;
  /** From the screen's x axis, in radians. */
  heading: number;
}

/** Where the visitor's own player is, ahead of the server. */
export interface Pose {
  id: number;
  feet: Point;
  yaw: number;
}

/** With more than this on the screen, creatures are plain squares, which cost a tenth as much. */
const MOST_IN_DETAIL = 1200;
const MOST_CONES = 60;
const CONE_BLOCKS = 44;
const NARROWEST_CONE = 110;
const OFF_SCREEN = 20;
const EASE_MS = 90;

/** Places and paints the players, creatures and drops of a scope. */
export class Crowd {
  /** The living creatures on the screen, by archetype. */
  readonly herds = new Map<string, Figure[]>();
  players: Figure[] = [];
  drops: Figure[] = [];
  corpses: Figure[] = [];
  hues = new Map<string, string>();
  readonly #scope: Scope;
  readonly #camera: Camera;
  readonly #point: Point = { x: 0, y: 0, z: 0 };
  /** Players move by jumps, one for each view that they send, so they are eased from where they were shown. */
  readonly #eased = new WeakMap<Entity, { x: number; z: number; heading: number }>();
  #catalog: Catalog | undefined;
  #tick = 0;
  #living = 0;

  constructor(scope: Scope, camera: Camera) {
    this.#scope = scope;
    this.#camera = camera;
  }

  place(tick: number, elapsedMs: number, own: Pose | undefined): void {
    const camera = this.#camera;
    if (this.#catalog !== this.#scope.catalog) {
      this.#catalog = this.#scope.catalog;
      this.hues = huesOf(this.#catalog);
    }
    this.#tick = tick;
    this.#living = 0;
    this.herds.clear();
    [this.players, this.drops, this.corpses] = [[], [], []];
    for (const entity of this.#scope.entities.values()) {
      const point = entity.pointAt(tick, this.#point);
      if (entity.kind === Appear_Kind.PLAYER) {
        const pose = entity.id === own?.id ? own : { feet: point, yaw: entity.yawAt(tick) };
        this.players.push(this.#ease(entity, pose.feet, pose.yaw, 1 - Math.exp(-elapsedMs / EASE_MS)));
        continue;
      }
      const x = camera.toScreenX(point.x);
      const y = camera.toScreenY(point.z);
      if (x > -OFF_SCREEN && y > -OFF_SCREEN && x < camera.width + OFF_SCREEN && y < camera.height + OFF_SCREEN) {
        this.#groupOf(entity).push({ entity, x, y, heading: 0 });
      }
    }
  }

  #groupOf(entity: Entity): Figure[] {
    if (entity.kind === Appear_Kind.DROP) return this.drops;
    if (entity.health === 0) return this.corpses;
    this.#living++;
    let herd = this.herds.get(entity.archetype);
    if (!herd) {
      herd = [];
      this.herds.set(entity.archetype, herd);
    }
    return herd;
  }

  #ease(entity: Entity, { x, z }: Point, yaw: number, share: number): Figure {
    const heading = headingOf(yaw);
    const last = this.#eased.get(entity);
    const shown = last && Math.hypot(x - last.x, z - last.z) < 16 ? last : { x, z, heading };
    shown.x += (x - shown.x) * share;
    shown.z += (z - shown.z) * share;
    shown.heading += Math.atan2(Math.sin(heading - shown.heading), Math.cos(heading - shown.heading)) * share;
    this.#eased.set(entity, shown);
    return { entity, x: this.#camera.toScreenX(shown.x), y: this.#camera.toScreenY(shown.z), heading: shown.heading };
  }

  figures(): Figure[] {
    return [this.players, ...this.herds.values(), this.drops, this.corpses].flat();
  }

  nearest(x: number, y: number, withinPixels: number): Figure | undefined {
    let best: Figure | undefined;
    let least = withinPixels;
    for (const figure of this.figures()) {
      const distance = Math.hypot(figure.x - x, figure.y - y);
      if (distance < least) [best, least] = [figure, distance];
    }
    return best;
  }

  /** Where an entity of the scope is on the screen, or would be. */
  locate(id: number): { x: number; y: number } | undefined {
    const entity = this.#scope.entity(id);
    if (entity?.kind === Appear_Kind.PLAYER) return this.players.find((player) => player.entity === entity);
    const point = entity?.pointAt(this.#tick, this.#point);
    return point && { x: this.#camera.toScreenX(point.x), y: this.#camera.toScreenY(point.z) };
  }

  /** Sight has no far end, so a cone fades out. */
  paintCones(pen: Pen, cones: Overlay["cones"]): void {
    const radius = CONE_BLOCKS * this.#camera.scale;
    for (const { entity, x, y, heading } of this.players.slice(0, MOST_CONES)) {
      const degrees = cones.find((cone) => cone.player === entity.id)?.degrees ?? 0;
      const half = (clamp(degrees, NARROWEST_CONE, 360) * Math.PI) / 360;
      const glow = pen.createRadialGradient(x, y, 0, x, y, radius);
      glow.addColorStop(0, "#f4fbff58");
      glow.addColorStop(0.45, "#e4f4ff20");
      glow.addColorStop(1, "#e4f4ff00");
      pen.fillStyle = glow;
      pen.beginPath();
      pen.moveTo(x, y);
      pen.arc(x, y, radius, heading - half, heading + half);
      pen.fill();
    }
  }

  paint(pen: Pen): void {
    const size = this.#radiusOf(0.6);
    fillEdged(pen, "#5b6470", () => {
      for (const { x, y } of this.corpses) circle(pen, x, y, size);
    });
    for (const [archetype, herd] of this.herds) this.#paintHerd(pen, archetype, herd);
    fillEdged(pen, INK.gold, () => {
      for (const { x, y } of this.drops) diamond(pen, x, y, size);
    });
    for (const { entity, x, y, heading } of this.players) {
      fillEdged(pen, "#fff", () => teardrop(pen, x, y, size + 3.5, heading));
      pen.fillStyle = entity.health > 0 ? "#1f8fe0" : INK.muted;
      pen.beginPath();
      circle(pen, x, y, size + 1.5);
      pen.fill();
    }
  }

  #paintHerd(pen: Pen, archetype: string, herd: Figure[]): void {
    const hue = this.hues.get(archetype) ?? INK.text;
    const { width = 1, maxHealth = 0 } = this.#catalog?.archetypes[archetype] ?? {};
    const radius = this.#radiusOf(width);
    if (this.#living > MOST_IN_DETAIL) {
      const side = Math.max(2, Math.round(radius * 1.2));
      pen.fillStyle = hue;
      for (const { x, y } of herd) pen.fillRect(x - side / 2, y - side / 2, side, side);
      return;
    }
    for (const { entity, x, y } of herd) {
      fillEdged(pen, hue, () => teardrop(pen, x, y, radius, headingOf(entity.yawAt(this.#tick))));
      if (entity.health < maxHealth) {
        const end = (2 * Math.PI * entity.health) / maxHealth - Math.PI / 2;
        stroke(pen, INK.danger, 1.8, () => pen.arc(x, y, radius + 4, -Math.PI / 2, end));
      }
    }
  }

  paintNames(chips: Chips, ownId: number | undefined): void {
    for (const { entity, x, y } of this.players.slice(0, MOST_CONES)) {
      const own = entity.id === ownId;
      chips.add(x, y + this.#radiusOf(0.6) + 9, 0.5, own ? "You" : entity.name, "", own ? INK.gold : INK.player);
    }
  }

  /** True to size when close, and larger than life from afar. */
  #radiusOf(width: number): number {
    const { scale } = this.#camera;
    return Math.max((width * scale) / 2, clamp(1.9 * Math.sqrt(scale), 1.5, 5.5) * Math.sqrt(Math.max(width, 0.5)));
  }
}

function headingOf(yaw: number): number {
  return ((90 - yaw) * Math.PI) / 180;
}

function teardrop(pen: Pen, x: number, y: number, radius: number, heading: number): void {
  pen.moveTo(x + 1.7 * radius * Math.cos(heading), y + 1.7 * radius * Math.sin(heading));
  pen.arc(x, y, radius, heading + 0.95, heading - 0.95);
  pen.closePath();
}

function diamond(pen: Pen, x: number, y: number, radius: number): void {
  pen.moveTo(x, y - radius);
  pen.lineTo(x + radius, y);
  pen.lineTo(x, y + radius);
  pen.lineTo(x - radius, y);
  pen.closePath();
}
