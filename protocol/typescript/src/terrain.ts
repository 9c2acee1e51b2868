import type { Frame } from "./generated/teem/v1/server_pb.js";
import type { Chunk } from "./generated/teem/v1/terrain_pb.js";
import type { Point } from "./point.js";

const CELLS = 4096;
const ORIGIN = { x: 0, y: 0, z: 0 };

interface ChunkCopy {
  readonly origin: Point;
  readonly palette: string[];
  readonly cells: Uint16Array;
}

/** The terrain chunks that the client holds. */
export class Terrain {
  readonly #chunks = new Map<string, ChunkCopy>();

  clear(): void {
    this.#chunks.clear();
  }

  apply(frame: Frame): void {
    for (const { x, y, z } of frame.droppedChunks) {
      if (!this.#chunks.delete(keyOf(x, y, z))) {
        throw new Error(`the frame of tick ${frame.tick} has a drop of the unknown chunk (${x}, ${y}, ${z})`);
      }
    }
    for (const chunk of frame.chunks) {
      const copy = unpack(chunk);
      this.#chunks.set(keyOf(copy.origin.x, copy.origin.y, copy.origin.z), copy);
    }
    for (const { cell, block } of frame.blockChanges) {
      const { x, y, z } = cell ?? ORIGIN;
      const chunk = this.#chunks.get(keyOf(x, y, z));
      if (!chunk) {
        throw new Error(
          `the frame of tick ${frame.tick} has a block change in an unknown chunk, at (${x}, ${y}, ${z})`,
        );
      }
      if (!chunk.palette.includes(block)) chunk.palette.push(block);
      chunk.cells[indexOf(x, y, z)] = chunk.palette.indexOf(block);
    }
  }

  origins(): Point[] {
    return Array.from(this.#chunks.values(), (chunk) => ({ ...chunk.origin }));
  }

  block(x: number, y: number, z: number): string | undefined {
    const chunk = this.#chunks.get(keyOf(x, y, z));
    return chunk?.palette[chunk.cells[indexOf(x, y, z)] ?? 0];
  }
}

function keyOf(x: number, y: number, z: number): string {
  return `${x >> 4},${y >> 4},${z >> 4}`;
}

function indexOf(x: number, y: number, z: number): number {
  return ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
}

function unpack({ origin, palette, runs }: Chunk): ChunkCopy {
  const { x, y, z } = origin ?? ORIGIN;
  const malformed = (fault: string) => new Error(`the chunk at (${x}, ${y}, ${z}) has ${fault}`);
  if (indexOf(x, y, z) !== 0) throw malformed("an origin that is not a multiple of 16");
  const cells = new Uint16Array(CELLS);
  let end = 0;
  for (let i = 0; i < runs.length; i += 2) {
    const block = runs[i];
    const length = runs[i + 1];
    if (block === undefined || length === undefined) throw malformed("a run with no length");
    if (block >= palette.length) throw malformed("a block outside its palette");
    if (length > CELLS - end) throw malformed(`more than ${CELLS} cells`);
    cells.fill(block, end, end + length);
    end += length;
  }
  if (end !== CELLS) throw malformed(`fewer than ${CELLS} cells`);
  return { origin: { x, y, z }, palette: [...palette], cells };
}
