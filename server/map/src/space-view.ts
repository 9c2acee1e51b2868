import type { Point, TeemClient } from "teem-client";
import { type Area, Camera, DEFAULT_SCALE } from "./camera.js";
import { darknessAt } from "./daylight.js";
import { COLORS, circle, contains, LabelPainter, stroke } from "./drawing.js";
import { EntityLayer } from "./entity-layer.js";
import type { Click } from "./gestures.js";
import type { Inspector } from "./inspector.js";
import { type Cover, CUT_ABOVE_FLOOR } from "./level.js";
import type { LocalPlayer } from "./local-player.js";
import { OverlayLayer } from "./overlay-layer.js";
import type { Box, Subject } from "./responses.js";
import { type SpaceSubscription, WORLD_EDGE } from "./space-subscription.js";
import type { Context2D, View } from "./viewport.js";

/** Frames arrive unevenly, so entities are drawn this many ticks in the past. */
const TICKS_BEHIND = 2;
const PICK_PIXELS = 11;
const TOUCH_PICK_PIXELS = 24;
/** At this scale, the square in which creatures are shown fills about half of a desktop's screen. */
const MIN_SCALE = 0.25;
const PLAYING_SCALE = 7;
const LEVEL_MARGIN_BLOCKS = 64;
const WHOLE_SPACE: Area = { x: -WORLD_EDGE, z: -WORLD_EDGE, width: 2 * WORLD_EDGE, depth: 2 * WORLD_EDGE };

/** The top-down view of one space. It paints the terrain, entity and overlay layers, and handles clicks on them. */
export class SpaceView implements View {
  readonly camera = new Camera(MIN_SCALE);
  readonly unit = "blocks";
  readonly entityLayer: EntityLayer;
  watch: SpaceSubscription | undefined;
  localPlayer: LocalPlayer | undefined;
  overlayLayer: OverlayLayer | undefined;
  /** While the map is not live, creatures stand where they were last seen, and do not go on along their paths. */
  isLive = true;
  readonly #client: TeemClient;
  readonly #inspector: Inspector;
  #nowMs = 0;
  #darkness = 0;
  /** The subscription for which the camera has been put at the start. */
  #centered: SpaceSubscription | undefined;

  constructor(client: TeemClient, inspector: Inspector) {
    this.#client = client;
    this.#inspector = inspector;
    this.entityLayer = new EntityLayer(client.scope, this.camera, (point) => this.#coverOf(point));
  }

  advance(nowMs: number): void {
    const { camera } = this;
    const client = this.#client;
    const elapsedMs = nowMs - this.#nowMs;
    const tick = this.isLive ? client.estimatedTick(nowMs) - TICKS_BEHIND : client.scope.tick;
    const level = this.watch?.level;
    camera.bounds = level ? areaAround(level.summary.bounds) : WHOLE_SPACE;
    if (this.watch?.overlay && this.watch !== this.#centered) {
      this.#centered = this.watch;
      this.goHome();
    }
    const own = this.localPlayer?.pose;
    if (own) {
      const share = 1 - Math.exp(-elapsedMs / 160);
      const [dx, dz] = [own.feet.x - camera.x, own.feet.z - camera.z];
      if (Math.hypot(dx, dz) * camera.scale > 0.5) camera.lookAt(camera.x + dx * share, camera.z + dz * share);
      this.#keepInSight(own.feet);
    }
    this.#nowMs = nowMs;
    const { dayTicks, dayOffsetTicks } = client.scope.catalog;
    this.#darkness = darknessAt(Math.max(0, tick) + dayOffsetTicks, dayTicks);
    this.entityLayer.update(tick, elapsedMs, own);
  }

  /** Returns to the local player, or else to the space's start or its whole mesh level. */
  goHome(): void {
    const { camera, watch } = this;
    const { x, z } = this.localPlayer?.pose?.feet ?? watch?.overlay?.start ?? camera;
    camera.zoom(DEFAULT_SCALE / camera.scale);
    camera.lookAt(x, z);
    if (watch?.level) camera.fitTo(watch.level.summary.bounds);
    if (this.localPlayer) this.zoomInForPlaying();
  }

  zoomInForPlaying(): void {
    this.camera.zoom(Math.max(1, PLAYING_SCALE / this.camera.scale));
  }

  #coverOf(point: Point): Cover {
    return this.watch?.terrainLayer.coverOf(point, this.camera) ?? "open";
  }

  /** Moves the cut to the local player's floor when the player is hidden. */
  #keepInSight(feet: Point): void {
    const level = this.watch?.level;
    if (level && this.#coverOf(feet) !== "open") level.cut = Math.round(feet.y) + CUT_ABOVE_FLOOR;
  }

