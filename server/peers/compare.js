#!/usr/bin/env node
// Runs workloads on Teem and on its peers in interleaved rounds, and prints the medians and their ratios.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fail, findJdk, readArguments, readWorkloads, whole } from "./arguments.js";
import { buildJar, imageSide, jarSide, peerSide, WORKLOADS_OF_PEERS, workloadsOf } from "./sides.js";
import { summarize, toMarkdown } from "./tables.js";

/** @typedef {import("./sides.js").Side} Side */
/** @typedef {import("./tables.js").Result} Result */
/** @typedef {Omit<Result, "figures" | "failures">} Run */

const PEERS = Object.keys(WORKLOADS_OF_PEERS);
const USAGE = `usage: compare.js [WORKLOAD [SIZE...] [sides=A,B] [warmup=S] [seconds=S] [rounds=N]]... [OPTION...]

  --peers A,B        the sides beside teem: ${PEERS.join(", ")}, image, or the name of a jar. Default: all but image.
  --jar SIDE=FILE    adds a jar of any release as a side. teem=FILE takes the place of building this checkout.
  --jdk SIDE=HOME    the JDK of a side's server, or with "clients" that of the clients of every jar
  --jvm SIDE=OPTION  one more option for the JVM of a side's server
  --warmup S         default 20
  --seconds S        default 30
  --rounds N         default 3. With 0, it only prepares the jars and prints the results so far.
  --out FILE         adds each result to this file, and skips the runs that have succeeded there
  --json             prints a line of medians for each workload, in place of the tables`;
const CAVEAT =
  "Colyseus, Minestom and the floor do other work than Teem: server/peers/README.md lists the differences.";

const { values, positionals } = readArguments(USAGE, {
  peers: { type: "string" },
  jar: { type: "string", multiple: true },
  jdk: { type: "string", multiple: true },
  jvm: { type: "string", multiple: true },
  warmup: { type: "string" },
  seconds: { type: "string" },
  rounds: { type: "string" },
  out: { type: "string" },
  json: { type: "boolean" },
});

/** @param {"jar" | "jdk" | "jvm"} option */
const bySide = (option) =>
  (values[option] ?? []).map((text) => {
    const [, side = "", value = ""] = /^([\w.-]+)=(.+)$/.exec(text) ?? fail(`--${option} takes SIDE=VALUE.`, 2);
    return { side, value };
  });
/** @type {(option: "jar" | "jdk" | "jvm", name: string) => string[]} */
const chosen = (option, name) => bySide(option).flatMap(({ side, value }) => (side === name ? [value] : []));

/** @type {(what: string, given: string[], known: string[]) => void} */
function requireKnown(what, given, known) {
  const unknown = given.find((name) => !known.includes(name));
  if (unknown !== undefined) fail(`There is no ${what} "${unknown}"; there are ${known.join(", ")}.`, 2);
}

/** Checks the whole command line, so that a mistake does not surface in the middle of a long comparison. */
function readPlans() {
  const jars = [...new Set(bySide("jar").map(({ side }) => side))].filter((side) => side !== "teem");
  const builtIn = ["teem", "image", ...PEERS];
  const taken = jars.find((side) => [...builtIn, "clients"].includes(side));
  if (taken) fail(`A jar cannot be named ${taken}.`, 2);
  const sideNames = [...builtIn, ...jars];
  const javaSides = sideNames.filter((side) => side !== "colyseus");
  requireKnown(
    "side in Java",
    bySide("jdk").map(({ side }) => side),
    [...javaSides, "clients"],
  );
  requireKnown(
    "side in Java",
    bySide("jvm").map(({ side }) => side),
    javaSides,
  );
  const peers = values.peers?.split(",").filter(Boolean) ?? [...jars, ...PEERS];
  return readWorkloads(positionals).map(({ name, sizes, settings }) => {
    requireKnown("setting", Object.keys(settings), ["sides", "warmup", "seconds", "rounds"]);
    const sides = [...new Set(settings.sides?.split(",") ?? ["teem", ...peers])];
    requireKnown("side", sides, sideNames);
    return {
      name,
      workload: [name, ...sizes].join(" "),
      sides,
      warmup: whole("warmup", settings.warmup ?? values.warmup ?? 20, 0),
      seconds: whole("seconds", settings.seconds ?? values.seconds ?? 30, 1),
      rounds: whole("rounds", settings.rounds ?? values.rounds ?? 3, 0),
    };
  });
}

