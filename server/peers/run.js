#!/usr/bin/env node
// Builds one peer in a cache folder, runs a workload on it and prints the figures as one line of JSON.
//
// The server and the bots answer in lines of JSON, and leave when their input closes. Each writes one line when
// it is ready (the server: {port}). Then, for every line it reads, it reports on the time since the last one:
// the server {tickMs: [...]}, the bots {bytes, scopes: [...]}. In a battle, the server adds {hits, kills, alive}.

import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { cacheFolder, fail, findJdk, readArguments, readWorkloads, whole } from "./arguments.js";

/** @typedef {{env?: Record<string, string>, build: string[], server: string[], bots: string[]}} Peer */
/** @typedef {{workload: string, players: number, creatures: number, jdk?: string, jvm: string[]}} Setup */
/** @typedef {Awaited<ReturnType<typeof start>>} Started */

const USAGE = `usage: run.js colyseus|minestom|floor [meadow] [PLAYERS=200] [CREATURES=10000] [OPTION...]
       run.js minestom battle [FIGHTERS=5000] [OPTION...]
options: --warmup S=20, --seconds S=30, and for a peer in Java --jdk HOME and --jvm=OPTION`;
const PATIENCE_MS = 180_000;
const FIGHTERS_PER_PLAYER = 50;
/** What each fighter of Teem's battle does in a second. A peer's battle counts only if it comes this close. */
const BATTLE = { hitsPerSecond: 0.61, killsPerSecond: 0.02, tolerance: 0.15 };

/** @type {Record<string, (setup: Setup) => Peer>} */
const peers = {
  colyseus: () => ({
    env: { NODE_ENV: "production" },
    build: ["npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", "--loglevel=error"],
    server: [process.execPath, "server.js"],
    bots: [process.execPath, "bots.js"],
  }),
  minestom: ({ workload, players, creatures, jdk: chosenJdk, jvm }) => {
    const jdk = findJdk(25, chosenJdk);
    // Without a limit on its size, the heap fills with gigabytes of garbage.
    const heapMiB = 256 + players + Math.ceil(creatures / 100);
    const classPath = "target/classes:target/dependency/*";
    const java = [`${jdk}/bin/java`, "-Dslf4j.internal.verbosity=ERROR", "-cp", classPath];
    return {
      env: { JAVA_HOME: jdk },
      build: ["mvn", "--batch-mode", "--quiet", "compile"],
      server: [...java, `-Xmx${heapMiB}m`, `@${workload}.options`, ...jvm, "peer.Server", workload],
      bots: [...java, "peer.Bots", workload],
    };
  },
  floor: ({ jdk: chosenJdk, jvm }) => {
    const jdk = findJdk(17, chosenJdk);
    return {
      build: [`${jdk}/bin/javac`, "--release", "17", "Floor.java"],
      server: [`${jdk}/bin/java`, ...jvm, "-cp", ".", "Floor", "server"],
      bots: [`${jdk}/bin/java`, "-cp", ".", "Floor", "bots"],
    };
  },
};

/** @type {Set<import('node:child_process').ChildProcess>} */
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
});
for (const signal of /** @type {const} */ (["SIGHUP", "SIGINT", "SIGTERM"])) {
  process.on(signal, () => process.exit(128 + os.constants.signals[signal]));
}

/**
 * @param {string[]} command
 * @param {string} cwd
 * @param {Peer['env']} env
 * @param {import('node:child_process').StdioOptions} stdio
 */
function launch([program = "", ...args], cwd, env, stdio) {
  const child = spawn(program, args, { cwd, env: { ...process.env, ...env }, stdio });
  children.add(child);
  child.on("error", (error) => fail(error.message));
  child.on("exit", () => children.delete(child));
  return child;
}

/**
 * Returns a folder that holds a build of exactly these sources.
 * @param {string} name
 * @param {Peer} peer
 */
