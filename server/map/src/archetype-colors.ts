import type { Catalog } from "teem-client";

const STORAGE_KEY = "teem-map-colors";
const PALETTE = [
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
  "#3fc9a0",
  "#8a5a2b",
];
/** Reds are kept for the category "monster", where a world has one. */
const MONSTER_PALETTE = ["#ff4d63", "#d65cff", "#ff5cb3", "#ff6a2a"];

/**
 * Gives each archetype a color, in the order of their names. The browser remembers the colors, so an archetype keeps
 * its own when others are added or removed. A new archetype gets the color that is used least.
 */
export function archetypeColors(catalog: Catalog): Map<string, string> {
  const remembered = new URLSearchParams(localStorage.getItem(STORAGE_KEY) ?? "");
  const paletteOf = (name: string) => (catalog.archetypes[name]?.category === "monster" ? MONSTER_PALETTE : PALETTE);
  const colors = new Map<string, string>();
  const uses = new Map<string, number>();
  const usesOf = (color: string) => uses.get(color) ?? 0;
  const assign = (name: string, color: string) => {
    colors.set(name, color);
    uses.set(color, usesOf(color) + 1);
  };
  for (const name of Object.keys(catalog.archetypes).sort()) {
    assign(name, paletteOf(name).find((color) => color === remembered.get(name)) ?? "");
  }
  for (const [name, color] of colors) {
    if (color) continue;
    const leastUsed = paletteOf(name).reduce((best, other) => (usesOf(other) < usesOf(best) ? other : best));
    assign(name, leastUsed);
  }
  localStorage.setItem(STORAGE_KEY, new URLSearchParams([...colors]).toString());
  return colors;
}
