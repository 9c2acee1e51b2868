import type { Context2D } from "./viewport.js";

export const TAU = 2 * Math.PI;

/** The colors that the canvases share with the style sheet. */
export const COLORS = {
  night: "#0d1117",
  text: "#e8edf2",
  muted: "#93a1b0",
  accent: "#6ee7c0",
  gold: "#ffd166",
  danger: "#ff6b7a",
  player: "#5cc8ff",
  zone: "#7fe3ff",
  effect: "#e08bff",
};

/** A rectangle of the screen. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function contains({ x, y, width, height }: Rect, pointX: number, pointY: number): boolean {
  return pointX >= x && pointX <= x + width && pointY >= y && pointY <= y + height;
}

export function circle(ctx: Context2D, x: number, y: number, radius: number): void {
  ctx.moveTo(x + radius, y);
  ctx.arc(x, y, radius, 0, TAU);
}

/** Strokes whatever `trace` adds to a new path. */
export function stroke(ctx: Context2D, color: string, width: number, trace: () => void, dashes: number[] = []): void {
  ctx.beginPath();
  trace();
  ctx.strokeStyle = color;
  ctx.lineWidth = width;
  ctx.setLineDash(dashes);
  ctx.stroke();
  ctx.setLineDash([]);
}

/** Fills whatever `trace` adds to a new path, with a dark outline that keeps it visible on any terrain. */
export function fillOutlined(ctx: Context2D, color: string, trace: () => void): void {
  stroke(ctx, "#0d1117cc", 2.6, trace);
  ctx.fillStyle = color;
  ctx.fill();
}

const FONT = '500 11px Inter, system-ui, "Segoe UI", sans-serif';
const MAX_LABEL_LENGTH = 28;

/** Paints one frame's text labels on dark backgrounds. A label that would overlap an earlier one is skipped. */
export class LabelPainter {
  readonly #ctx: Context2D;
  readonly #taken: Rect[] = [];

  constructor(ctx: Context2D) {
    this.#ctx = ctx;
    ctx.font = FONT;
    ctx.textBaseline = "middle";
  }

  /**
   * Paints a label, and returns its rectangle unless it was skipped. `anchor` is the fraction of its width left of x.
   */
  add(x: number, y: number, anchor: number, name: string, note: string, color: string): Rect | undefined {
    const ctx = this.#ctx;
    const text = name.length > MAX_LABEL_LENGTH ? `${name.slice(0, MAX_LABEL_LENGTH - 1)}…` : name;
    const nameWidth = ctx.measureText(text).width;
    const width = 14 + nameWidth + (note ? 6 + ctx.measureText(note).width : 0);
    const rect = { x: Math.round(x - anchor * width), y: Math.round(y), width, height: 19 };
    if (this.#taken.some((other) => overlap(rect, other))) return undefined;
    this.#taken.push(rect);
    ctx.fillStyle = "#0d1117c8";
    ctx.beginPath();
    ctx.roundRect(rect.x, rect.y, width, rect.height, 5);
    ctx.fill();
    ctx.fillStyle = note ? COLORS.text : color;
    ctx.fillText(text, rect.x + 7, rect.y + 10);
    ctx.fillStyle = color;
    ctx.fillText(note, rect.x + 13 + nameWidth, rect.y + 10);
    return rect;
  }
}

function overlap(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
