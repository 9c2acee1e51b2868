import { createInterface } from "node:readline";

export const TICK_MS = 50;
const PLOT = 128;
// A player who circles around this point of the plot crosses no border of a region or a chunk.
const HOME = 72;

/** The layout of the benchmark's ground: one square plot for each player, in rows. */
export class Meadow {
  /** @param {number} players */
  constructor(players) {
    this.players = players;
    this.columns = Math.ceil(Math.sqrt(players));
    this.width = this.columns * PLOT;
    this.depth = Math.ceil(players / this.columns) * PLOT;
  }

  /**
   * @param {number} x
   * @param {number} z
   */
  contains(x, z) {
    return x >= 0 && x < this.width && z >= 0 && z < this.depth;
  }

  /**
   * On a circle of radius 4, one radian a second is 4 blocks a second.
   * @param {number} player
   * @param {number} seconds
   */
  playerPose(player, seconds) {
    const angle = player + seconds;
    return { ...this.#inPlot(player, HOME + 4 * Math.cos(angle), HOME + 4 * Math.sin(angle)), yaw: angle };
  }

  /** @param {number} creature */
  creatureStart(creature) {
    return this.#inPlot(creature % this.players, Math.random() * PLOT, Math.random() * PLOT);
  }

  /**
   * @param {number} plot
   * @param {number} x
   * @param {number} z
   */
  #inPlot(plot, x, z) {
    return { x: (plot % this.columns) * PLOT + x, z: Math.floor(plot / this.columns) * PLOT + z };
  }
}

/**
 * Says that this process is ready, then answers each line from run.js with a report.
 * @param {object} ready
 * @param {() => object} report
 */
export function answerRunner(ready, report) {
  createInterface({ input: process.stdin })
    .on("line", () => console.log(JSON.stringify(report())))
    .on("close", () => process.exit(0));
  console.log(JSON.stringify(ready));
}
