import type { TeemClient } from "teem-client";
import { Address, type Place } from "./address.js";
import { type AdminClient, HttpError, messageOf, repeat } from "./admin-client.js";
import type { Connection } from "./connect.js";
import type { Console } from "./console.js";
import { byId, notify } from "./dom.js";
import { Inspector } from "./inspector.js";
import { showLevelPanel } from "./level-panel.js";
import { LocalPlayer } from "./local-player.js";
import { showOutage } from "./outage.js";
import type { MapStatus } from "./responses.js";
import { CHECK_MS, ServerMonitor } from "./server-monitor.js";
import { Sidebar } from "./sidebar.js";
import { isTokenRefusal, signOut } from "./sign-in.js";
import { SpacePicker } from "./space-picker.js";
import type { SpaceSubscription } from "./space-subscription.js";
import { SpaceSwitcher } from "./space-switcher.js";
import { SpaceView } from "./space-view.js";
import { UniverseView } from "./universe-view.js";
import { Viewport } from "./viewport.js";
import { ContentStatusBar, showWorld } from "./world-status.js";

/** The page once it has connected. It joins the views, the panels and the game client, and runs their polling loops. */
export class LiveMap {
  readonly space: SpaceView;
  readonly viewport: Viewport;
  readonly #admin: AdminClient;
  readonly #url: string;
  readonly #client: TeemClient;
  readonly #universe: UniverseView;
  readonly #inspector: Inspector;
  readonly #picker: SpacePicker;
  readonly #switcher: SpaceSwitcher;
  readonly #monitor: ServerMonitor;
  readonly #contentStatusBar = new ContentStatusBar();
  readonly #address = new Address((place) => this.#goTo(place));
  readonly #signedOut = new AbortController();
  #hasUniverse: boolean;

  constructor(admin: AdminClient, { world, url, client }: Connection, drawer: Console, playerToken: string) {
    this.#admin = admin;
    this.#url = url;
    this.#client = client;
    this.#hasUniverse = world.universe;
    this.#inspector = new Inspector(admin, client.scope);
    this.#universe = new UniverseView(admin, (space) => this.#pick(space));
    this.#picker = new SpacePicker(
      () => admin.json("world"),
      (space) => this.#pick(space),
    );
    this.space = new SpaceView(client, this.#inspector);
    this.viewport = new Viewport(this.space);
    this.#switcher = new SpaceSwitcher(admin, client, this.space);
    this.#monitor = new ServerMonitor(client);
    client.on("connected", () => this.#universe.invalidateStarMap());
    client.on("disconnected", (cause) => isTokenRefusal(cause) && this.#signOut(cause));
    this.#wireControls(drawer, playerToken);
    const { space, universe } = this.#address.place;
    this.#goTo({ space: space || world.start, universe: universe || !space });
    this.#startPolling();
  }

  #startPolling(): void {
    const { space } = this;
    const { signal } = this.#signedOut;
    const sidebar = new Sidebar(this.#client.scope, this.#inspector, space.camera);
    repeat(CHECK_MS, signal, async () => this.#checkLiveness(), reportError);
    repeat(
      1000,
      signal,
      () => this.#pollStatus(),
      (cause) => (isTokenRefusal(cause) ? this.#signOut(cause) : this.#monitor.onStatus(false)),
    );
    this.#repeatWhileConnected(100, () => this.#updateSpace());
    this.#repeatWhileConnected(60, async () => this.#visibleSubscription()?.fetchNextTiles(space.camera));
    this.#repeatWhileConnected(100, async () => showLevelPanel(space.watch?.level, space.watch?.navMeshLayer.view));
    this.#repeatWhileConnected(1000, async () => this.#visibleSubscription()?.pollNavMesh());
    this.#repeatWhileConnected(1000, () => this.#inspector.refresh());
    this.#repeatWhileConnected(300, async () => (this.#showsUniverse ? this.#universe.poll() : undefined));
    this.#repeatWhileConnected(400, async () => {
      const watch = this.#visibleSubscription();
      await watch?.poll();
      if (watch?.overlay) sidebar.show(watch.overlay, space.entityLayer);
    });
  }

  #repeatWhileConnected(pauseMs: number, task: () => Promise<void>): void {
    repeat(
      pauseMs,
      this.#signedOut.signal,
      async () => (this.#client.connected ? task() : undefined),
      (cause) => this.#onFailure(cause),
    );
  }

  #onFailure(cause: unknown): void {
    if (isTokenRefusal(cause)) {
      this.#signOut(cause);
      return;
    }
    // The request may have been refused because its space has gone.
    if (cause instanceof HttpError) this.#switcher.recheck();
    if (this.#client.connected && this.space.isLive) notify(messageOf(cause));
  }

  #signOut(cause: unknown): void {
    if (this.#signedOut.signal.aborted) return;
    this.#signedOut.abort();
    this.space.isLive = false;
    this.space.localPlayer?.leave();
    this.#client.close();
    signOut(cause);
  }

  async #pollStatus(): Promise<void> {
    const status = await this.#admin.json<MapStatus>("status");
    this.#monitor.onStatus(true);
    this.#contentStatusBar.show(status.content);
    showWorld(status);
    this.#hasUniverse = status.universe;
    if (!status.universe) this.#showUniverse(false);
  }

  #checkLiveness(): void {
    const outage =
      this.#monitor.check(this.space.watch !== undefined) ??
      (this.#showsUniverse ? undefined : this.#switcher.outage((space) => this.#pick(space)));
    this.space.isLive = !outage;
    showOutage(outage);
  }

  get #showsUniverse(): boolean {
    return this.viewport.view === this.#universe;
  }