async function build(name, peer) {
  const source = fileURLToPath(new URL(name, import.meta.url));
  const files = fs
    .readdirSync(source, { recursive: true, encoding: "utf8" })
    .sort()
    .filter((file) => !/^(node_modules|target)\b/.test(file) && fs.statSync(path.join(source, file)).isFile())
    .map((file) => ({ file, content: fs.readFileSync(path.join(source, file), "utf8") }));
  const digest = createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 12);
  const folder = cacheFolder(`${name}-${digest}`);
  const stamp = path.join(folder, "built");
  if (fs.existsSync(stamp)) return folder;

  fs.rmSync(folder, { recursive: true, force: true });
  for (const { file, content } of files) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content);
  }
  const logFile = path.join(folder, "build.log");
  const log = fs.openSync(logFile, "w");
  const [status] = await once(launch(peer.build, folder, peer.env, ["ignore", log, log]), "exit");
  if (status !== 0) fail(`${fs.readFileSync(logFile)}\nThe build failed in ${folder}.`);
  fs.writeFileSync(stamp, "");
  return folder;
}

/**
 * Starts the server or the bots, and waits until they are ready.
 * @param {string} role
 * @param {string[]} command
 * @param {string} folder
 * @param {Peer['env']} env
 */
async function start(role, command, folder, env) {
  const beganMs = performance.now();
  const child = launch(command, folder, env, ["pipe", "pipe", 2]);
  const { stdin, stdout, pid } = child;
  if (!stdin || !stdout || !pid) return fail(`The ${role} could not be started.`);
  child.on("exit", (status, signal) => fail(`The ${role} ended early (${signal ?? status}).`));
  const lines = createInterface({ input: stdout });
  lines.on("line", (line) => (line.startsWith("{") ? lines.emit("answer", JSON.parse(line)) : console.error(line)));
  const answer = () =>
    once(lines, "answer", { signal: AbortSignal.timeout(PATIENCE_MS) }).then(
      ([value]) => value,
      () => fail(`The ${role} did not answer.`),
    );
  const report = () => {
    stdin.write("\n");
    return answer();
  };
  const { port } = await answer();
  return { port: String(port), pid, report, startMs: performance.now() - beganMs };
}

const clockTicksPerSecond = Number(execFileSync("getconf", ["CLK_TCK"]));

/** @param {number} pid */
function cpuMs(pid) {
  const fields = fs
    .readFileSync(`/proc/${pid}/stat`, "utf8")
    .replace(/^.*\) /, "")
    .split(" ");
  const [user = Number.NaN, system = Number.NaN] = fields.slice(11, 13).map(Number);
  return ((user + system) * 1000) / clockTicksPerSecond;
}

