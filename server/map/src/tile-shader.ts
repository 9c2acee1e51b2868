import { clamp } from "./camera.js";

/** These constants must match Tile.java, which describes the format of the samples. */
export const SIDE = 64;
const MARGIN = 6;
const SPAN = SIDE + 2 * MARGIN;
const SAMPLE_BYTES = 6;
const VOID = 255;

/** The width of one sample in the tile's image. */
const PIXELS_PER_SAMPLE = 4;
const BLUR = 3;
const SHADOW_SAMPLES = 5;

/** A block that gives off light. Its position is in samples from the tile's corner. */
export interface LightSource {
  x: number;
  z: number;
  level: number;
}

/** Turns one terrain tile's samples into a hill-shaded image, lit from the north-west. */
export class TileShader {
  readonly #samples: Uint8Array;
  readonly #step: number;
  /** The brightness and the liquid depth are computed once for each sample, and interpolated for each pixel. */
  readonly #light = new Float32Array(SPAN * SPAN);
  readonly #depth = new Float32Array(SPAN * SPAN);

  constructor(samples: Uint8Array, step: number) {
    this.#samples = samples;
    this.#step = step;
    const smooth = new Float32Array(SPAN * SPAN);
    forEachSample(2, (at) => {
      smooth[at] = this.#smoothHeight(at);
    });
    forEachSample(1, (at) => {
      const rise = read(smooth, at + 1) - read(smooth, at - 1) + read(smooth, at + SPAN) - read(smooth, at - SPAN);
      const depth = this.#byte(at, 4);
      const slope = depth > 0 || this.#isCliff(at) ? 0 : Math.tanh((0.55 * rise) / step ** 0.8);
      const altitude = depth > 0 ? 0 : Math.tanh((read(smooth, at) - 64) / 14);
      this.#light[at] = (0.9 + 0.24 * slope + 0.13 * altitude) * (1 - 0.36 * this.#shadow(at));
      this.#depth[at] = depth;
    });
  }

  lights(): LightSource[] {
    const lights: LightSource[] = [];
    forEachSample(0, (at) => {
      const level = this.#byte(at, 5);
      if (level > 0 && level !== VOID)
        lights.push({ x: (at % SPAN) - MARGIN, z: Math.floor(at / SPAN) - MARGIN, level });
    });
    return lights;
  }

