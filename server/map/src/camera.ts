/** A rectangle in world coordinates. `x` and `z` are its lowest corner. */
export type Area = { x: number; z: number; width: number; depth: number };

export const DEFAULT_SCALE = 4;
const MAX_SCALE = 40;
/** At this scale, a level of about 160 blocks still fits on a phone. */
const MIN_FITTING_SCALE = 2;

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}

/** A top-down camera, with x to the right and z toward the bottom. Screen coordinates are CSS pixels. */
export class Camera {
  x = 0;
  z = 0;
  /** Pixels per block, or per universe unit. */
  scale = DEFAULT_SCALE;
  width = 1;
  height = 1;
  /** The middle of the view stays in this area, and the view zooms out no further than to twice its size. */
  bounds: Area = { x: 0, z: 0, width: 1, depth: 1 };
  readonly #minScale: number;

  constructor(minScale: number) {
    this.#minScale = minScale;
  }

  get #lowestScale(): number {
    const fitting = Math.min(this.width / this.bounds.width, this.height / this.bounds.depth);
    return clamp(fitting / 2, this.#minScale, DEFAULT_SCALE);
  }

  get canZoomOut(): boolean {
    return this.scale > this.#lowestScale;
  }

  get canZoomIn(): boolean {
    return this.scale < MAX_SCALE;
  }

  toScreenX(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  toScreenY(z: number): number {
    return (z - this.z) * this.scale + this.height / 2;
  }

  toWorldX(screenX: number): number {
    return (screenX - this.width / 2) / this.scale + this.x;
  }

  toWorldZ(screenY: number): number {
    return (screenY - this.height / 2) / this.scale + this.z;
  }

  get area(): Area {
    const { width, height, scale } = this;
    return { x: this.toWorldX(0), z: this.toWorldZ(0), width: width / scale, depth: height / scale };
  }

  /** A string that changes whenever the camera moves, zooms or is resized. */
  get stateKey(): string {
    return `${this.x} ${this.z} ${this.scale} ${this.width} ${this.height}`;
  }

  lookAt(x: number, z: number): void {
    const { bounds } = this;
    this.x = clamp(x, bounds.x, bounds.x + bounds.width);
    this.z = clamp(z, bounds.z, bounds.z + bounds.depth);
  }

  pan(pixelsX: number, pixelsY: number): void {
    this.lookAt(this.x - pixelsX / this.scale, this.z - pixelsY / this.scale);
  }

  /** Fills the view with a box of cells. If the box is too large for that, the camera stays as it is. */
  fitTo({ min, max }: { min: { x: number; z: number }; max: { x: number; z: number } }): void {
    const fitting = 0.85 * Math.min(this.width / (max.x - min.x + 1), this.height / (max.z - min.z + 1));
    if (fitting < MIN_FITTING_SCALE) return;
    this.zoom(fitting / this.scale);
    this.lookAt((min.x + max.x + 1) / 2, (min.z + max.z + 1) / 2);
  }

  /** Zooms around a point of the screen, so that the world position under that point stays in place. */
  zoom(factor: number, screenX = this.width / 2, screenY = this.height / 2): void {
    const x = this.toWorldX(screenX);
    const z = this.toWorldZ(screenY);
    this.scale = clamp(this.scale * factor, this.#lowestScale, MAX_SCALE);
    this.lookAt(this.x + x - this.toWorldX(screenX), this.z + z - this.toWorldZ(screenY));
  }
}
