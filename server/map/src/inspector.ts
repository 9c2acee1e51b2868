import type { Scope } from "teem-client";
import type { Admin } from "./admin.js";
import type { Sheet, Subject } from "./answers.js";
import { button, byId, figure, make, meter, show } from "./dom.js";

/** The card that tells why a spawner, director, building or entity does what it does. */
export class Inspector {
  subject: Subject | undefined;
  space = "";
  readonly #admin: Admin;
  readonly #scope: Scope;

  constructor(admin: Admin, scope: Scope) {
    this.#admin = admin;
    this.#scope = scope;
    byId("inspector-close").onclick = () => this.open(undefined);
  }

  open(subject: Subject | undefined): void {
    this.subject = subject;
    if (!subject) byId("inspector").hidden = true;
    // The next round of polling tries again, and reports a failure.
    this.refresh().catch(() => {});
  }

  async refresh(): Promise<void> {
    const { subject } = this;
    if (!subject) return;
    const sheet = await this.#admin.json<Sheet>("dossier", { space: this.space, ...subject });
    if (subject === this.subject) this.#show(sheet);
  }

  #show({ title, what, why, facts, rejections, trace }: Sheet): void {
    const [, verdict = "", reasons = why] = /^([^:;]+[:;])(.*)$/s.exec(why) ?? [];
    show(byId("inspector-title"), [make("p", "eyebrow", what), make("h2", "", title)]);
    show(byId("why"), [make("strong", "", verdict), make("span", "", reasons)]);
    show(
      byId("facts"),
      facts.flatMap(({ label, value, subject }) => [
        make("dt", "", label),
        make("dd", "", subject ? button("link", () => this.open(subject), value) : value),
      ]),
    );
    const total = rejections.reduce((sum, { count }) => sum + count, 0);
    show(
      byId("rejections"),
      rejections.map(({ label, count }) => make("div", "meter", ...meter(label, figure(count), count / total))),
    );
    show(
      byId("trace"),
      trace.map(({ tick, words }) => make("li", "", make("time", "", this.#ago(tick)), make("span", "", words))),
    );
    byId("inspector").hidden = false;
  }

  #ago(tick: number): string {
    const seconds = Math.max(0, Math.round((this.#scope.tick - tick) / this.#scope.welcome.tickRate));
    if (seconds < 100) return `${seconds} s`;
    return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
  }
}