  backdropKey(): string {
    const { watch } = this;
    const navMesh = watch?.level?.navMesh === undefined ? "" : watch.navMeshLayer.revision;
    return JSON.stringify([watch?.space, watch?.terrainLayer.revision, navMesh, watch?.area, this.#darkness]);
  }

  paintBackdrop(ctx: Context2D): void {
    const { camera, watch } = this;
    watch?.terrainLayer.paint(ctx, camera, this.#darkness);
    if (!watch?.area) return;
    if (watch.level?.navMesh !== undefined) {
      watch.navMeshLayer.paint(ctx, camera, (middle) => this.#coverOf(middle) === "open");
    }
    // No creatures are shown outside the subscribed area, so that part of the map is dimmed.
    const { x, z, width, depth } = watch.area;
    ctx.beginPath();
    ctx.rect(0, 0, camera.width, camera.height);
    ctx.rect(camera.toScreenX(x), camera.toScreenY(z), width * camera.scale, depth * camera.scale);
    ctx.fillStyle = "#0d111770";
    ctx.fill("evenodd");
  }

  paint(ctx: Context2D): void {
    const { entityLayer, watch } = this;
    if (!watch?.overlay) return;
    const selected = this.#inspector.subject;
    const overlayLayer = new OverlayLayer(ctx, this.camera, watch.overlay, selected);
    overlayLayer.paintZones();
    entityLayer.paintCones(ctx, watch.overlay.cones);
    overlayLayer.paintSpawnSources(entityLayer);
    overlayLayer.paintMarkers(watch.markers, this.#nowMs);
    overlayLayer.paintDoors();
    overlayLayer.paintClaims(entityLayer);
    if (selected?.kind === "entity") this.#paintSelection(ctx, Number(selected.name));
    entityLayer.paint(ctx);
    const labels = new LabelPainter(ctx);
    entityLayer.paintOwnName(labels);
    overlayLayer.paintLabels(labels);
    entityLayer.paintOtherNames(labels);
    this.overlayLayer = overlayLayer;
  }

  /** Rings the selected entity, and joins it to its target. */
  #paintSelection(ctx: Context2D, id: number): void {
    const chosen = this.entityLayer.locate(id);
    if (!chosen) return;
    const target = this.entityLayer.locate(this.#inspector.target);
    if (target) {
      stroke(ctx, COLORS.danger, 2, () => {
        ctx.moveTo(chosen.x, chosen.y);
        ctx.lineTo(target.x, target.y);
        circle(ctx, target.x, target.y, 13);
      });
    }
    stroke(ctx, COLORS.gold, 2, () => circle(ctx, chosen.x, chosen.y, 13));
  }

  describe(x: number, y: number): string {
    const { camera } = this;
    const handle = this.overlayLayer?.labelAreas.find((target) => contains(target, x, y));
    if (handle) return `${handle.subject.kind} ${handle.subject.name}`;
    const entity = this.entityLayer.nearest(x, y, PICK_PIXELS)?.entity;
    if (entity) {
      const { name, variant, archetype, activity, effects } = entity;
      // A creature that only walks has the activity "idle" too.
      const doing = activity === "idle" ? "" : activity;
      return [name, `${variant} ${archetype}`.trim(), doing, ...effects].filter(Boolean).join(" · ");
    }
    const marker = this.watch?.markers.find(
      ({ at }) => Math.hypot(camera.toScreenX(at.x + 0.5) - x, camera.toScreenY(at.z + 0.5) - y) < PICK_PIXELS,
    );
    return marker ? `${marker.nest}: ${marker.words}` : "";
  }

  click({ x, y, secondary, touch }: Click): boolean {
    if (this.localPlayer?.pose && !secondary) {
      this.localPlayer.attack();
      return true;
    }
    const subject = this.#subjectAt(x, y, touch ? TOUCH_PICK_PIXELS : PICK_PIXELS);
    this.#inspector.open(subject);
    return subject !== undefined;
  }

  #subjectAt(x: number, y: number, withinPixels: number): Subject | undefined {
    const handle = this.overlayLayer?.labelAreas.find((target) => contains(target, x, y));
    const sprite = this.entityLayer.nearest(x, y, withinPixels);
    if (!handle && sprite) return { kind: "entity", name: String(sprite.entity.id) };
    const shapes = this.overlayLayer?.shapes.filter((target) => contains(target, x, y));
    return (handle ?? shapes?.sort((a, b) => a.width * a.height - b.width * b.height)[0])?.subject;
  }
}

function areaAround({ min, max }: Box): Area {
  const margin = LEVEL_MARGIN_BLOCKS;
  return { x: min.x - margin, z: min.z - margin, width: max.x - min.x + 2 * margin, depth: max.z - min.z + 2 * margin };
}
