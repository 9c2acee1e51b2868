import type { Point, Scope } from "teem-client";

/** A hair more than half a body, for the rounding on the wire. */
const HALF_WIDTH = 0.31;
const HEIGHT = 1.8;

/** Walks a player's body over the terrain of their scope, in steps that the server allows. */
export class CharacterController {
  readonly #scope: Scope;

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** Falls by a block, or else moves by less than one: up a ledge if need be, and along a wall that is in the way. */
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

  /** Terrain that has not arrived is in the way, so that nobody falls through it. */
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
