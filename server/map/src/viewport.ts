import type { Camera } from "./camera.js";
import { byId, notify } from "./dom.js";
import { type Click, Gestures, type ScreenPoint } from "./gestures.js";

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
  /** Acts on a click. Returns false if there was nothing to open or to do. */
  click(click: Click): boolean;
  /** Puts the camera back where the view began. */
  goHome(): void;
}

/**
 * Runs the render loop, and passes gestures on to the view and its camera. It paints two canvases: a backdrop,
 * only when that changes, and a foreground on every frame.
 */
export class Viewport {
  view: View;
  /** How long the last frame took to update and paint, in milliseconds. */
  paintMillis = 0;
  readonly #back = byId<HTMLCanvasElement>("backdrop");
  readonly #front = byId<HTMLCanvasElement>("scene");
  #backdropKey = "";
  readonly #gestures = new Gestures(this.#front, {
    pan: (x, y) => this.view.camera.pan(x, y),
    zoom: (factor, { x, y }) => this.view.camera.zoom(factor, x, y),
    click: (click) => this.#click(click),
  });

  constructor(view: View) {
    this.view = view;
    byId("zoom-in").onclick = () => this.view.camera.zoom(1.5);
    byId("zoom-out").onclick = () => this.view.camera.zoom(1 / 1.5);
    byId("home").onclick = () => this.view.goHome();
    setInterval(() => this.#updateControls(), 120);
    this.#frame(performance.now());
  }

  /** Where the pointer is, while it is over the map. */
  get pointer(): ScreenPoint | undefined {
    return this.#gestures.pointer;
  }

  /** A finger cannot hover, so a tap that opens nothing shows the tooltip's text as a notice. */
  #click(click: Click): void {
    if (this.view.click(click) || !click.touch) return;
    const text = this.view.describe(click.x, click.y);
    if (text) notify(text);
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

  /** Updates the tooltip, the zoom buttons, the scale bar and the coordinates under the pointer. */
  #updateControls(): void {
    const { pointer, view } = this;
    const { camera } = view;
    const text = pointer && !this.#gestures.isDragging ? view.describe(pointer.x, pointer.y) : "";
    const tip = byId("tip");
    tip.hidden = !text;
    tip.textContent = text;
    if (pointer) tip.style.translate = `${Math.min(pointer.x + 14, camera.width - 260)}px ${pointer.y + 16}px`;
    this.#front.classList.toggle("pointing", text !== "");
    byId<HTMLButtonElement>("zoom-in").disabled = !camera.canZoomIn;
    byId<HTMLButtonElement>("zoom-out").disabled = !camera.canZoomOut;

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