/** @type {(pid: number) => number} */
const rssMiB = (pid) => Number(/VmRSS:\s+(\d+)/.exec(fs.readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
/** @type {(values: number[], share: number) => number} */
const percentile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? Number.NaN;
/** @type {(value: number, digits?: number) => number} */
const round = (value, digits = 0) => Number(value.toFixed(digits));

/**
 * @param {Started} server
 * @param {Started} bots
 */
function sample(server, bots) {
  return Promise.all([
    server.report().then((report) => ({ ...report, cpuMs: cpuMs(server.pid), atS: performance.now() / 1000 })),
    bots.report().then((report) => ({ ...report, atS: performance.now() / 1000 })),
  ]);
}

function readCommandLine() {
  const { values, positionals } = readArguments(USAGE, {
    warmup: { type: "string" },
    seconds: { type: "string" },
    jdk: { type: "string" },
    jvm: { type: "string", multiple: true },
  });
  const [name = "", ...words] = positionals;
  const [workload, ...more] = readWorkloads(words);
  const battle = workload?.name === "battle" && name === "minestom" && workload.sizes.length === 1;
  const meadow = workload?.name === "meadow" && workload.sizes.length === 2;
  if (!workload || !(battle || meadow) || more.length + Object.keys(workload.settings).length > 0) fail(USAGE, 2);
  if (name === "colyseus" && (values.jdk || values.jvm)) fail("Colyseus runs on Node, and has no JVM.", 2);
  const [first = 0, second = first] = workload.sizes;
  const players = battle
    ? whole(`The fighters over ${FIGHTERS_PER_PLAYER}`, first / FIGHTERS_PER_PLAYER, 1)
    : whole("The players", first, 1);
  const setup = { workload: workload.name, players, creatures: second, jdk: values.jdk, jvm: values.jvm ?? [] };
  return {
    ...setup,
    name,
    peer: (Object.hasOwn(peers, name) && peers[name]?.(setup)) || fail(USAGE, 2),
    warmup: whole("--warmup", values.warmup ?? 20, 0),
    seconds: whole("--seconds", values.seconds ?? 30, 1),
  };
}

/**
 * Returns the reasons why a battle cannot be compared with Teem's.
 * @param {{hitsPerSecond: number, killsPerSecond: number, creatures: number, ticksPerSecond: number}} figures
 * @param {number} fighters
 */
function checkBattle(figures, fighters) {
  const wanted = {
    hitsPerSecond: BATTLE.hitsPerSecond * fighters,
    killsPerSecond: BATTLE.killsPerSecond * fighters,
    creatures: fighters,
  };
  const failures = /** @type {(keyof typeof wanted)[]} */ (Object.keys(wanted))
    .filter((key) => !(Math.abs(figures[key] / wanted[key] - 1) <= BATTLE.tolerance))
    .map((key) => `${key}: ${figures[key]} is not within ${100 * BATTLE.tolerance}% of ${round(wanted[key], 1)}`);
  if (figures.ticksPerSecond < 19.5) failures.push("it does not hold 20 ticks a second; compare a smaller battle");
  return failures;
}

/**
 * Teem's driver also lets a battle get this far before its warm-up.
 * @param {Started} server
 * @param {number} wanted
 */
async function awaitDeaths(server, wanted) {
  const deadlineMs = performance.now() + PATIENCE_MS;
  for (let deaths = 0; deaths < wanted; deaths += (await server.report()).kills) {
    if (performance.now() > deadlineMs) fail(`Only ${deaths} fighters have died, so the battle has not begun.`);
    await sleep(250);
  }
}

async function main() {
  const { name, peer, workload, players, creatures, warmup, seconds } = readCommandLine();
  const folder = await build(name, peer);
  const server = await start("server", [...peer.server, `${players}`, `${creatures}`], folder, peer.env);
  const bots = await start("bots", [...peer.bots, `${players}`, server.port], folder, peer.env);

  if (workload === "battle") await awaitDeaths(server, creatures / 4);
  await sleep(warmup * 1000);
  const [servedBefore, receivedBefore] = await sample(server, bots);
  await sleep(seconds * 1000);
  const [served, received] = await sample(server, bots);
  if (served.tickMs.length === 0) fail("The server ran no tick.");

  const measuredS = served.atS - servedBefore.atS;
  const figures = {
    peer: name,
    players,
    creatures: received.scopes && creatures,
    cpuPerTick: round((served.cpuMs - servedBefore.cpuMs) / served.tickMs.length, 2),
    ticksPerSecond: round(served.tickMs.length / measuredS, 1),
    p50: round(percentile(served.tickMs, 0.5), 2),
    p99: round(percentile(served.tickMs, 0.99), 2),
    rssMiB: round(rssMiB(server.pid)),
    BperClientS: round(received.bytes / players / (received.atS - receivedBefore.atS)),
    startMillis: round(server.startMs),
    scope: received.scopes && percentile(received.scopes, 0.5),
  };
  const fight = workload === "battle" && {
    creatures: served.alive,
    hitsPerSecond: round(served.hits / measuredS),
    killsPerSecond: round(served.kills / measuredS, 1),
  };
  const failures = fight ? checkBattle({ ...figures, ...fight }, creatures) : [];
  console.log(JSON.stringify({ ...figures, ...fight, ok: failures.length === 0, failures }));
  if (failures.length > 0) fail(`The run does not count. ${failures.join("; ")}`);
  process.exit(0);
}

main().catch(fail);
