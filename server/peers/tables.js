// Turns the results of a comparison's runs into medians, and prints those and their ratios as Markdown.

/**
 * One run, as a line of the results file. A run that failed has reasons, and may have no figures.
 * @typedef {object} Result
 * @property {string} workload
 * @property {number} warmup
 * @property {number} seconds
 * @property {string} side
 * @property {string} setup
 * @property {number} round
 * @property {Record<string, unknown>} figures
 * @property {string[]} failures
 */
/** @typedef {{side: string, runs: Result[], valid: Result[], medians: Record<string, number>}} Column */
/** @typedef {{workload: string, warmup: number, seconds: number, columns: Column[]}} Table */

/** The figures that the tables show. The results file has all the others too. */
const LABELS = {
  cpuPerTick: "CPU a tick, ms",
  cpuSockets: "of which sockets",
  cpuTick: "of which tick",
  cpuSaving: "of which saving",
  cpuCompiler: "of which JIT compiler",
  cpuCollector: "of which collector",
  ticksPerSecond: "Ticks a second",
  lateTicks: "Late ticks",
  scheduleRestarts: "Schedule restarts",
  restartsSinceStart: "Schedule restarts since the start",
  p50: "Tick p50, ms",
  p99: "Tick p99, ms",
  pauseMax: "Longest pause, ms",
  inputP99: "Input to frame p99, ms",
  rssMiB: "Memory, MiB",
  BperClientS: "Bytes a client a second",
  scope: "In scope",
  hitsPerSecond: "Hits a second",
  killsPerSecond: "Kills a second",
  startMillis: "Start, ms",
  corePercent: "Share of a core, %",
  joinSeconds: "Until all had joined, s",
  cpuPerJoin: "CPU a join, ms",
  cpuRatio: "CPU a tick over that with 10",
  handoverP50: "Handover p50, ticks",
  handoverP99: "Handover p99, ticks",
  databaseRowsPerSecond: "Database rows a second",
  databaseCpuPerSecond: "The database's CPU, ms a second",
};
const RATIOS = { cpuPerTick: "CPU", rssMiB: "Memory", BperClientS: "Bytes", hitsPerSecond: "Hits" };
/** A median would hide one bad run, so these figures are followed by those of each run. */
const SHOWN_FOR_EACH_RUN = ["cpuPerTick", "pauseMax", "scheduleRestarts", "restartsSinceStart"];
/** Each workload's CPU a tick is also given over that of the second, where both were run. */
const PAIRS = [
  ["mesh", "hunt"],
  ["battle 5000", "battle 500"],
  ["cluster 4", "cluster 2"],
  ["cluster 4", "standalone"],
  ["cluster 2", "standalone"],
  ["cluster 1", "standalone"],
];

/** @type {<T>(items: T[], keyOf: (item: T) => unknown) => [T, ...T[]][]} */
function groups(items, keyOf) {
  const byKey = new Map();
  for (const item of items) byKey.set(keyOf(item), [...(byKey.get(keyOf(item)) ?? []), item]);
  return [...byKey.values()];
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

/** @type {(runs: Result[], key: string) => number[]} */
const valuesOf = (runs, key) => runs.map((run) => run.figures[key]).filter((value) => typeof value === "number");
/** @type {<T>(items: [T, ...T[]]) => T} */
const last = (items) => items.at(-1) ?? items[0];

/**
 * Only a side's latest setup counts, and only the latest attempt at each round.
 * @param {[Result, ...Result[]]} results
 * @returns {Column}
 */
function columnOf(results) {
  const { side, setup } = last(results);
  const current = results.filter((run) => run.setup === setup);
  const runs = groups(current, (run) => run.round).map(last);
  const valid = runs.filter((run) => run.failures.length === 0);
  const keys = [...new Set(valid.flatMap((run) => Object.keys(run.figures)))];
  const medians = keys.map((key) => [key, median(valuesOf(valid, key))]).filter(([, value]) => !Number.isNaN(value));
  return { side, runs, valid, medians: Object.fromEntries(medians) };
}

/** @type {(results: Result[]) => Table[]} */
export const summarize = (results) =>
  groups(results, (run) => `${run.workload} ${run.warmup} ${run.seconds}`).map((runs) => ({
    workload: runs[0].workload,
    warmup: runs[0].warmup,
    seconds: runs[0].seconds,
    columns: groups(runs, (run) => run.side).map(columnOf),
  }));

/** @param {number | undefined} value */
const format = (value) =>
  Number.isFinite(value)
    ? Number(value).toLocaleString(
        "en",
        Number(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
      )
    : "";

/** @type {(above: Column | undefined, below: Column | undefined, key: string) => string} */
const ratio = (above, below, key) =>
  above === below ? "" : format(Number(above?.medians[key]) / Number(below?.medians[key]));

/** @type {(head: string[], rows: string[][]) => string} */
const markdown = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** @type {(column: Column, key: string) => string} */
function cell({ medians, valid }, key) {
  const values = valuesOf(valid, key);
  const each =
    SHOWN_FOR_EACH_RUN.includes(key) && new Set(values).size > 1 ? ` (${values.map(format).join(", ")})` : "";
  return format(medians[key]) + each;
}

/** @param {Table} table */
function describe({ workload, warmup, seconds, columns }) {
  const [first] = columns;
  const rows = [
    ["Runs that count", ...columns.map(({ runs, valid }) => `${valid.length} of ${runs.length}`)],
    ...Object.entries(LABELS).map(([key, label]) => [label, ...columns.map((column) => cell(column, key))]),
    ...Object.entries(RATIOS).map(([key, label]) => [
      `**${label}, ${first?.side} over this side**`,
      ...columns.map((column) => ratio(first, column, key)),
    ]),
    [`**CPU, this side over ${first?.side}**`, ...columns.map((column) => ratio(column, first, "cpuPerTick"))],
  ].filter((cells) => cells.slice(1).some(Boolean));
  const failures = columns
    .flatMap(({ runs }) => runs)
    .flatMap((run) => run.failures.map((why) => `\n- ${run.side}, round ${run.round}: ${why}`));
  const head = ["", ...columns.map(({ side }) => side)];
  const table = `### ${workload}, ${warmup} s of warm-up and ${seconds} s\n\n${markdown(head, rows)}`;
  return failures.length > 0 ? `${table}\n${failures.join("")}` : table;
}

/** @param {Table[]} tables */
function comparePairs(tables) {
  const rows = tables.flatMap((above) =>
    tables
      .filter((below) => PAIRS.some(([a, b]) => a === above.workload && b === below.workload))
      .filter((below) => below.warmup === above.warmup && below.seconds === above.seconds)
      .flatMap((below) =>
        above.columns.map((column) => [
          `${above.workload} over ${below.workload}`,
          column.side,
          ratio(
            column,
            below.columns.find(({ side }) => side === column.side),
            "cpuPerTick",
          ),
        ]),
      )
      .filter((cells) => cells.every(Boolean)),
  );
  return rows.length > 0 ? [`### Between workloads\n\n${markdown(["Workloads", "Side", "CPU a tick"], rows)}`] : [];
}

/** @param {Table[]} tables */
export const toMarkdown = (tables) => [...tables.map(describe), ...comparePairs(tables)].join("\n\n");