  #visibleSubscription(): SpaceSubscription | undefined {
    return this.#showsUniverse ? undefined : this.space.watch;
  }

  async #updateSpace(): Promise<void> {
    const before = this.space.watch;
    await this.#switcher.update().finally(() => {
      if (this.space.watch !== before) this.#inspector.open(undefined);
    });
    const { space } = this.#switcher;
    this.#inspector.space = this.#picker.current = space;
    if (!this.#switcher.isSwitching && !this.space.localPlayer?.isTraveling) {
      this.#address.record({ space, universe: this.#showsUniverse });
    }
  }

  #goTo({ space, universe }: Place): void {
    if (space) this.#pick(space);
    this.#showUniverse(universe && this.#hasUniverse);
  }

  /** Shows a space. The map follows the local player, so if there is one, that player travels to the space. */
  #pick(space: string): void {
    this.#showUniverse(false);
    if (this.space.localPlayer) this.space.localPlayer.travel(space);
    else this.#switcher.request(space);
  }

  #showUniverse(shown: boolean): void {
    this.viewport.view = shown ? this.#universe : this.space;
    if (shown) this.#inspector.open(undefined);
    document.body.classList.toggle("universe", shown);
    byId("tab-universe").ariaPressed = String(shown);
    byId("tab-space").ariaPressed = String(!shown);
  }

  #wireControls(drawer: Console, playerToken: string): void {
    byId("tab-space").onclick = () => this.#showUniverse(false);
    byId("tab-universe").onclick = () => this.#showUniverse(true);
    byId("key-toggle").onclick = () => {
      byId("key-toggle").ariaPressed = String(document.body.classList.toggle("key-open"));
    };
    byId("play").hidden = !playerToken;
    byId("play").onclick = () =>
      this.space.localPlayer ? this.space.localPlayer.leave() : this.#takePlayer(playerToken);
    addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented) return;
      if (drawer.isOpen) drawer.toggle();
      else this.#inspector.open(undefined);
    });
  }

  #takePlayer(token: string): void {
    const { space, viewport } = this;
    const { camera } = space;
    let aimedAt = viewport.pointer;
    showPlaying(true);
    this.#showUniverse(false);
    space.localPlayer = new LocalPlayer(this.#url, token, {
      takeAim: () => {
        const moved = viewport.pointer === aimedAt ? undefined : viewport.pointer;
        aimedAt = viewport.pointer;
        return moved && { x: camera.toWorldX(moved.x), z: camera.toWorldZ(moved.y) };
      },
      watch: () => space.watch,
      onEnterSpace: (name) => this.#switcher.request(name),
      onLeave: () => {
        space.localPlayer = undefined;
        showPlaying(false);
      },
    });
    space.zoomInForPlaying();
  }
}

function showPlaying(playing: boolean): void {
  byId("play").textContent = playing ? "Leave the player" : "Take a player";
  // Without this the button would keep the focus, and the space bar, which attacks, would press it.
  byId("play").blur();
  document.body.classList.toggle("playing", playing);
}
