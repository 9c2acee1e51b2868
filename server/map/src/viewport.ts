import type { Camera } from "./camera.js";
import { byId } from "./dom.js";

export type Context2D = CanvasRenderingContext2D;

/** Something that the viewport can show: a space, or the universe. */
export interface View {
  readonly camera: Camera;
  /** The name of the scale bar's unit. */
  readonly unit: string;
  /** Returns a string that changes whenever the backdrop has to be painted again. */
  backdropKey(): string;
  paintBackdrop(ctx: Context2D): void;
  /** Updates the view's state. It is called once a frame, before any painting. */
  advance(nowMs: number): void;
  paint(ctx: Context2D): void;
  /** Returns the tooltip for a point of the screen, or "" if nothing is there. */
  describe(x: number, y: number): string;
  click(x: number, y: number, secondary: boolean): void;
}

const DRAG_PIXELS = 4;

/**
 * Runs the render loop, and turns pointer input into panning, zooming and clicks. It paints two canvases: a backdrop,
 * only when that changes, and a foreground on every frame.
 */
export class Viewport {
  view: View;
  /** Where the pointer is, while it is over the map. */
  pointer: { x: number; y: number } | undefined;
  /** How long the last frame took to update and paint, in milliseconds. */
  paintMillis = 0;
  readonly #back = byId<HTMLCanvasElement>("backdrop");
  readonly #front = byId<HTMLCanvasElement>("scene");
  #backdropKey = "";
  #press: { x: number; y: number; dragging: boolean } | undefined;

  constructor(view: View) {
    this.view = view;
    const front = this.#front;
    front.addEventListener("pointerdown", (event) => {
      front.setPointerCapture(event.pointerId);
      this.#press = { x: event.offsetX, y: event.offsetY, dragging: false };
    });
    front.addEventListener("pointermove", (event) => this.#move(event.offsetX, event.offsetY));
    front.addEventListener("pointerup", (event) => {
      if (this.#press?.dragging === false) this.view.click(event.offsetX, event.offsetY, event.button !== 0);
      this.#press = undefined;
    });
    front.addEventListener("pointerleave", () => {
      this.pointer = this.#press = undefined;
    });
    front.addEventListener("contextmenu", (event) => event.preventDefault());
    front.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    byId("zoom-in").onclick = () => this.view.camera.zoom(1.5);
    byId("zoom-out").onclick = () => this.view.camera.zoom(1 / 1.5);
    setInterval(() => this.#updateTooltipAndScaleBar(), 120);
    this.#frame(performance.now());
  }

  #move(x: number, y: number): void {
    this.pointer = { x, y };
    const press = this.#press;
    if (press && (press.dragging || Math.hypot(x - press.x, y - press.y) > DRAG_PIXELS)) {
      this.view.camera.pan(x - press.x, y - press.y);
      this.#press = { x, y, dragging: true };
    }
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    this.view.camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
  }

  #frame(nowMs: number): void {
    requestAnimationFrame((next) => this.#frame(next));
    const began = performance.now();
    const { view } = this;
    view.camera.width = Math.max(1, this.#front.clientWidth);
    view.camera.height = Math.max(1, this.#front.clientHeight);
    view.advance(nowMs);
    const key = `${view.unit} ${view.camera.stateKey} ${devicePixelRatio} ${view.backdropKey()}`;
    if (key !== this.#backdropKey) view.paintBackdrop(cleared(this.#back, view.camera));
    this.#backdropKey = key;
    view.paint(cleared(this.#front, view.camera));
    this.paintMillis = performance.now() - began;
  }

  /** Updates the tooltip, the scale bar and the coordinates under the pointer. */
  #updateTooltipAndScaleBar(): void {
    const { pointer, view } = this;
    const { camera } = view;
    const text = pointer && !this.#press?.dragging ? view.describe(pointer.x, pointer.y) : "";
    const tip = byId("tip");
    tip.hidden = !text;
    tip.textContent = text;
    if (pointer) tip.style.translate = `${Math.min(pointer.x + 14, camera.width - 260)}px ${pointer.y + 16}px`;
    this.#front.classList.toggle("pointing", text !== "");

    const length = 2 ** Math.round(Math.log2(96 / camera.scale));
    byId("ruler").style.width = `${length * camera.scale}px`;
    byId("ruler").textContent = `${length} ${view.unit}`;
    const x = pointer ? camera.toWorldX(pointer.x) : camera.x;
    const z = pointer ? camera.toWorldZ(pointer.y) : camera.z;
    byId("place").textContent = `${Math.floor(x)}, ${Math.floor(z)}`;
  }
}

function cleared(canvas: HTMLCanvasElement, { width, height }: Camera): Context2D {
  const pixelsX = Math.round(width * devicePixelRatio);
  const pixelsY = Math.round(height * devicePixelRatio);
  if (canvas.width !== pixelsX || canvas.height !== pixelsY) {
    canvas.width = pixelsX;
    canvas.height = pixelsY;
  }
  const ctx = canvas.getContext("2d") as Context2D;
  ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  ctx.clearRect(0, 0, width, height);
  ctx.lineJoin = ctx.lineCap = "round";
  return ctx;
}
