/**
 * How far a late frame moves the estimate. Network delay can only make a frame late, so an early one counts in full.
 */
const LATE_FRAME_WEIGHT = 0.05;

/** Estimates the server's tick between frames. Times are those of `performance.now()`. */
export class ServerClock {
  #ticksPerMs = 0;
  #tick = 0;
  #ms = 0;

  start(tick: number, tickRate: number, nowMs: number): void {
    this.#ticksPerMs = tickRate / 1000;
    this.#tick = tick;
    this.#ms = nowMs;
  }

  observe(frameTick: number, nowMs: number): void {
    const expected = this.tickAt(nowMs);
    const lateness = expected - frameTick;
    const stalled = lateness > this.#ticksPerMs * 1000;
    this.#tick = lateness <= 0 || stalled ? frameTick : expected - lateness * LATE_FRAME_WEIGHT;
    this.#ms = nowMs;
  }

  tickAt(nowMs: number): number {
    return this.#tick + (nowMs - this.#ms) * this.#ticksPerMs;
  }
}