/** @param {ReturnType<typeof readPlans>} plans */
function prepareSides(plans) {
  const driver = { jar: chosen("jar", "teem").at(-1) ?? buildJar(), jdk: findJdk(17, chosen("jdk", "clients").at(-1)) };
  requireKnown(
    "workload",
    plans.map(({ name }) => name),
    workloadsOf(driver.jar, driver.jdk),
  );
  /** @param {string} name */
  const sideOf = (name) => {
    const jvm = { jdk: chosen("jdk", name).at(-1), jvm: chosen("jvm", name) };
    if (PEERS.includes(name)) return peerSide(name, jvm);
    return name === "image" ? imageSide(jvm, driver) : jarSide(chosen("jar", name).at(-1) ?? driver.jar, jvm, driver);
  };
  return new Map([...new Set(plans.flatMap(({ sides }) => sides))].map((name) => [name, sideOf(name)]));
}

/**
 * Lists every run in order. Each round covers all workloads, and every second round takes their sides in reverse.
 * @param {ReturnType<typeof readPlans>} plans
 */
function schedule(plans) {
  const sides = prepareSides(plans);
  const runs = plans.flatMap(({ name, workload, sides: names, warmup, seconds, rounds }) => {
    const able = names.flatMap((sideName) => {
      const side = sides.get(sideName);
      if (side?.knows(name)) return [{ sideName, side }];
      console.error(`${sideName} has no workload ${name}, and is left out of it.`);
      return [];
    });
    return Array.from({ length: rounds }, (_, index) =>
      (index % 2 === 0 ? able : able.toReversed()).map(({ sideName, side }) => ({
        side,
        run: { workload, warmup, seconds, side: sideName, setup: side.setup, round: index + 1 },
      })),
    ).flat();
  });
  return runs.toSorted((a, b) => a.run.round - b.run.round);
}

/**
 * @param {Side} side
 * @param {Run} run
 * @returns {Result}
 */
function measure(side, run) {
  const [name = "", ...sizes] = run.workload.split(" ");
  const [program = "", ...args] = side.command(name);
  const child = spawnSync(program, [...args, name, ...sizes, `--warmup=${run.warmup}`, `--seconds=${run.seconds}`], {
    encoding: "utf8",
    env: { ...process.env, ...side.env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  if (!child.stdout?.startsWith("{")) {
    const why = child.error?.message ?? `it ended with ${child.signal ?? child.status}, and gave no figures`;
    return { ...run, figures: {}, failures: [why] };
  }
  const { failures, ...figures } = JSON.parse(child.stdout);
  return { ...run, figures, failures };
}

/** @type {(file: string) => Result[]} */
function readResults(file) {
  try {
    const lines = fs.readFileSync(file, { encoding: "utf8", flag: "a+" }).split("\n");
    return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  } catch (error) {
    return fail(`${file} cannot be used for results: ${error}`, 2);
  }
}

/** @type {(run: Run) => string} */
const keyOf = ({ workload, warmup, seconds, side, setup, round }) =>
  JSON.stringify([workload, warmup, seconds, side, setup, round]);

const plans = readPlans();
const results = values.out ? readResults(values.out) : [];
const done = new Set(results.filter(({ failures }) => failures.length === 0).map(keyOf));
const pending = schedule(plans).filter(({ run }) => !done.has(keyOf(run)));
let failed = 0;
for (const [index, { side, run }] of pending.entries()) {
  const title = `Run ${index + 1} of ${pending.length}, round ${run.round}: ${run.workload} on ${run.side}`;
  console.error(title);
  const beganMs = performance.now();
  const result = measure(side, run);
  results.push(result);
  if (values.out) fs.appendFileSync(values.out, `${JSON.stringify(result)}\n`);
  failed += result.failures.length > 0 ? 1 : 0;
  const outcome = result.failures.length > 0 ? "failed" : `${result.figures.cpuPerTick} ms of CPU a tick`;
  console.error(`${title}: ${outcome}, in ${Math.round((performance.now() - beganMs) / 1000)} s`);
}

const tables = summarize(results);
if (values.json) {
  for (const { workload, columns } of tables) {
    const measured = columns.filter(({ valid }) => valid.length > 0);
    console.log(JSON.stringify(measured.map(({ side, medians }) => ({ peer: side, workload, ...medians }))));
  }
} else {
  console.log(toMarkdown(tables));
  if (results.some(({ side }) => PEERS.includes(side))) console.log(`\n${CAVEAT}`);
}
if (failed > 0) fail(`${failed} of ${pending.length} runs failed, and are left out.`);
