import { parseArgs } from "node:util";

/**
 * @param {unknown} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Reads `[PLAYERS] [CREATURES] [--warmup S] [--seconds S]`, or prints the usage and exits.
 * @param {string[]} args
 * @param {string} usage
 * @param {Record<string, {type: "string" | "boolean"}>} more the caller's own options
 */
export function readWorkload(args, usage, more = {}) {
  /** @returns {never} */
  const refuse = () => {
    console.error(usage);
    process.exit(args.includes("--help") ? 0 : 2);
  };
  /** @type {(value: unknown, least: number) => number} */
  const whole = (value, least) => (/^\d+$/.test(String(value)) && Number(value) >= least ? Number(value) : refuse());
  /** @type {typeof more} */
  const options = { ...more, warmup: { type: "string" }, seconds: { type: "string" } };
  try {
    const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
    const [players = 200, creatures = 10000, ...extra] = positionals;
    if (extra.length > 0) refuse();
    return {
      players: whole(players, 1),
      creatures: whole(creatures, 0),
      warmup: whole(values.warmup ?? 20, 0),
      seconds: whole(values.seconds ?? 30, 1),
      values,
    };
  } catch {
    return refuse();
  }
}
