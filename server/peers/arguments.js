import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

/**
 * A workload as `teem bench` takes it, with the `key=value` words that follow it on the command line.
 * @typedef {{name: string, sizes: number[], settings: Record<string, string>}} Workload
 */

/**
 * @param {unknown} message
 * @param {number} status
 * @returns {never}
 */
export function fail(message, status = 1) {
  console.error(message);
  process.exit(status);
}

/**
 * Reads the command line, or says what is wrong with it and exits.
 * @template {NonNullable<import("node:util").ParseArgsConfig["options"]>} Options
 * @param {string} usage
 * @param {Options} options
 */
export function readArguments(usage, options) {
  if (process.argv.includes("--help")) {
    console.log(usage);
    process.exit(0);
  }
  try {
    return parseArgs({ allowPositionals: true, options });
  } catch (error) {
    return fail(`${error instanceof Error ? error.message : error}\n${usage}`, 2);
  }
}

/** @type {(name: string, value: unknown, least: number) => number} */
export const whole = (name, value, least) =>
  /^\d+$/.test(String(value)) && Number(value) >= least
    ? Number(value)
    : fail(`${name} must be a whole number of at least ${least}, and is "${value}".`, 2);

/**
 * Each name begins a workload. Numbers with no name before them are the players and creatures of a meadow.
 * @param {string[]} positionals
 * @returns {Workload[]}
 */
export function readWorkloads(positionals) {
  const words = positionals.flatMap((text) => text.match(/\S+/g) ?? []);
  const unnamed = !/^[a-z]+$/.test(words[0] ?? "");
  /** @type {Workload[]} */
  const workloads = [];
  for (const word of unnamed ? ["meadow", ...words] : words) {
    const [key = "", value] = word.split("=");
    const last = workloads.at(-1);
    if (!last || /^[a-z]+$/.test(word)) workloads.push({ name: word, sizes: [], settings: {} });
    else if (value === undefined) last.sizes.push(whole(`A size of ${last.name}`, word, 0));
    else last.settings[key] = value;
  }
  for (const [index, { name, sizes }] of workloads.entries()) {
    if (name === "meadow") {
      sizes[0] ??= 200;
      sizes[1] ??= unnamed && index === 0 ? 10000 : 50 * sizes[0];
    }
    if (name === "battle") sizes[0] ??= 5000;
    if (name === "cluster") sizes[0] ??= 2;
  }
  return workloads;
}

/** @param {string} name */
export const cacheFolder = (name) =>
  path.resolve(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "teem-peers", name);

/**
 * The chosen JDK, or else JAVA_HOME if it is new enough, or else the oldest installed JDK that is.
 * @param {number} least
 * @param {string} [chosen]
 */
export function findJdk(least, chosen) {
  /** @param {string} home */
  const versionOf = (home) => {
    if (!["bin/javac", "release"].every((file) => fs.existsSync(`${home}/${file}`))) return 0;
    return Number(/JAVA_VERSION="(\d+)/.exec(fs.readFileSync(`${home}/release`, "utf8"))?.[1]);
  };
  if (chosen) {
    return versionOf(chosen) >= least
      ? fs.realpathSync(chosen)
      : fail(`${chosen} is not the home of a JDK ${least} or newer.`, 2);
  }
  const root = "/usr/lib/jvm";
  const installed = fs.existsSync(root) ? fs.readdirSync(root).map((name) => `${root}/${name}`) : [];
  installed.sort((a, b) => versionOf(a) - versionOf(b));
  return (
    [process.env.JAVA_HOME, ...installed].find((home) => home && versionOf(home) >= least) ??
    fail(`No JDK ${least} or newer was found; set JAVA_HOME.`)
  );
}