  image(): ImageData {
    const image = new ImageData(SIDE * PIXELS_PER_SAMPLE, SIDE * PIXELS_PER_SAMPLE);
    forEachSample(0, (at) => {
      if (this.#byte(at, 5) !== VOID) this.#paint(at, image.data);
    });
    return image;
  }

  #paint(at: number, pixels: Uint8ClampedArray): void {
    const [red, green, blue] = [this.#byte(at, 0), this.#byte(at, 1), this.#byte(at, 2)];
    // The ground is a little grayer than its blocks, so that creatures stand out from it.
    const gray = 0.22 * (0.3 * red + 0.59 * green + 0.11 * blue);
    const wet = this.#byte(at, 4) > 0;
    const speckle = wet ? 1 : 0.985 + ((Math.imul(at ^ (at >> 3), 0x9e3779b1) >>> 24) / 255) * 0.03;
    const corner =
      ((Math.floor(at / SPAN) - MARGIN) * SIDE * PIXELS_PER_SAMPLE + (at % SPAN) - MARGIN) * PIXELS_PER_SAMPLE;
    for (let v = 0; v < PIXELS_PER_SAMPLE; v++) {
      for (let u = 0; u < PIXELS_PER_SAMPLE; u++) {
        const light = blend(this.#light, at, u, v) * speckle * this.#edge(at, u, v);
        const shallow = wet ? Math.exp(-blend(this.#depth, at, u, v) / 3.4) : 0;
        const dim = wet ? light * (0.58 + 0.5 * shallow) : light;
        const out = 4 * (corner + v * SIDE * PIXELS_PER_SAMPLE + u);
        pixels[out] = (0.78 * red + gray) * dim + 34 * shallow;
        pixels[out + 1] = (0.78 * green + gray) * dim + 58 * shallow;
        pixels[out + 2] = (0.78 * blue + gray) * dim + 22 * shallow + 26 * (0.95 - light);
        pixels[out + 3] = 255;
      }
    }
  }

  /**
   * Returns the brightness factor for a ledge's rim, which is lighter toward the sun and darker away from it. The
   * effect is faint for one block and strong for a wall.
   */
  #edge(at: number, u: number, v: number): number {
    const height = this.#byte(at, 3);
    let drop = 0;
    if (u === 0) drop += Math.max(0, height - this.#byte(at - 1, 3));
    if (v === 0) drop += Math.max(0, height - this.#byte(at - SPAN, 3));
    if (u === PIXELS_PER_SAMPLE - 1) drop -= Math.max(0, height - this.#byte(at + 1, 3));
    if (v === PIXELS_PER_SAMPLE - 1) drop -= Math.max(0, height - this.#byte(at + SPAN, 3));
    return 1 + clamp((0.05 * drop) / this.#step, -0.28, 0.2);
  }

  /** Returns a blurred height, which evens out the steps of a hillside but keeps walls sharp. */
  #smoothHeight(at: number): number {
    const height = this.#byte(at, 3);
    let sum = 0;
    let weights = 0;
    for (let dz = -BLUR; dz <= BLUR; dz++) {
      for (let dx = -BLUR; dx <= BLUR; dx++) {
        const other = this.#byte(at + dz * SPAN + dx, 3);
        const weight = (BLUR + 1 - Math.abs(dx)) * (BLUR + 1 - Math.abs(dz));
        const isWall = Math.abs(other - height) > this.#step * Math.max(Math.abs(dx), Math.abs(dz));
        sum += weight * (isWall ? height : other);
        weights += weight;
      }
    }
    return sum / weights;
  }

  #isCliff(at: number): boolean {
    const across = Math.abs(this.#byte(at + 1, 3) - this.#byte(at - 1, 3));
    return Math.max(across, Math.abs(this.#byte(at + SPAN, 3) - this.#byte(at - SPAN, 3))) > 2 * this.#step;
  }

  #shadow(at: number): number {
    let shadow = 0;
    for (let k = 1; k <= SHADOW_SAMPLES; k++) {
      const above = this.#byte(at - k * (SPAN + 1), 3) - this.#byte(at, 3);
      shadow = Math.max(shadow, (above - 1.7 * k * this.#step) / 1.5);
    }
    return Math.min(1, shadow);
  }

  #byte(at: number, field: number): number {
    return this.#samples[at * SAMPLE_BYTES + field] ?? 0;
  }
}

/** Visits the tile's own samples, and `beyond` more past each edge. */
function forEachSample(beyond: number, visit: (at: number) => void): void {
  for (let z = MARGIN - beyond; z < MARGIN + SIDE + beyond; z++) {
    for (let x = MARGIN - beyond; x < MARGIN + SIDE + beyond; x++) visit(z * SPAN + x);
  }
}

function read(field: Float32Array, at: number): number {
  return field[at] ?? 0;
}

/** Returns a field's value at pixel (u, v) of a sample, by bilinear interpolation with the nearest samples. */
function blend(field: Float32Array, at: number, u: number, v: number): number {
  const alongX = (u + 0.5) / PIXELS_PER_SAMPLE - 0.5;
  const alongZ = (v + 0.5) / PIXELS_PER_SAMPLE - 0.5;
  const x = alongX < 0 ? -1 : 1;
  const z = alongZ < 0 ? -SPAN : SPAN;
  const share = Math.abs(alongX);
  const near = read(field, at) * (1 - share) + read(field, at + x) * share;
  const far = read(field, at + z) * (1 - share) + read(field, at + z + x) * share;
  return near + (far - near) * Math.abs(alongZ);
}
