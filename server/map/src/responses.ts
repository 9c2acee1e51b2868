/**
 * The JSON responses of the map's routes. The records in the Java package `dev.teem.server.map` document the fields.
 */

export interface Cell {
  x: number;
  y: number;
  z: number;
}

export interface Box {
  min: Cell;
  max: Cell;
}

export interface ContentStatus {
  reloads: number;
  faults: string[];
}

export interface MapStatus {
  name: string;
  universe: boolean;
  content: ContentStatus;
}

export interface MapBootstrap {
  name: string;
  role: string;
  wsPort: number;
  tls: boolean;
  universe: boolean;
  start: string;
  spaces: { name: string; players: number; node: string }[];
  unanswered: string[];
}

export interface CapUse {
  cap: "CATEGORY" | "PER_PLAYER" | "AMBIENT_CAP" | "ENCOUNTER_CEILING" | "ENTITY_LIMIT";
  name: string;
  count: number;
  limit: number;
}

export interface SpawnSource {
  kind: "spawner" | "director";
  name: string;
  box: Box | null;
  points: Cell[];
  band: { min: number; max: number | "Infinity" } | null;
  state: "ACTIVE" | "ASLEEP" | "DISABLED";
  alive: number;
  maxAlive: number;
}

export interface Zone {
  name: string;
  box: Box;
  pvp: boolean | null;
  build: boolean | null;
}

export interface Flag {
  name: string;
  on: boolean;
  own: boolean;
}

export interface SpawnMarker {
  tick: number;
  kind: "MADE" | "GONE" | "SEEN" | "REJECTED";
  nest: string;
  at: Cell;
  words: string;
}

export interface Overlay {
  tick: number;
  node: string;
  tickMillis: { mean: number; p99: number };
  start: Cell;
  level: string;
  caps: CapUse[];
  nests: SpawnSource[];
  zones: Zone[];
  flags: Flag[];
  doors: { name: string; at: Cell; inside: number; hospital: boolean }[];
  cones: { player: number; degrees: number }[];
  tethers: { holder: number; target: number; building: string }[];
  marks: SpawnMarker[];
}

export interface LevelSummary {
  version: string;
  bounds: Box;
  top: number;
  step: number;
  slope: number;
  floors: number[];
}

export interface NavMeshView {
  profiles: string[];
  shown: string;
  polygons: number[][];
}

export interface Subject {
  kind: "spawner" | "director" | "building" | "zone" | "entity";
  name: string;
}

export interface InspectorView {
  title: string;
  what: string;
  why: string;
  target: number;
  facts: { label: string; value: string; subject: Subject | null }[];
  rejections: { label: string; count: number }[];
  trace: { tick: number; words: string }[];
}

export interface Footprint {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface StarMap {
  width: number;
  height: number;
  galaxies: { name: string; footprint: Footprint }[];
  sectors: Footprint[];
  systems: number[];
}

export interface Ring {
  radius: number;
  holdings: number;
  systems: number;
  held: number[];
  homes: { player: string; space: string; x: number; y: number; size: number }[];
  searches: { player: string; report: string[] }[];
  unanswered: string[];
}
