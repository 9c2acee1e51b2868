/** A rectangle of the ground, from its lowest corner. */
export type Area = { x: number; z: number; width: number; depth: number };

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

/** Looks straight down, with x to the right and z toward the bottom. Screen measures are CSS pixels. */
export class Camera {
  x = 0;
  z = 0;
  /** Pixels to a block, or to a universe unit. */
  scale = 4;
  width = 1;
  height = 1;
  readonly #leastScale: number;
  readonly #reach: number;

  constructor(leastScale: number, reach: number) {
    this.#leastScale = leastScale;
    this.#reach = reach;
  }

  toScreenX(x: number): number {
    return (x - this.x) * this.scale + this.width / 2;
  }

  toScreenY(z: number): number {
    return (z - this.z) * this.scale + this.height / 2;
  }

  toGroundX(screenX: number): number {
    return (screenX - this.width / 2) / this.scale + this.x;
  }

  toGroundZ(screenY: number): number {
    return (screenY - this.height / 2) / this.scale + this.z;
  }

  get area(): Area {
    const { width, height, scale } = this;
    return { x: this.toGroundX(0), z: this.toGroundZ(0), width: width / scale, depth: height / scale };
  }

  /** Differs whenever what is in view does. */
  get pose(): string {
    return `${this.x} ${this.z} ${this.scale} ${this.width} ${this.height}`;
  }

  lookAt(x: number, z: number): void {
    this.x = clamp(x, -this.#reach, this.#reach);
    this.z = clamp(z, -this.#reach, this.#reach);
  }

  pan(pixelsX: number, pixelsY: number): void {
    this.lookAt(this.x - pixelsX / this.scale, this.z - pixelsY / this.scale);
  }

  /** Keeps the ground under a point of the screen where it is. */
  zoom(factor: number, screenX = this.width / 2, screenY = this.height / 2): void {
    const x = this.toGroundX(screenX);
    const z = this.toGroundZ(screenY);
    this.scale = clamp(this.scale * factor, this.#leastScale, 40);
    this.lookAt(this.x + x - this.toGroundX(screenX), this.z + z - this.toGroundZ(screenY));
  }
}
