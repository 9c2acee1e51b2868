import { Appear_Kind, type Catalog, type Entity, type Point, type Scope } from "teem-client";
import { archetypeColors } from "./archetype-colors.js";
import { type Camera, clamp } from "./camera.js";
import { COLORS, circle, fillOutlined, type LabelPainter, stroke } from "./drawing.js";
import type { Cover } from "./level.js";
import type { Overlay } from "./responses.js";
import type { Context2D } from "./viewport.js";

/** An entity and its position on the screen in the current frame. */
export interface Sprite {
  entity: Entity;
  x: number;
  y: number;
  /** From the screen's x axis, in radians. */
  heading: number;
  /** Whether it is under a floor or roof of a mesh level. Such an entity is painted faintly. */
  covered: boolean;
}

/** The local player's predicted position and yaw, which are ahead of what the server has confirmed. */
export interface Pose {
  id: number;
  feet: Point;
  yaw: number;
}

/** With more creatures than this on the screen, they are painted as plain squares, which cost a tenth as much. */
const MAX_DETAILED_CREATURES = 1200;
const MAX_CONES = 60;
const CONE_BLOCKS = 44;
const MIN_CONE_DEGREES = 110;
const CULL_MARGIN_PIXELS = 20;
const EASE_MS = 90;
const COVERED_ALPHA = 0.35;
const OWN_HALO_PIXELS = 11;

/** Works out the screen positions of the players, creatures and drops in the client's scope, and paints them. */
export class EntityLayer {
  /** The living creatures on the screen, by archetype. */
  readonly creaturesByArchetype = new Map<string, Sprite[]>();
  players: Sprite[] = [];
  drops: Sprite[] = [];
  corpses: Sprite[] = [];
  colors = new Map<string, string>();
  readonly #scope: Scope;
  readonly #camera: Camera;
  readonly #coverOf: (point: Point) => Cover;
  readonly #point: Point = { x: 0, y: 0, z: 0 };
  /** Each player's last painted pose. A player's position jumps with each View message, so it is smoothed from here. */
  readonly #eased = new WeakMap<Entity, { x: number; z: number; heading: number }>();
  #catalog: Catalog | undefined;
  #tick = 0;
  #living = 0;
  #ownId: number | undefined;

  constructor(scope: Scope, camera: Camera, coverOf: (point: Point) => Cover) {
    this.#scope = scope;
    this.#coverOf = coverOf;
    this.#camera = camera;
  }

