import { setTimeout as sleep } from "node:timers/promises";

/** Resolves with the first truthy value of `probe`, or fails after 30 seconds. */
export async function until(what, probe) {
  const deadline = performance.now() + 30_000;
  while (performance.now() < deadline) {
    const value = probe();
    if (value) return value;
    await sleep(5);
  }
  throw new Error(`gave up waiting until ${what}`);
}
