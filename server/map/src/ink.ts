import type { Catalog } from "teem-client";
import type { Pen } from "./stage.js";

export const TURN = 2 * Math.PI;

/** The colors that the canvases share with the style sheet. */
export const INK = {
  night: "#0d1117",
  text: "#e8edf2",
  muted: "#93a1b0",
  accent: "#6ee7c0",
  gold: "#ffd166",
  danger: "#ff6b7a",
  player: "#5cc8ff",
};

const HUES = [
  "#c9a284",
  "#ffa94d",
  "#f9a8dc",
  "#fff07a",
  "#8ef0e4",
  "#c3a6ff",
  "#ffffff",
  "#c9f27a",
  "#9db8ff",
  "#b8c2cc",
];
const HOSTILE_HUES = ["#ff4d63", "#d65cff", "#ff5cb3", "#ff6a2a"];

/** Gives each archetype a color. Reds are kept for the category "monster", where a world has one. */
export function huesOf(catalog: Catalog): Map<string, string> {
  const hues = new Map<string, string>();
  const names = Object.keys(catalog.archetypes).sort();
  for (const palette of [HUES, HOSTILE_HUES]) {
    names
      .filter((name) => (catalog.archetypes[name]?.category === "monster") === (palette === HOSTILE_HUES))
      .forEach((name, index) => {
        hues.set(name, palette[index % palette.length] ?? INK.text);
      });
  }
  return hues;
}

/** A rectangle of the screen. */
export interface Spot {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function covers({ x, y, width, height }: Spot, pointX: number, pointY: number): boolean {
  return pointX >= x && pointX <= x + width && pointY >= y && pointY <= y + height;
}

export function circle(pen: Pen, x: number, y: number, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, TURN);
}

/** Strokes whatever `trace` adds to a new path. */
export function stroke(pen: Pen, color: string, width: number, trace: () => void, dashes: number[] = []): void {
  pen.beginPath();
  trace();
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
  pen.setLineDash([]);
}

/** Fills whatever `trace` adds to a new path, over a dark edge that sets it off from any ground. */
export function fillEdged(pen: Pen, color: string, trace: () => void): void {
  stroke(pen, "#0d1117cc", 2.6, trace);
  pen.fillStyle = color;
  pen.fill();
}

const FONT = '500 11px Inter, system-ui, "Segoe UI", sans-serif';
const LONGEST_LABEL = 28;

/** Paints labels on dark chips, and leaves out one that would cover an earlier one. */
export class Chips {
  readonly #pen: Pen;
  readonly #taken: Spot[] = [];

  constructor(pen: Pen) {
    this.#pen = pen;
    pen.font = FONT;
    pen.textBaseline = "middle";
  }

  /** `anchor` is the share of its width that lies left of x. */
  add(x: number, y: number, anchor: number, name: string, note: string, color: string): Spot | undefined {
    const pen = this.#pen;
    const words = name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL - 1)}…` : name;
    const nameWidth = pen.measureText(words).width;
    const width = 14 + nameWidth + (note ? 6 + pen.measureText(note).width : 0);
    const spot = { x: Math.round(x - anchor * width), y: Math.round(y), width, height: 19 };
    if (this.#taken.some((other) => overlap(spot, other))) return undefined;
    this.#taken.push(spot);
    pen.fillStyle = "#0d1117c8";
    pen.beginPath();
    pen.roundRect(spot.x, spot.y, width, spot.height, 5);
    pen.fill();
    pen.fillStyle = note ? INK.text : color;
    pen.fillText(words, spot.x + 7, spot.y + 10);
    pen.fillStyle = color;
    pen.fillText(note, spot.x + 13 + nameWidth, spot.y + 10);
    return spot;
  }
}

function overlap(a: Spot, b: Spot): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
