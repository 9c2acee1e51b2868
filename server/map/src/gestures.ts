export interface ScreenPoint {
  x: number;
  y: number;
}

/** A click or a tap. */
export interface Click extends ScreenPoint {
  secondary: boolean;
  /** Whether a finger made it. A finger is less exact than a pointer. */
  touch: boolean;
}

export interface GestureListener {
  pan(pixelsX: number, pixelsY: number): void;
  zoom(factor: number, around: ScreenPoint): void;
  click(click: Click): void;
}

const DRAG_PIXELS = 4;
const TOUCH_DRAG_PIXELS = 10;

/** Turns the pointer, wheel and touch events on an element into pans, zooms and clicks. */
export class Gestures {
  /** Where the pointer is, while it is over the element. */
  pointer: ScreenPoint | undefined;
  isDragging = false;
  readonly #listener: GestureListener;
  /** The last handled position of each pointer that is down, by its id. */
  readonly #pressed = new Map<number, ScreenPoint>();

  constructor(target: HTMLElement, listener: GestureListener) {
    this.#listener = listener;
    target.addEventListener("pointerdown", (event) => {
      target.setPointerCapture(event.pointerId);
      this.#pressed.set(event.pointerId, pointOf(event));
      this.isDragging = this.#pressed.size > 1;
    });
    target.addEventListener("pointermove", (event) => this.#move(event));
    target.addEventListener("pointerup", (event) => {
      if (this.#pressed.has(event.pointerId) && !this.isDragging) {
        listener.click({ ...pointOf(event), secondary: event.button !== 0, touch: event.pointerType === "touch" });
      }
      this.#release(event);
    });
    // A canceled pointer leaves too.
    target.addEventListener("pointerleave", (event) => {
      this.pointer = undefined;
      this.#release(event);
    });
    target.addEventListener("contextmenu", (event) => event.preventDefault());
    target.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  #release({ pointerId }: PointerEvent): void {
    this.#pressed.delete(pointerId);
    if (this.#pressed.size === 0) this.isDragging = false;
  }

  #move(event: PointerEvent): void {
    const to = pointOf(event);
    const from = this.#pressed.get(event.pointerId);
    this.pointer = to;
    if (!from) return;
    this.isDragging ||= distance(from, to) > (event.pointerType === "touch" ? TOUCH_DRAG_PIXELS : DRAG_PIXELS);
    if (!this.isDragging) return;
    this.#pressed.set(event.pointerId, to);
    // The map follows the middle of the fingers, and a pinch zooms around that middle.
    const count = this.#pressed.size;
    this.#listener.pan((to.x - from.x) / count, (to.y - from.y) / count);
    const other = [...this.#pressed.values()].find((point) => point !== to);
    if (other) {
      const factor = Math.max(1, distance(to, other)) / Math.max(1, distance(from, other));
      this.#listener.zoom(factor, { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 });
    }
  }

  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    this.#listener.zoom(Math.exp(-pixels / 500), pointOf(event));
  }
}

function pointOf({ offsetX, offsetY }: MouseEvent): ScreenPoint {
  return { x: offsetX, y: offsetY };
}

function distance(a: ScreenPoint, b: ScreenPoint): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
