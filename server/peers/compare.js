#!/usr/bin/env node
// Runs `meadow` on Teem and on the peers, one after another, and prints their figures side by side.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { fail, readWorkload } from "./arguments.js";

/**
 * @typedef {object} Figures
 * @property {string} peer
 * @property {number} cpuPerTick
 * @property {number} ticksPerSecond
 * @property {number} p99
 * @property {number} BperClientS
 * @property {number} rssMiB
 * @property {number} [scope]
 */

const PEERS = ["colyseus", "minestom", "floor"];
const USAGE = `usage: compare.js [PLAYERS=200] [CREATURES=10000] [--warmup S=20] [--seconds S=30] [--peers ${PEERS}] [--json]`;
const CAVEAT =
  "The peers have no sight, caps or saving, and send positions every tick, where Teem sends each path once.\n" +
  "The floor only makes the socket calls.";

/** @param {Figures} run */
const bytesPerTick = (run) => run.BperClientS / run.ticksPerSecond;
/** @param {string} file */
const beside = (file) => fileURLToPath(new URL(file, import.meta.url));

/**
 * Gives nothing for a run that failed, which has said why on standard error.
 * @param {string} name
 * @param {string[]} workload
 * @returns {Figures | undefined}
 */
function measure(name, workload) {
  console.error(`Running ${name}...`);
  const [program, args] =
    name === "teem"
      ? [beside("../../teem"), ["bench", "meadow", "--json"]]
      : [process.execPath, [beside("run.js"), name]];
  const run = spawnSync(program, [...args, ...workload], { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  if (run.error) console.error(run.error.message);
  return run.status === 0 ? JSON.parse(run.stdout) : undefined;
}

/**
 * @param {Figures[]} runs
 * @param {Figures} teem
 */
function table(runs, teem) {
  /** @type {[string, (run: Figures) => string][]} */
  const columns = [
    ["", (run) => run.peer],
    ["CPU a tick, ms", (run) => run.cpuPerTick.toFixed(2)],
    ["x Teem", (run) => (run.cpuPerTick / teem.cpuPerTick).toFixed(2)],
    ["Ticks a second", (run) => run.ticksPerSecond.toFixed(1)],
    ["Tick p99, ms", (run) => run.p99.toFixed(2)],
    ["Bytes a client a tick", (run) => bytesPerTick(run).toFixed(0)],
    ["x Teem", (run) => (bytesPerTick(run) / bytesPerTick(teem)).toFixed(2)],
    ["In scope", (run) => String(run.scope ?? "-")],
    ["Memory, MiB", (run) => run.rssMiB.toFixed(0)],
  ];
  const padded = columns.map(([title, cellOf]) => {
    const cells = [title, ...runs.map(cellOf)];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.map((cell) => (title ? cell.padStart(width) : cell.padEnd(width)));
  });
  return Array.from({ length: runs.length + 1 }, (_, row) => padded.map((cells) => cells[row]).join("  ")).join("\n");
}

const { players, creatures, warmup, seconds, values } = readWorkload(process.argv.slice(2), USAGE, {
  peers: { type: "string" },
  json: { type: "boolean" },
});
const peers = String(values.peers ?? PEERS).split(",");
if (!peers.every((peer) => PEERS.includes(peer))) fail(USAGE);

const workload = [players, creatures, "--warmup", warmup, "--seconds", seconds].map(String);
const teem = measure("teem", workload) ?? fail("Teem's run failed, so there is nothing to compare.");
const runs = [teem, ...peers.flatMap((peer) => measure(peer, workload) ?? [])];
console.log(values.json ? JSON.stringify(runs) : `meadow ${players} ${creatures}\n${table(runs, teem)}\n\n${CAVEAT}`);

const missing = peers.filter((peer) => !runs.some((run) => run.peer === peer));
if (missing.length > 0) fail(`These failed, and are left out: ${missing.join(", ")}.`);
