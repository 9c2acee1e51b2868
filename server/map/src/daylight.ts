import { clamp } from "./camera.js";

/** How much of the day has gone since noon, from 0 to 1. Tick 0 is noon, and the middle half is night. */
function sinceNoon(tick: number, dayTicks: number): number {
  return dayTicks === 0 ? 0 : (tick % dayTicks) / dayTicks;
}

/**
 * Returns the darkness, from 0 by day to 1 at night. It is rounded to 64 steps, since each change repaints the terrain.
 */
export function darknessAt(tick: number, dayTicks: number): number {
  const sun = Math.cos(2 * Math.PI * sinceNoon(tick, dayTicks));
  return Math.round(64 * clamp(0.5 - sun / 0.5, 0, 1)) / 64;
}

export function clockAt(tick: number, dayTicks: number): { time: string; night: boolean } {
  const share = sinceNoon(tick, dayTicks);
  const minutes = Math.floor((share + 0.5) * 1440) % 1440;
  const time = [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
  return { time, night: share >= 0.25 && share < 0.75 };
}
