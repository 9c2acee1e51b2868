import type { Scope } from "teem-client";
import type { Camera } from "./camera.js";
import { clockAt } from "./daylight.js";
import { button, byId, element, formatCount, meter, patchChildren, showRows } from "./dom.js";
import { COLORS } from "./drawing.js";
import type { EntityLayer } from "./entity-layer.js";
import type { Inspector } from "./inspector.js";
import { describeRules } from "./overlay-layer.js";
import type { Box, CapUse, Flag, Overlay, SpawnSource, Subject, Zone } from "./responses.js";
import { exceedsSubscription } from "./space-subscription.js";

const INSPECTOR_WIDTH_PIXELS = 350;
/** As in the style sheet, which puts the inspector below the map on such a screen. */
const NARROW_SCREEN = "(max-width: 760px)";
const TICK_HISTORY_LENGTH = 120;

/** The panel beside a space. It shows the creature counts, caps, spawn sources, zones, flags and the tick time. */
export class Sidebar {
  readonly #scope: Scope;
  readonly #inspector: Inspector;
  readonly #camera: Camera;
  readonly #tickMillis: number[] = [];

  constructor(scope: Scope, inspector: Inspector, camera: Camera) {
    this.#camera = camera;
    this.#scope = scope;
    this.#inspector = inspector;
  }

  show(overlay: Overlay, entityLayer: EntityLayer): void {
    const { dayTicks, dayOffsetTicks } = this.#scope.catalog;
    const { time, night } = clockAt(overlay.tick + dayOffsetTicks, dayTicks);
    byId("clock").textContent = time;
    byId("clock").classList.toggle("night", night);
    byId("node").hidden = !overlay.node;
    byId("node").textContent = `On the node ${overlay.node}`;
    this.#showLegend(entityLayer);
    byId("zoomed-out").hidden = !exceedsSubscription(this.#camera);
    patchChildren(byId("caps"), overlay.caps.map(capRow));
    showRows("nests", overlay.nests, (source) => this.#sourceRow(source));
    showRows("zones", overlay.zones, (zone) => this.#zoneRow(zone));
    patchChildren(byId("flags"), overlay.flags.map(flagRow));
    this.#showTickTime(overlay.tickMillis);
  }

  #showLegend({ creaturesByArchetype, colors }: EntityLayer): void {
    const rows = [...colors].map(([archetype, color]) => {
      const count = creaturesByArchetype.get(archetype)?.length ?? 0;
      const dot = element("i", "");
      dot.style.background = color;
      return element(
        "li",
        count ? "" : "absent",
        dot,
        element("span", "name", archetype),
        element("span", "figure", formatCount(count)),
      );
    });
    patchChildren(byId("legend"), rows);
    byId("creature-count").textContent =
      `${formatCount([...creaturesByArchetype.values()].reduce((sum, group) => sum + group.length, 0))} shown`;
  }

  /** Returns a row that opens a subject in the inspector, and centers its box in the uncovered part of the map. */
  #row(className: string, subject: Subject, box: Box | null, content: Node[]): Node {
    const selected = this.#inspector.subject;
    const chosen = selected?.kind === subject.kind && selected.name === subject.name ? "chosen" : "";
    const focus = () => {
      this.#inspector.open(subject);
      const beside = matchMedia(NARROW_SCREEN).matches ? 0 : INSPECTOR_WIDTH_PIXELS / 2 / this.#camera.scale;
      if (box) this.#camera.lookAt((box.min.x + box.max.x) / 2 + beside, (box.min.z + box.max.z) / 2);
    };
    return button(`${className} ${chosen}`, focus, ...content);
  }

  #sourceRow({ kind, name, box, band, state, alive, maxAlive }: SpawnSource): Node {
    const count = band ? `${alive} · ${maxAlive} each` : `${alive} / ${maxAlive}`;
    const content = meter(name, count, maxAlive === 0 ? 1 : alive / maxAlive);
    if (state !== "ACTIVE") content[2] = element("span", `tag ${state.toLowerCase()}`, state.toLowerCase());
    // A source with a spawn band has a limit for each player, which the total count cannot be measured against.
    return this.#row(`meter inline ${band ? "each" : ""}`, { kind, name }, box, content);
  }

  #zoneRow(zone: Zone): Node {
    const content = [element("span", "name", zone.name), element("span", "figure", describeRules(zone))];
    return this.#row("row", { kind: "zone", name: zone.name }, zone.box, content);
  }

  #showTickTime({ mean, p99 }: Overlay["tickMillis"]): void {
    const readings = this.#tickMillis;
    if (readings.push(mean) > TICK_HISTORY_LENGTH) readings.shift();
    const budget = 1000 / this.#scope.welcome.tickRate;
    byId("tick-mean").textContent = `${mean.toFixed(2)} ms`;
    byId("tick-note").textContent = `p99 ${p99.toFixed(1)} of ${budget.toFixed(0)} ms`;
    const top = 1.3 * Math.max(...readings, 0.1);
    const x = (index: number) => (100 * index) / Math.max(1, readings.length - 1);
    const line = readings.map((millis, index) => `${x(index)},${30 - (30 * millis) / top}`).join(" ");
    byId("spark-line").setAttribute("points", line);
    byId("spark-area").setAttribute("points", `0,30 ${line} 100,30`);
    byId("spark").style.color = p99 > budget ? COLORS.danger : COLORS.accent;
  }
}

function flagRow({ name, on, own }: Flag): Node {
  return element(
    "div",
    "row",
    element("span", "name", name),
    element("span", "figure", own ? "set for this space" : ""),
    element("span", on ? "tag on" : "tag", on ? "on" : "off"),
  );
}

function capRow({ cap, name, count, limit }: CapUse): Node {
  const label = {
    CATEGORY: name,
    PER_PLAYER: `${name} per player`,
    AMBIENT_CAP: "ambient",
    ENCOUNTER_CEILING: "encounter",
    ENTITY_LIMIT: "entities",
  }[cap];
  const short = limit >= 10_000 && limit % 1000 === 0 ? `${limit / 1000}k` : String(limit);
  return element("div", "meter inline", ...meter(label, `${count} / ${short}`, limit === 0 ? 1 : count / limit));
}
