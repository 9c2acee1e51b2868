import { Failure_Code, type TeemClient, TeemError } from "teem-client";
import { type AdminClient, messageOf } from "./admin-client.js";
import { button, notify } from "./dom.js";
import type { Outage } from "./outage.js";
import type { MapBootstrap } from "./responses.js";
import { SpaceSubscription } from "./space-subscription.js";
import type { SpaceView } from "./space-view.js";

const MAX_SUGGESTIONS = 8;
const PASSING_FAILURES = [Failure_Code.UNAVAILABLE, Failure_Code.TIMEOUT, Failure_Code.LIMIT];

/** Changes the space that the map shows, and notices when the server does not have that space, or no longer has it. */
export class SpaceSwitcher {
  readonly #admin: AdminClient;
  readonly #client: TeemClient;
  readonly #view: SpaceView;
  /** The space to show next. Only {@link update} changes the subscription, so that two changes cannot race. */
  #requested = "";
  #refusal: { space: string; reason: string } | undefined;
  #suggestions: string[] = [];

  constructor(admin: AdminClient, client: TeemClient, view: SpaceView) {
    this.#admin = admin;
    this.#client = client;
    this.#view = view;
    client.on("catalog", () => this.recheck());
    client.on("connected", () => this.recheck());
  }

  /** The space that is shown, or that would be if it existed. */
  get space(): string {
    return this.#view.watch?.space ?? this.#refusal?.space ?? "";
  }

  get isSwitching(): boolean {
    return this.#requested !== "";
  }

  request(space: string): void {
    this.#requested = space;
  }

  /** Makes the next update ask for the space again, since a reload or a restart may have added or removed it. */
  recheck(): void {
    this.#view.watch?.renew();
    this.#requested ||= this.#refusal?.space ?? "";
  }

  /** Subscribes to the requested space, or moves the subscription with the camera. */
  async update(): Promise<void> {
    const name = this.#requested;
    const shown = this.#view.watch;
    const watch = !name || name === shown?.space ? shown : new SpaceSubscription(this.#admin, this.#client, name);
    if (!watch) return;
    try {
      await watch.follow(this.#view.camera);
      this.#view.watch = watch;
      this.#refusal = undefined;
    } catch (cause) {
      if (!(cause instanceof TeemError) || PASSING_FAILURES.includes(cause.code)) throw cause;
      if (shown && shown !== watch) notify(messageOf(cause));
      else await this.#onRefused(watch.space, messageOf(cause));
    }
    if (this.#requested === name) this.#requested = "";
  }

  async #onRefused(space: string, reason: string): Promise<void> {
    this.#view.watch = undefined;
    this.#refusal = { space, reason };
    const { spaces } = await this.#admin.json<MapBootstrap>("world");
    this.#suggestions = spaces.slice(0, MAX_SUGGESTIONS).map(({ name }) => name);
  }

  /** Returns why no space is shown, with buttons that call `pick`, or undefined if one is shown or about to be. */
  outage(pick: (space: string) => void): Outage | undefined {
    if (this.#view.watch || (this.isSwitching && !this.#refusal)) return undefined;
    const advice = "Pick a space, or type its name into the field under the world's name.";
    return {
      label: "No space",
      title: this.#refusal ? "This space cannot be shown" : "No space is chosen",
      advice: this.#refusal ? [this.#refusal.reason, advice] : [advice],
      buttons: this.#suggestions.map((space) => button("", () => pick(space), space)),
    };
  }
}
