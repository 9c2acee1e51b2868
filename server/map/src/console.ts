import { type AdminClient, messageOf } from "./admin-client.js";
import { byId, element } from "./dom.js";

const MAX_ENTRIES = 100;

/** The drawer in which console commands are typed. The arrow keys bring back earlier ones. */
export class Console {
  readonly #admin: AdminClient;
  readonly #input = byId<HTMLInputElement>("command");
  readonly #history: string[] = [];
  #historyIndex = 0;

  constructor(admin: AdminClient) {
    this.#admin = admin;
    byId("console-toggle").onclick = () => this.toggle();
    byId("console-form").onsubmit = (event) => {
      event.preventDefault();
      void this.#run(this.#input.value.trim());
    };
    this.#input.onkeydown = (event) => this.#recall(event);
    addEventListener("keydown", (event) => {
      if (event.code !== "Backquote") return;
      event.preventDefault();
      this.toggle();
    });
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
    const wanted = this.#historyIndex + (event.key === "ArrowUp" ? -1 : 1);
    this.#historyIndex = Math.max(0, Math.min(this.#history.length, wanted));
    this.#input.value = this.#history[this.#historyIndex] ?? "";
  }

  async #run(command: string): Promise<void> {
    if (!command) return;
    this.#historyIndex = this.#history.push(command);
    this.#input.value = "";
    const log = byId("console-log");
    const output = element("pre", "", "…");
    const entry = element("div", "", element("p", "asked", command), output);
    log.append(entry);
    if (log.children.length > MAX_ENTRIES) log.firstElementChild?.remove();
    const { ok, text } = await this.#admin.run(command).catch((cause) => ({ ok: false, text: messageOf(cause) }));
    // Each line is an element, so that the style sheet can indent the rest of a line that wraps.
    output.replaceChildren(...text.split("\n").map((line) => element("span", "", `${line}\n`)));
    output.classList.toggle("failed", !ok);
    log.scrollTop = entry.offsetTop;
  }
}
