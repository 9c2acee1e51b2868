import { Appear_Kind, type Entity, TeemClient, toPoint } from "teem-client";
import { messageOf } from "./admin-client.js";
import { CharacterController } from "./character-controller.js";
import { notify } from "./dom.js";
import type { Pose } from "./entity-layer.js";
import { PlayerPanel } from "./player-panel.js";
import type { SpaceSubscription } from "./space-subscription.js";

const STEP_MS = 50;
/** The player walks below the speed limit, because View messages do not arrive as evenly as they are sent. */
const SPEED_FRACTION = 0.85;
const TURN_DEGREES_PER_STEP = 9;
const KEY_DIRECTIONS: Record<string, [number, number]> = {
  KeyW: [0, -1],
  ArrowUp: [0, -1],
  KeyS: [0, 1],
  ArrowDown: [0, 1],
  KeyA: [-1, 0],
  ArrowLeft: [-1, 0],
  KeyD: [1, 0],
  ArrowRight: [1, 0],
};

/** The callbacks through which the local player talks to the rest of the page. */
export interface LocalPlayerHooks {
  /** Returns the world position under the pointer, if the pointer has moved since the last call. */
  takeAim(): { x: number; z: number } | undefined;
  /** Returns the map's subscription to the space that it shows. */
  watch(): SpaceSubscription | undefined;
  /** Is called when the player has arrived in a space. */
  onEnterSpace(space: string): void;
  /** Is called when the player has left the world. */
  onLeave(): void;
}

/** The player that the map's user controls with the keys and the pointer. It has its own connection to the server. */
export class LocalPlayer {
  pose: Pose | undefined;
  isTraveling = false;
  readonly #client: TeemClient;
  readonly #controller: CharacterController;
  readonly #hooks: LocalPlayerHooks;
  readonly #heldKeys = new Set<string>();
  readonly #ended = new AbortController();
  readonly #timer = setInterval(() => this.#step(), STEP_MS);
  #lastStepMs = performance.now();
  #space = "";

  constructor(url: string, token: string, hooks: LocalPlayerHooks) {
    this.#hooks = hooks;
    this.#client = new TeemClient(url, { token });
    this.#controller = new CharacterController(this.#client.scope);
    const panel = new PlayerPanel(this.#client.scope);
    this.#client.on("frame", (frame) => {
      if (frame.warp) this.#onWarp();
      panel.onFrame(frame);
    });
    this.#client.on("disconnected", (cause, willReconnect) => {
      if (!willReconnect) this.#fail(cause);
    });
    const { signal } = this.#ended;
    addEventListener("keydown", (event) => this.#onKeyDown(event), { signal });
    addEventListener("keyup", (event) => this.#heldKeys.delete(event.code), { signal });
    addEventListener("blur", () => this.#heldKeys.clear(), { signal });
    this.#join().catch((cause) => this.#fail(cause));
  }

  async #join(): Promise<void> {
    await this.#client.connect();
    await this.#client.subscribe({ radius: 2, terrainRadius: 2 });
  }

  leave(): void {
    this.#ended.abort();
    clearInterval(this.#timer);
    this.#client.close();
    this.pose = undefined;
    this.#hooks.onLeave();
  }

  #fail(cause: unknown): void {
    if (this.#ended.signal.aborted) return;
    notify(`The player has left: ${messageOf(cause)}`);
    this.leave();
  }

  travel(space: string): void {
    if (space === this.#space) return;
    this.isTraveling = true;
    notifyOnFailure(
      this.#client.travel(space).finally(() => {
        this.isTraveling = false;
      }),
    );
  }

  attack(): void {
    const target = this.#nearest((entity) => isWild(entity));
    if (target) notifyOnFailure(this.#client.attack(target.id));
    else notify("No creature is within reach.");
  }

  /** Picks up a drop, or else tries to tame. */
  #use(): void {
    const drop = this.#nearest((entity) => entity.kind === Appear_Kind.DROP);
    const creature = this.#nearest((entity) => isWild(entity));
    if (drop) notifyOnFailure(this.#client.pickUp(drop.id));
    else if (creature) notifyOnFailure(this.#client.tame(creature.id));
    else notify("Nothing is within reach.");
  }

  /** Returns the matching entity within reach that is nearest to a point just ahead of the player. */
  #nearest(isWanted: (entity: Entity) => boolean): Entity | undefined {
    if (!this.pose) return undefined;
    const { feet, yaw } = this.pose;
    const { scope } = this.#client;
    const distance = (entity: Entity, ahead: number) => {
      const { x, z } = entity.pointAt(scope.tick);
      const radians = (yaw * Math.PI) / 180;
      return Math.hypot(x - feet.x - ahead * Math.sin(radians), z - feet.z - ahead * Math.cos(radians));
    };
    return [...scope.entities.values()]
      .filter((entity) => isWanted(entity) && distance(entity, 0) <= (scope.stats.reach ?? 0) + 1)
      .sort((a, b) => distance(a, 2) - distance(b, 2))[0];
  }

  #onWarp(): void {
    const { warp, welcome } = this.#client.scope;
    this.pose = { id: Number(welcome.player), feet: toPoint(warp.feet), yaw: this.pose?.yaw ?? 180 };
    if (warp.space !== this.#space) this.#hooks.onEnterSpace(warp.space);
    this.#space = warp.space;
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code === "Space" || event.code in KEY_DIRECTIONS) event.preventDefault();
    if (event.code === "Space" && !event.repeat) this.attack();
    if (event.code === "KeyF" && !event.repeat) this.#use();
    this.#heldKeys.add(event.code);
  }

  #step(): void {
    const seconds = Math.min(performance.now() - this.#lastStepMs, 2 * STEP_MS) / 1000;
    this.#lastStepMs = performance.now();
    const { pose } = this;
    const { scope } = this.#client;
    if (!pose || !this.#client.connected) return;
    const health = scope.entity(pose.id)?.health ?? 0;
    const directions = health > 0 ? [...this.#heldKeys].map((code) => KEY_DIRECTIONS[code] ?? [0, 0]) : [];
    const [x = 0, z = 0] = [0, 1].map((axis) =>
      Math.sign(directions.reduce((sum, direction) => sum + (direction[axis] ?? 0), 0)),
    );
    const stride = Math.min(0.6, (scope.stats.speed ?? 0) * SPEED_FRACTION * seconds) / (Math.hypot(x, z) || 1);
    const watch = this.#hooks.watch();
    // The player waits until the map shows its space, because only then is the kind of terrain known.
    if (watch?.space === this.#space && watch.overlay) {
      pose.feet = (watch.meshController ?? this.#controller).step(pose.feet, x * stride, z * stride);
    }
    const aim = this.#hooks.takeAim();
    if (aim) pose.yaw = (Math.atan2(aim.x - pose.feet.x, aim.z - pose.feet.z) * 180) / Math.PI;
    pose.yaw =
      (pose.yaw + TURN_DEGREES_PER_STEP * (Number(this.#heldKeys.has("KeyQ")) - Number(this.#heldKeys.has("KeyE")))) %
      360;
    this.#client.view(pose.feet, pose.yaw);
  }
}

function isWild(entity: Entity): boolean {
  return entity.kind === Appear_Kind.CREATURE && entity.health > 0 && entity.owner === 0;
}

function notifyOnFailure(request: Promise<unknown>): void {
  request.catch((cause) => notify(messageOf(cause)));
}
