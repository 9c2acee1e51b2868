import { create } from "@bufbuild/protobuf";
import { type Cell, CellSchema, type Position, PositionSchema } from "./generated/teem/v1/terrain_pb.js";

/** A Position on the wire counts in 1/256 of a block. */
export const UNITS_PER_BLOCK = 256;

/** A place in blocks; y is up. */
export interface Point {
  x: number;
  y: number;
  z: number;
  /** Stops TypeScript from accepting a Position, which has other units, as a Point. */
  $typeName?: never;
}

/** The same place in blocks. A Position that a message leaves out is the origin. */
export function toPoint(position: Position | undefined): Point {
  return {
    x: (position?.x ?? 0) / UNITS_PER_BLOCK,
    y: (position?.y ?? 0) / UNITS_PER_BLOCK,
    z: (position?.z ?? 0) / UNITS_PER_BLOCK,
  };
}

/** The same place on the wire, rounded down so that it stays in its cell. Throws a RangeError if it does not fit. */
export function toPosition(point: Point): Position {
  return create(PositionSchema, { x: toUnits(point.x), y: toUnits(point.y), z: toUnits(point.z) });
}

/** The cell that holds a place. */
export function toCell(point: Point): Cell {
  const { x, y, z } = toPosition(point);
  return create(CellSchema, { x: x >> 8, y: y >> 8, z: z >> 8 });
}

function toUnits(blocks: number): number {
  const units = Math.floor(blocks * UNITS_PER_BLOCK);
  if ((units | 0) !== units) {
    throw new RangeError(`${blocks} is not a coordinate in a world`);
  }
  return units | 0;
}
