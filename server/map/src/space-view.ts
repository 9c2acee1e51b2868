import type { TeemClient } from "teem-client";
import type { Subject } from "./answers.js";
import { Camera } from "./camera.js";
import { Crowd } from "./crowd.js";
import { darknessAt } from "./daylight.js";
import { Fixtures } from "./fixtures.js";
import { Chips, circle, covers, INK, stroke } from "./ink.js";
import type { Inspector } from "./inspector.js";
import type { Pen, View } from "./stage.js";
import type { Visitor } from "./visitor.js";
import type { Watch } from "./watch.js";

/** Frames come a little unevenly, so the picture runs this far behind them. */
const TICKS_BEHIND = 2;
const PICK_PIXELS = 11;

/** One space from above. */
export class SpaceView implements View {
  readonly camera = new Camera(0.125, 4_000_000);
  readonly unit = "blocks";
  readonly crowd: Crowd;
  watch: Watch | undefined;
  visitor: Visitor | undefined;
  fixtures: Fixtures | undefined;
  readonly #client: TeemClient;
  readonly #inspector: Inspector;
  #nowMs = 0;
  #darkness = 0;

  constructor(client: TeemClient, inspector: Inspector) {
    this.#client = client;
    this.#inspector = inspector;
    this.crowd = new Crowd(client.scope, this.camera);
  }

  advance(nowMs: number): void {
    const { camera } = this;
    const client = this.#client;
    const elapsedMs = nowMs - this.#nowMs;
    const tick = client.connected ? client.estimatedTick(nowMs) - TICKS_BEHIND : client.scope.tick;
    const own = this.visitor?.pose;
    if (own) {
      const share = 1 - Math.exp(-elapsedMs / 160);
      const [dx, dz] = [own.feet.x - camera.x, own.feet.z - camera.z];
      if (Math.hypot(dx, dz) * camera.scale > 0.5) camera.lookAt(camera.x + dx * share, camera.z + dz * share);
    }
    this.#nowMs = nowMs;
    this.#darkness = darknessAt(Math.max(0, tick), client.scope.catalog.dayTicks);
    this.crowd.place(tick, elapsedMs, own);
  }

  backdropKey(): string {
    const { watch } = this;
    return JSON.stringify([watch?.space, watch?.ground.revision, watch?.area, this.#darkness]);
  }

  paintBackdrop(pen: Pen): void {
    const { camera, watch } = this;
    watch?.ground.paint(pen, camera, this.#darkness);
    if (!watch?.area) return;
    // What lies beyond the watch shows no creatures, and is dimmed to say so.
    const { x, z, width, depth } = watch.area;
    pen.beginPath();
    pen.rect(0, 0, camera.width, camera.height);
    pen.rect(camera.toScreenX(x), camera.toScreenY(z), width * camera.scale, depth * camera.scale);
    pen.fillStyle = "#0d111770";
    pen.fill("evenodd");
  }

  paint(pen: Pen): void {
    const { crowd, watch } = this;
    if (!watch?.overlay) return;
    const selected = this.#inspector.subject;
    const fixtures = new Fixtures(pen, this.camera, watch.overlay, selected);
    crowd.paintCones(pen, watch.overlay.cones);
    fixtures.paintNests(crowd);
    fixtures.paintFlashes(watch.flashes, this.#nowMs);
    fixtures.paintDoors();
    fixtures.paintTethers(crowd);
    crowd.paint(pen);
    const chosen = selected?.kind === "entity" ? crowd.locate(Number(selected.name)) : undefined;
    if (chosen) stroke(pen, INK.gold, 2, () => circle(pen, chosen.x, chosen.y, 13));
    const chips = new Chips(pen);
    fixtures.paintLabels(chips);
    crowd.paintNames(chips, this.visitor?.pose?.id);
    this.fixtures = fixtures;
  }

  describe(x: number, y: number): string {
    const { camera } = this;
    const handle = this.fixtures?.handles.find((target) => covers(target, x, y));
    if (handle) return `${handle.subject.kind} ${handle.subject.name}`;
    const entity = this.crowd.nearest(x, y, PICK_PIXELS)?.entity;
    if (entity)
      return [entity.name, `${entity.variant} ${entity.archetype}`.trim(), entity.activity].filter(Boolean).join(" · ");
    const flash = this.watch?.flashes.find(
      ({ at }) => Math.hypot(camera.toScreenX(at.x + 0.5) - x, camera.toScreenY(at.z + 0.5) - y) < PICK_PIXELS,
    );
    return flash ? `${flash.nest}: ${flash.words}` : "";
  }

  click(x: number, y: number, secondary: boolean): void {
    if (this.visitor?.pose && !secondary) this.visitor.attack();
    else this.#inspector.open(this.#subjectAt(x, y));
  }

  #subjectAt(x: number, y: number): Subject | undefined {
    const handle = this.fixtures?.handles.find((target) => covers(target, x, y));
    const figure = this.crowd.nearest(x, y, PICK_PIXELS);
    if (!handle && figure) return { kind: "entity", name: String(figure.entity.id) };
    const shapes = this.fixtures?.shapes.filter((target) => covers(target, x, y));
    return (handle ?? shapes?.sort((a, b) => a.width * a.height - b.width * b.height)[0])?.subject;
  }
}
