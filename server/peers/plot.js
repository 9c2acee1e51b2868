#!/usr/bin/env node
// Reads lines that `compare.js --json` printed, one for each load, and prints CPU against load as an SVG.

import { readFileSync } from "node:fs";

/** @typedef {{ peer: string, players: number, cpuPerTick: number }} Run */

const COLORS = { colyseus: "#d9730d", minestom: "#8250df", teem: "#1a7f37", floor: "#6e7781" };
const [LEFT, TOP, WIDTH, HEIGHT] = [50, 40, 460, 240];

const runs = readFileSync(0, "utf8")
  .split("\n")
  .filter((line) => line.trim())
  .flatMap((line) => /** @type {Run[]} */ (JSON.parse(line)))
  .sort((a, b) => a.players - b.players);
const mostPlayers = Math.max(...runs.map((run) => run.players));
const mostMillis = Math.ceil(Math.max(...runs.map((run) => run.cpuPerTick)) / 20) * 20;

/** @param {number} players */
const x = (players) => Math.round(LEFT + (WIDTH * players) / mostPlayers);
/** @param {number} millis */
const y = (millis) => Math.round(TOP + HEIGHT * (1 - millis / mostMillis));
/** @param {number} left @param {number} top @param {string | number} words @param {string} more */
const text = (left, top, words, more) => `<text x="${left}" y="${top}" ${more}>${words}</text>`;

const marks = [text(LEFT, 22, "CPU a tick in ms, by players, each with 50 creatures", 'font-weight="bold"')];
for (let millis = 0; millis <= mostMillis; millis += 20) {
  marks.push(`<path d="M${LEFT} ${y(millis)}h${WIDTH}" stroke="#d8dee4"/>`);
  marks.push(text(LEFT - 8, y(millis) + 4, millis, 'text-anchor="end"'));
}
for (const players of new Set(runs.map((run) => run.players))) {
  marks.push(text(x(players), TOP + HEIGHT + 20, players, 'text-anchor="middle"'));
}
let lastLabel = 0;
const highestFirst = runs.filter((run) => run.players === mostPlayers).sort((a, b) => b.cpuPerTick - a.cpuPerTick);
for (const { peer, cpuPerTick } of highestFirst) {
  const color = COLORS[/** @type {keyof typeof COLORS} */ (peer)];
  const points = runs.filter((run) => run.peer === peer).map((run) => `${x(run.players)},${y(run.cpuPerTick)}`);
  marks.push(`<polyline points="${points.join(" ")}" fill="none" stroke="${color}" stroke-width="2.5"/>`);
  lastLabel = Math.max(y(cpuPerTick), lastLabel + 14);
  marks.push(text(LEFT + WIDTH + 8, lastLabel, `${peer} ${cpuPerTick.toFixed(1)}`, `fill="${color}"`));
}

console.log(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 320" font-family="sans-serif" font-size="13">
<rect width="640" height="320" fill="#fff"/>
${marks.join("\n")}
</svg>`);