  update(tick: number, elapsedMs: number, own: Pose | undefined): void {
    const camera = this.#camera;
    if (this.#catalog !== this.#scope.catalog) {
      this.#catalog = this.#scope.catalog;
      this.colors = archetypeColors(this.#catalog);
    }
    this.#tick = tick;
    this.#living = 0;
    this.#ownId = own?.id;
    this.creaturesByArchetype.clear();
    [this.players, this.drops, this.corpses] = [[], [], []];
    for (const entity of this.#scope.entities.values()) {
      const point = entity.pointAt(tick, this.#point);
      if (entity.kind === Appear_Kind.PLAYER) {
        const pose = entity.id === own?.id ? own : { feet: point, yaw: entity.yawAt(tick) };
        const cover = this.#coverOf(pose.feet);
        const eased = this.#ease(entity, pose.feet, pose.yaw, 1 - Math.exp(-elapsedMs / EASE_MS));
        if (cover !== "cut away") this.players.push({ ...eased, covered: cover === "covered" });
        continue;
      }
      const x = camera.toScreenX(point.x);
      const y = camera.toScreenY(point.z);
      if (
        x > -CULL_MARGIN_PIXELS &&
        y > -CULL_MARGIN_PIXELS &&
        x < camera.width + CULL_MARGIN_PIXELS &&
        y < camera.height + CULL_MARGIN_PIXELS
      ) {
        const cover = this.#coverOf(point);
        if (cover === "cut away") continue;
        this.#groupOf(entity).push({ entity, x, y, heading: 0, covered: cover === "covered" });
      }
    }
  }

  #groupOf(entity: Entity): Sprite[] {
    if (entity.kind === Appear_Kind.DROP) return this.drops;
    if (entity.health === 0) return this.corpses;
    this.#living++;
    let group = this.creaturesByArchetype.get(entity.archetype);
    if (!group) {
      group = [];
      this.creaturesByArchetype.set(entity.archetype, group);
    }
    return group;
  }

  #ease(entity: Entity, { x, z }: Point, yaw: number, share: number): Omit<Sprite, "covered"> {
    const heading = headingOf(yaw);
    const last = this.#eased.get(entity);
    const shown = last && Math.hypot(x - last.x, z - last.z) < 16 ? last : { x, z, heading };
    shown.x += (x - shown.x) * share;
    shown.z += (z - shown.z) * share;
    shown.heading += Math.atan2(Math.sin(heading - shown.heading), Math.cos(heading - shown.heading)) * share;
    this.#eased.set(entity, shown);
    return { entity, x: this.#camera.toScreenX(shown.x), y: this.#camera.toScreenY(shown.z), heading: shown.heading };
  }

  sprites(): Sprite[] {
    return [this.players, ...this.creaturesByArchetype.values(), this.drops, this.corpses].flat();
  }

  nearest(x: number, y: number, withinPixels: number): Sprite | undefined {
    let best: Sprite | undefined;
    let bestDistance = withinPixels;
    for (const sprite of this.sprites()) {
      const distance = Math.hypot(sprite.x - x, sprite.y - y);
      if (distance < bestDistance) [best, bestDistance] = [sprite, distance];
    }
    return best;
  }

  /** Returns the screen position of an entity in scope, even if that is off the screen. */
  locate(id: number): { x: number; y: number } | undefined {
    const entity = this.#scope.entity(id);
    if (entity?.kind === Appear_Kind.PLAYER) return this.players.find((player) => player.entity === entity);
    const point = entity?.pointAt(this.#tick, this.#point);
    return point && { x: this.#camera.toScreenX(point.x), y: this.#camera.toScreenY(point.z) };
  }

  /** Paints the players' view cones. Sight has no maximum range, so each cone fades out instead of ending. */
  paintCones(ctx: Context2D, cones: Overlay["cones"]): void {
    const radius = CONE_BLOCKS * this.#camera.scale;
    for (const { entity, x, y, heading } of this.players.slice(0, MAX_CONES)) {
      const degrees = cones.find((cone) => cone.player === entity.id)?.degrees ?? 0;
      const half = (clamp(degrees, MIN_CONE_DEGREES, 360) * Math.PI) / 360;
      const glow = ctx.createRadialGradient(x, y, 0, x, y, radius);
      glow.addColorStop(0, "#f4fbff58");
      glow.addColorStop(0.45, "#e4f4ff20");
      glow.addColorStop(1, "#e4f4ff00");
      ctx.fillStyle = glow;
      ctx.beginPath();
      ctx.moveTo(x, y);
      ctx.arc(x, y, radius, heading - half, heading + half);
      ctx.fill();
    }
  }

  paint(ctx: Context2D): void {
    ctx.globalAlpha = COVERED_ALPHA;
    this.#paintSprites(ctx, (sprite) => sprite.covered);
    ctx.globalAlpha = 1;
    this.#paintSprites(ctx, (sprite) => !sprite.covered);
  }

  #paintSprites(ctx: Context2D, isWanted: (sprite: Sprite) => boolean): void {
    const size = this.#radiusOf(0.6);
    fillOutlined(ctx, "#5b6470", () => {
      for (const { x, y } of this.corpses.filter(isWanted)) circle(ctx, x, y, size);
    });
    for (const [archetype, group] of this.creaturesByArchetype) {
      this.#paintCreatures(ctx, archetype, group.filter(isWanted));
    }
    fillOutlined(ctx, COLORS.gold, () => {
      for (const { x, y } of this.drops.filter(isWanted)) diamond(ctx, x, y, size);
    });
    for (const { entity, x, y, heading } of this.players.filter(isWanted)) {
      const isOwn = entity.id === this.#ownId;
      const radius = size + (isOwn ? 3.5 : 1.5);
      if (isOwn) {
        stroke(ctx, "#0d111780", 5, () => circle(ctx, x, y, radius + OWN_HALO_PIXELS));
        stroke(ctx, COLORS.gold, 2.5, () => circle(ctx, x, y, radius + OWN_HALO_PIXELS));
      }
      fillOutlined(ctx, "#fff", () => teardrop(ctx, x, y, radius + 2, heading));
      ctx.fillStyle = entity.health === 0 ? COLORS.muted : isOwn ? "#ffa600" : "#1f8fe0";
      ctx.beginPath();
      circle(ctx, x, y, radius);
      ctx.fill();
      paintEffectMark(ctx, entity, x, y, radius + 2);
    }
  }

  #paintCreatures(ctx: Context2D, archetype: string, group: Sprite[]): void {
    const color = this.colors.get(archetype) ?? COLORS.text;
    const { width = 1 } = this.#catalog?.archetypes[archetype] ?? {};
    const radius = this.#radiusOf(width);
    if (this.#living > MAX_DETAILED_CREATURES) {
      const side = Math.max(2, Math.round(radius * 1.2));
      ctx.fillStyle = color;
      for (const { x, y } of group) ctx.fillRect(x - side / 2, y - side / 2, side, side);
      return;
    }
    for (const { entity, x, y } of group) {
      fillOutlined(ctx, color, () => teardrop(ctx, x, y, radius, headingOf(entity.yawAt(this.#tick))));
      if (entity.health < entity.maxHealth) {
        const end = (2 * Math.PI * entity.health) / entity.maxHealth - Math.PI / 2;
        stroke(ctx, COLORS.danger, 1.8, () => ctx.arc(x, y, radius + 4, -Math.PI / 2, end));
      }
      paintEffectMark(ctx, entity, x, y, radius);
    }
  }

  paintOwnName(labels: LabelPainter): void {
    const own = this.players.find(({ entity }) => entity.id === this.#ownId);
    if (own) labels.add(own.x, own.y + this.#radiusOf(0.6) + OWN_HALO_PIXELS + 9, 0.5, "You", "", COLORS.gold);
  }

  paintOtherNames(labels: LabelPainter): void {
    for (const { entity, x, y } of this.players.slice(0, MAX_CONES)) {
      if (entity.id !== this.#ownId) labels.add(x, y + this.#radiusOf(0.6) + 9, 0.5, entity.name, "", COLORS.player);
    }
  }

  /**
   * Returns an entity's radius in pixels: to scale when zoomed in, and enlarged when zoomed out so that it stays
   * visible.
   */
  #radiusOf(width: number): number {
    const { scale } = this.#camera;
    return Math.max((width * scale) / 2, clamp(1.9 * Math.sqrt(scale), 1.5, 5.5) * Math.sqrt(Math.max(width, 0.5)));
  }
}

/** Marks an entity that has a timed effect with a dot above its shoulder. */
function paintEffectMark(ctx: Context2D, { effects }: Entity, x: number, y: number, radius: number): void {
  if (effects.length > 0) fillOutlined(ctx, COLORS.effect, () => circle(ctx, x + radius + 1, y - radius - 1, 2.5));
}

function headingOf(yaw: number): number {
  return ((90 - yaw) * Math.PI) / 180;
}

function teardrop(ctx: Context2D, x: number, y: number, radius: number, heading: number): void {
  ctx.moveTo(x + 1.7 * radius * Math.cos(heading), y + 1.7 * radius * Math.sin(heading));
  ctx.arc(x, y, radius, heading + 0.95, heading - 0.95);
  ctx.closePath();
}

function diamond(ctx: Context2D, x: number, y: number, radius: number): void {
  ctx.moveTo(x, y - radius);
  ctx.lineTo(x + radius, y);
  ctx.lineTo(x, y + radius);
  ctx.lineTo(x - radius, y);
  ctx.closePath();
}
