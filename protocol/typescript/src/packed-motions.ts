import { BinaryReader } from "@bufbuild/protobuf/wire";
import type { Leg, Motion } from "./generated/teem/v1/entity_pb.js";
import type { Frame } from "./generated/teem/v1/server_pb.js";
import type { Point } from "./point.js";

const HAS_PITCH = 1;
const HAS_ELAPSED = 2;
const FLAG_BITS = 2;
const ANGLE_UNITS_PER_DEGREE = 16;
const REGION_UNITS = 64 * 256;

/** Moves a frame's packed motions to the end of its `motions`. Throws if they do not decode. */
export function unpackMotions(frame: Frame): void {
  if (frame.packedMotions.length === 0) return;
  const reader = new BinaryReader(frame.packedMotions);
  frame.packedMotions = new Uint8Array();
  let corner: Point = { x: 0, y: 0, z: 0 };
  try {
    while (reader.pos < reader.len) {
      const id = BigInt(reader.uint64());
      if (id === 0n) corner = readCorner(reader);
      else frame.motions.push(readMotion(reader, id, corner));
    }
  } catch (cause) {
    throw new Error(`the frame of tick ${frame.tick} has packed motions that do not decode`, { cause });
  }
}

/** Reads a region record, and returns the region's lowest corner in 1/256 of a block. */
function readCorner(reader: BinaryReader): Point {
  return { x: reader.sint32() * REGION_UNITS, y: reader.sint32() * REGION_UNITS, z: reader.sint32() * REGION_UNITS };
}

// The messages are written as literals, since `create` takes several times as long.
function readMotion(reader: BinaryReader, id: bigint, corner: Point): Motion {
  const header = reader.uint32();
  const x = (corner.x + reader.int32()) | 0;
  const y = (corner.y + reader.int32()) | 0;
  const z = (corner.z + reader.int32()) | 0;
  const yaw = reader.sint32() / ANGLE_UNITS_PER_DEGREE;
  const pitch = header & HAS_PITCH ? reader.sint32() / ANGLE_UNITS_PER_DEGREE : 0;
  const elapsed = header & HAS_ELAPSED ? reader.uint32() : 0;
  const legs: Leg[] = [];
  while (legs.length < header >>> FLAG_BITS) legs.push(readLeg(reader));
  const from = { $typeName: "teem.v1.Position", x, y, z } as const;
  return { $typeName: "teem.v1.Motion", id, from, elapsed, legs, yaw, pitch, keepFacing: false };
}

function readLeg(reader: BinaryReader): Leg {
  const dx = reader.sint32();
  const dy = reader.sint32();
  const dz = reader.sint32();
  return { $typeName: "teem.v1.Leg", dx, dy, dz, ticks: reader.uint32() };
}
