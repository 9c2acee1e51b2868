// Usage: node print-scope.js FILE [OFFSET...]
// Applies a file of length-delimited ServerMessages and prints the scope as JSON. Each entity has one position, in
// 1/256 of a block, for each offset from the last tick (by default, only 0). Each effect has its ticks left likewise.
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { toJson } from "@bufbuild/protobuf";
import { sizeDelimitedDecodeStream } from "@bufbuild/protobuf/wire";
import { Appear_Kind, Scope, ServerMessageSchema, StatsSchema, UNITS_PER_BLOCK } from "teem-client";

const [file, ...rest] = process.argv.slice(2);
const offsets = rest.length > 0 ? rest.map(Number) : [0];
if (!file || !offsets.every(Number.isFinite)) {
  console.error("Usage: node print-scope.js FILE [OFFSET...]");
  process.exit(2);
}

const scope = new Scope();
const bytes = createReadStream(file, { highWaterMark: 16 << 20 });
for await (const message of sizeDelimitedDecodeStream(ServerMessageSchema, bytes, { readMaxBytes: 256 << 20 })) {
  scope.apply(message);
}

function describeEntity(entity) {
  const { id, archetype, variant, health, activity, name, owner, carrying, count } = entity;
  const attributes = [...entity.attributes].map(([key, value]) => [key, Buffer.from(value).toString("base64")]);
  const points = offsets.map((offset) => entity.pointAt(scope.tick + offset));
  const ticksLeft = (effect) => offsets.map((offset) => entity.effectTicksLeft(effect, scope.tick + offset));
  return {
    ...{ id, kind: `KIND_${Appear_Kind[entity.kind]}`, archetype, variant },
    ...{ health, activity, name, owner, carrying, count, attributes: Object.fromEntries(attributes) },
    maxHealth: entity.maxHealth,
    effects: entity.effects.map((effect) => ({ name: effect, ticksLeft: ticksLeft(effect) })),
    positions: points.map(({ x, y, z }) => [x, y, z].map((blocks) => blocks * UNITS_PER_BLOCK)),
  };
}

// The hash is of the 4096 block names in wire order, each followed by a comma.
function describeChunk({ x, y, z }) {
  const hash = createHash("sha256");
  for (let i = 0; i < 4096; i++) {
    hash.update(`${scope.block(x + (i & 15), y + (i >> 8), z + ((i >> 4) & 15))},`);
  }
  return [`${x},${y},${z}`, hash.digest("hex")];
}

console.log(
  JSON.stringify({
    tick: scope.tick,
    warp: { id: scope.warp.id, space: scope.warp.space },
    stats: toJson(StatsSchema, scope.stats),
    inventory: Object.fromEntries(scope.inventory),
    entities: [...scope.entities.values()].sort((a, b) => a.id - b.id).map(describeEntity),
    chunks: Object.fromEntries(scope.chunks().map(describeChunk)),
  }),
);
