// The sides of a comparison, and the command that runs a workload on each. Every command prints one line of JSON.

import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { cacheFolder, fail, findJdk } from "./arguments.js";

/**
 * @typedef {object} Side
 * @property {string} setup changes with anything that would change this side's figures
 * @property {(workload: string) => boolean} knows
 * @property {(workload: string) => string[]} command takes the arguments of `teem bench` after it
 * @property {Record<string, string>} [env]
 */
/** @typedef {{jdk?: string, jvm: string[]}} Jvm */

/** @type {Record<string, string[]>} */
export const WORKLOADS_OF_PEERS = { colyseus: ["meadow"], minestom: ["meadow", "battle"], floor: ["meadow"] };
/** The driver saves these worlds before the server starts, in a format that an earlier jar may not read. */
const PREPARED_WORLDS = ["asleep", "settle"];

/** @param {string} file */
const beside = (file) => fileURLToPath(new URL(file, import.meta.url));
/** @type {(jdk: string) => string} */
const javaOf = (jdk) => `${jdk}/bin/java`;

/** @param {(string | Buffer)[]} parts */
const digestOf = (parts) =>
  parts
    .reduce((hash, part) => hash.update(part), createHash("sha256"))
    .digest("hex")
    .slice(0, 12);

/**
 * The files of options that `teem bench --jar` gives this jar.
 * @param {string} jar
 */
function optionFilesOf(jar) {
  if (!fs.existsSync(jar)) fail(`There is no jar at ${jar}.`, 2);
  const folder =
    [".", ".."].map((up) => path.resolve(jar, "..", up)).find((found) => fs.existsSync(`${found}/jvm.options`)) ??
    fail(`The jvm.options of its release must be beside ${jar}, or one folder above it.`, 2);
  return ["jvm.options", "serial-gc.options"].map((file) => `${folder}/${file}`).filter((file) => fs.existsSync(file));
}

/** @type {(jar: string, jdk: string) => string[]} */
const benchOf = (jar, jdk) => [javaOf(jdk), ...optionFilesOf(jar).map((file) => `@${file}`), "-jar", jar, "bench"];

/** @type {(jar: string, jdk: string) => string[]} */
export function workloadsOf(jar, jdk) {
  const [java = "", ...args] = benchOf(jar, jdk);
  const help = execFileSync(java, [...args, "--help"], { encoding: "utf8" });
  return [...help.matchAll(/^ {2}([a-z]+) /gm)].map(([, name = ""]) => name);
}

/** Builds this checkout's jar if it is older than its sources. */
export function buildJar() {
  if (spawnSync(beside("../../teem"), ["--version"], { stdio: ["ignore", "ignore", "inherit"] }).status !== 0) {
    fail("Teem could not be built, so there is nothing to compare.");
  }
  return beside("../target/teem.jar");
}

/**
 * A jar's server under the clients of the driver's jar.
 * @param {string} jar
 * @param {Jvm} chosen
 * @param {{jar: string, jdk: string}} driver
 * @returns {Side}
 */
export function jarSide(jar, { jdk: chosenJdk, jvm }, driver) {
  const jdk = findJdk(17, chosenJdk);
  const files = [jar, ...optionFilesOf(jar)].map((file) => fs.readFileSync(file));
  const isDriver = files[0]?.equals(fs.readFileSync(driver.jar));
  // The rush needs nothing of a server but the meadow.
  const known = isDriver ? undefined : [...workloadsOf(jar, jdk), "rush"];
  const options = ["--json", ...jvm.map((option) => `--jvm=${option}`)];
  return {
    setup: digestOf([...files, jdk, ...jvm]),
    knows: (workload) => known?.includes(workload) ?? true,
    command: (workload) =>
      !isDriver && PREPARED_WORLDS.includes(workload)
        ? [...benchOf(jar, jdk), ...options]
        : [...benchOf(driver.jar, driver.jdk), ...options, `--jar=${jar}`, `--jdk=${jdk}`],
  };
}

/**
 * The driver's jar as the image runs it. This lays out the image's files in the cache folder, and trains there.
 * @param {Jvm} chosen
 * @param {{jar: string, jdk: string}} driver
 * @returns {Side}
 */
export function imageSide({ jdk: chosenJdk, jvm }, driver) {
  const jdk = findJdk(25, chosenJdk);
  const options = ["../jvm.options", "../../deploy/image/jvm.options"].map((file) => fs.readFileSync(beside(file)));
  const folder = cacheFolder(`image-${digestOf([fs.readFileSync(driver.jar), ...options, jdk])}`);
  const [jar, cache, natives] = [`${folder}/teem.jar`, `${folder}/teem.aot`, `${folder}/native`];
  const nativeOptions = [`-Djava.library.path=${natives}`, `-Dteem.native.dir=${natives}`];
  if (!fs.existsSync(`${folder}/built`)) {
    console.error("Training the image's ahead-of-time cache...");
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder, { recursive: true });
    fs.copyFileSync(driver.jar, jar);
    fs.writeFileSync(`${folder}/jvm.options`, options.join("\n"));
    const training = [...nativeOptions, "-Xmx512m", `-XX:AOTCacheOutput=${cache}`, "-jar", jar, "train"];
    for (const args of [["-jar", jar, "unpack-natives", natives], training]) {
      const step = spawnSync(javaOf(jdk), [`@${folder}/jvm.options`, ...args], { encoding: "utf8" });
      if (step.status !== 0) fail(`${step.stderr}The image's files could not be made in ${folder}.`);
    }
    fs.writeFileSync(`${folder}/built`, "");
  }
  const serving = [...nativeOptions, `-XX:AOTCache=${cache}`, "-XX:MaxRAMPercentage=50", ...jvm];
  return { ...jarSide(jar, { jdk, jvm: serving }, driver), env: { MALLOC_ARENA_MAX: "2" } };
}

/**
 * @param {string} name
 * @param {Jvm} chosen
 * @returns {Side}
 */
export function peerSide(name, { jdk, jvm }) {
  const options = [...(jdk ? [`--jdk=${findJdk(17, jdk)}`] : []), ...jvm.map((option) => `--jvm=${option}`)];
  return {
    setup: digestOf(options),
    knows: (workload) => WORKLOADS_OF_PEERS[name]?.includes(workload) ?? false,
    command: () => [process.execPath, beside("run.js"), name, ...options],
  };
}
