import { type Admin, messageOf } from "./admin.js";
import { byId, make } from "./dom.js";

const MOST_ENTRIES = 100;

/** The drawer in which console commands are typed. The arrow keys bring back earlier ones. */
export class Console {
  readonly #admin: Admin;
  readonly #input = byId<HTMLInputElement>("command");
  readonly #history: string[] = [];
  #recalled = 0;

  constructor(admin: Admin) {
    this.#admin = admin;
    byId("console-toggle").onclick = () => this.toggle();
    byId("console-form").onsubmit = (event) => {
      event.preventDefault();
      void this.#run(this.#input.value.trim());
    };
    this.#input.onkeydown = (event) => this.#recall(event);
  }

  get isOpen(): boolean {
    return !byId("console").hidden;
  }

  toggle(): void {
    byId("console").hidden = this.isOpen;
    byId("console-toggle").ariaPressed = String(this.isOpen);
    if (this.isOpen) this.#input.focus();
  }

  #recall(event: KeyboardEvent): void {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    const wanted = this.#recalled + (event.key === "ArrowUp" ? -1 : 1);
    this.#recalled = Math.max(0, Math.min(this.#history.length, wanted));
    this.#input.value = this.#history[this.#recalled] ?? "";
  }

  async #run(command: string): Promise<void> {
    if (!command) return;
    this.#recalled = this.#history.push(command);
    this.#input.value = "";
    const log = byId("console-log");
    const answer = make("pre", "", "…");
    log.append(make("div", "", make("p", "asked", command), answer));
    if (log.children.length > MOST_ENTRIES) log.firstElementChild?.remove();
    const { ok, text } = await this.#admin.run(command).catch((cause) => ({ ok: false, text: messageOf(cause) }));
    answer.textContent = text;
    answer.classList.toggle("failed", !ok);
    log.scrollTop = log.scrollHeight;
  }
}
