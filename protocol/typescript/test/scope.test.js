import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { Appear_Kind, FrameSchema, Scope, ServerMessageSchema, toPosition } from "teem-client";

function scopeAfter(...frames) {
  const scope = new Scope();
  for (const frame of frames) scope.applyFrame(create(FrameSchema, frame));
  return scope;
}

const boar = { id: 5n, archetype: "boar", state: { health: 10, name: "Tusk", attributes: { mood: Uint8Array.of(1) } } };
const stone = { origin: { x: -16 }, palette: ["stone", "air"], runs: [0, 256, 1, 3840] };

test("an entity follows its legs, rounding down on whole ticks", () => {
  const legs = [{ dx: -10, ticks: 3 }, { ticks: 2 }, { dy: 512, ticks: 0 }, { dz: 256, ticks: 4 }];
  const motion = { from: { x: 256 }, elapsed: 1, legs, yaw: 45 };
  const entity = scopeAfter({ tick: 101n, appeared: [{ ...boar, motion }] }).entity(5);
  const unitsAt = (tick) => Object.values(entity.pointAt(tick)).map((blocks) => blocks * 256);

  assert.deepEqual(unitsAt(90), [256, 0, 0]);
  assert.deepEqual(unitsAt(101), [252, 0, 0]);
  assert.deepEqual(unitsAt(101.5), [250.5, 0, 0]);
  assert.deepEqual(unitsAt(104.5), [246, 0, 0]);
  assert.deepEqual(unitsAt(105), [246, 512, 0]);
  assert.deepEqual(unitsAt(999), [246, 512, 256]);
  assert.deepEqual(
    [101, 104, 106, 999].map((tick) => entity.yawAt(tick)),
    [-90, 45, 0, 45],
  );
});

test("a position query fills the point that it is given", () => {
  const entity = scopeAfter({ appeared: [{ ...boar, motion: { from: { x: 128 } } }] }).entity(5n);
  const out = { x: 9, y: 9, z: 9 };
  assert.equal(entity.pointAt(0, out), out);
  assert.deepEqual(out, { x: 0.5, y: 0, z: 0 });
});

test("a change keeps what it leaves out, and an empty attribute is removed", () => {
  const change = { id: 5n, health: 0, attributes: { mood: new Uint8Array() } };
  const { health, name, attributes } = scopeAfter({ appeared: [boar] }, { changes: [change] }).entity(5);
  assert.deepEqual([health, name, attributes.size], [0, "Tusk", 0]);
});

test("maximum health is the last that was sent, or else a creature's in the latest catalog", () => {
  const scope = new Scope();
  const apply = (name, value) => scope.apply(create(ServerMessageSchema, { body: { case: name, value } }));
  const maxima = () => [...scope.entities.values()].map((entity) => entity.maxHealth);
  const wolf = { kind: Appear_Kind.CREATURE, archetype: "wolf" };
  apply("welcome", { catalog: { archetypes: { wolf: { maxHealth: 12 } } } });
  apply("frame", {
    appeared: [
      { ...wolf, id: 1n },
      { ...wolf, id: 2n, variant: "alpha", state: { maxHealth: 40 } },
      { ...wolf, id: 3n, kind: Appear_Kind.PLAYER, state: { maxHealth: 20 } },
      { ...wolf, id: 4n, kind: Appear_Kind.DROP },
    ],
  });
  assert.deepEqual(maxima(), [12, 40, 20, 0]);

  apply("catalog", { archetypes: { wolf: { maxHealth: 15 } } });
  assert.deepEqual(maxima(), [15, 40, 20, 0]);

  apply("frame", {
    changes: [
      { id: 2n, maxHealth: 15 },
      { id: 3n, health: 1 },
    ],
  });
  assert.deepEqual(maxima(), [15, 15, 20, 0]);
});

test("effects merge by name, and each counts down from the frame that sent it", () => {
  const scope = scopeAfter(
    { tick: 100n, appeared: [{ id: 5n, state: { effects: { poison: 120, chill: 80 } } }] },
    { tick: 110n, changes: [{ id: 5n, effects: { chill: 80 } }] },
  );
  const entity = scope.entity(5);
  assert.deepEqual(entity.effects, ["chill", "poison"]);
  assert.equal(entity.effectTicksLeft("poison", 120.5), 99.5);
  assert.equal(entity.effectTicksLeft("chill", 120), 70);
  assert.equal(entity.effectTicksLeft("chill", 999), 0);

  scope.applyFrame(create(FrameSchema, { tick: 130n, changes: [{ id: 5n, effects: { poison: 0 } }] }));
  assert.deepEqual(entity.effects, ["chill"]);
  assert.equal(entity.effectTicksLeft("poison", 130), 0);
});

test("the features are those of the latest Welcome", () => {
  const scope = new Scope();
  const welcome = (value) => scope.apply(create(ServerMessageSchema, { body: { case: "welcome", value } }));
  welcome({ features: ["combat"] });
  assert.equal(scope.hasFeature("combat"), true);
  welcome({});
  assert.equal(scope.hasFeature("combat"), false);
});

test("one id can vanish and appear in a frame, and a hit can name anyone", () => {
  const frame = { vanished: [{ id: 5n }], appeared: [{ id: 5n, archetype: "wolf" }], hits: [{ id: 8n, attacker: 9n }] };
  assert.equal(scopeAfter({ appeared: [boar] }, frame).entity(5).archetype, "wolf");
});

test("a frame that contradicts the copy is an error", () => {
  for (const [frame, message] of [
    [{ appeared: [boar] }, /Appear for the known entity 5/],
    [{ motions: [{ id: 6n }] }, /Motion for the unknown entity 6/],
    [{ changes: [{ id: 6n }] }, /change for the unknown entity 6/],
    [{ vanished: [{ id: 6n }] }, /Vanish for the unknown entity 6/],
    [{ droppedChunks: [{}] }, /unknown chunk/],
    [{ blockChanges: [{ block: "air" }] }, /unknown chunk/],
    [{ chunks: [{ ...stone, runs: [0, 4095] }] }, /fewer than 4096/],
    [{ chunks: [{ ...stone, runs: [0, 4097] }] }, /more than 4096/],
    [{ chunks: [{ ...stone, runs: [2, 4096] }] }, /outside its palette/],
  ]) {
    assert.throws(() => scopeAfter({ appeared: [boar] }, frame), message);
  }
});

test("blocks are found and edited below zero", () => {
  const scope = scopeAfter({ chunks: [stone], blockChanges: [{ cell: { x: -16, y: 1 }, block: "gold" }] });
  assert.deepEqual(
    [scope.block(-0.5, 0, 0), scope.block(-1, 1, 0), scope.block(-16, 1, 0), scope.block(-17, 0, 0)],
    ["stone", "air", "gold", undefined],
  );
});

test("a reset forgets entities, chunks and items", () => {
  const scope = scopeAfter(
    { appeared: [boar], chunks: [stone], inventory: { bone: 2 } },
    { reset: true, inventory: { hide: 1 } },
  );
  assert.deepEqual([scope.entities.size, scope.chunks(), [...scope.inventory]], [0, [], [["hide", 1]]]);
});

test("a point that does not fit the wire is refused", () => {
  assert.equal(toPosition({ x: -0.001, y: 0, z: 0 }).x, -1);
  for (const x of [Number.NaN, Number.POSITIVE_INFINITY, 1e7]) {
    assert.throws(() => toPosition({ x, y: 0, z: 0 }), RangeError);
  }
});
