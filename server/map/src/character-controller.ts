import type { Point, Scope } from "teem-client";

/** Slightly more than half an avatar's width, to allow for the rounding of positions on the wire. */
const HALF_WIDTH = 0.31;
const HEIGHT = 1.8;

/**
 * Moves the local player's avatar over the terrain in its scope, with collision, so that the server accepts each move.
 */
export class CharacterController {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /**
   * Returns the position after one step. An unsupported avatar falls by up to a block. Otherwise it moves by dx and dz,
   * which must be under one block, climbing a ledge or sliding along a wall if needed.
   */
  step(feet: Point, dx: number, dz: number): Point {
    const below = { ...feet, y: Math.ceil(feet.y) - 1 };
    if (this.#fits(below) && !this.#isInLiquid(feet)) return below;
    return this.#tryMove(feet, dx, dz) ?? this.#tryMove(feet, dx, 0) ?? this.#tryMove(feet, 0, dz) ?? feet;
  }

  #tryMove(feet: Point, dx: number, dz: number): Point | undefined {
    if (dx === 0 && dz === 0) return undefined;
    for (const y of [feet.y, Math.floor(feet.y) + 1]) {
      const end = { x: feet.x + dx, y, z: feet.z + dz };
      const turnsCorner = this.#fits({ ...end, x: feet.x }) || this.#fits({ ...end, z: feet.z });
      if (turnsCorner && this.#fits(end) && (y === feet.y || this.#fits({ ...feet, y }))) return end;
    }
    return undefined;
  }

  /**
   * Returns whether an avatar fits here. Terrain that has not arrived counts as solid, so that nobody falls through it.
   */
  #fits({ x, y, z }: Point): boolean {
    for (let cellY = Math.floor(y); cellY < y + HEIGHT; cellY++) {
      for (const cornerX of [x - HALF_WIDTH, x + HALF_WIDTH]) {
        for (const cornerZ of [z - HALF_WIDTH, z + HALF_WIDTH]) {
          const name = cellY > 255 ? "air" : this.#scope.block(cornerX, cellY, cornerZ);
          if (name === undefined || this.#scope.catalog.blocks[name]?.solid) return false;
        }
      }
    }
    return true;
  }

  #isInLiquid({ x, y, z }: Point): boolean {
    return this.#scope.catalog.blocks[this.#scope.block(x, y, z) ?? "air"]?.liquid ?? false;
  }
}
