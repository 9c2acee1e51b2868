import type { Scope } from "teem-client";
import type { AdminClient } from "./admin-client.js";
import { button, byId, element, formatCount, meter, patchChildren } from "./dom.js";
import type { InspectorView, Subject } from "./responses.js";

/** The panel that shows the selected spawner, director, building, zone or entity, and explains its current state. */
export class Inspector {
  subject: Subject | undefined;
  /** The id of the entity at which the selected creature's running goal is aimed, or 0. */
  target = 0;
  space = "";
  readonly #admin: AdminClient;
  readonly #scope: Scope;

  constructor(admin: AdminClient, scope: Scope) {
    this.#admin = admin;
    this.#scope = scope;
    byId("inspector-close").onclick = () => this.open(undefined);
  }

  open(subject: Subject | undefined): void {
    this.subject = subject;
    this.target = 0;
    if (!subject) byId("inspector").hidden = true;
    // The next round of polling tries again, and reports a failure.
    this.refresh().catch(() => {});
  }

  async refresh(): Promise<void> {
    const { subject } = this;
    if (!subject) return;
    const view = await this.#admin.json<InspectorView>("dossier", { space: this.space, ...subject });
    if (subject === this.subject) this.#show(view);
  }

  #show({ title, what, why, target, facts, rejections, trace }: InspectorView): void {
    this.target = target;
    const [, verdict = "", reasons = why] = /^([^:;]+[:;])(.*)$/s.exec(why) ?? [];
    patchChildren(byId("inspector-title"), [element("p", "eyebrow", what), element("h2", "", title)]);
    patchChildren(byId("why"), [element("strong", "", verdict), element("span", "", reasons)]);
    patchChildren(
      byId("facts"),
      facts.flatMap(({ label, value, subject }) => [
        element("dt", "", label),
        element("dd", "", subject ? button("link", () => this.open(subject), value) : value),
      ]),
    );
    const total = rejections.reduce((sum, { count }) => sum + count, 0);
    patchChildren(
      byId("rejections"),
      rejections.map(({ label, count }) => element("div", "meter", ...meter(label, formatCount(count), count / total))),
    );
    patchChildren(
      byId("trace"),
      trace.map(({ tick, words }) =>
        element("li", "", element("time", "", this.#ago(tick)), element("span", "", words)),
      ),
    );
    byId("inspector").hidden = false;
  }

  #ago(tick: number): string {
    const seconds = Math.max(0, Math.round((this.#scope.tick - tick) / this.#scope.welcome.tickRate));
    if (seconds < 100) return `${seconds} s`;
    return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
  }
}
