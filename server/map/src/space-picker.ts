import { button, byId, element, patchChildren } from "./dom.js";
import type { MapBootstrap } from "./responses.js";
import { silentNodeNote } from "./silent-node-note.js";

const NONE = -1;

/**
 * The field for choosing a space. It suggests only loaded spaces, since a world may have tens of thousands of
 * homeworlds, but accepts any name. The arrow keys move through the suggestions.
 */
export class SpacePicker {
  readonly #input = byId<HTMLInputElement>("space");
  readonly #list = byId("spaces");
  readonly #pick: (space: string) => void;
  #spaces: MapBootstrap["spaces"] = [];
  #unanswered: string[] = [];
  #current = "";
  /** The index among the matches of the row that Enter would choose. With {@link NONE} it chooses the typed name. */
  #highlighted = NONE;

  constructor(load: () => Promise<MapBootstrap>, pick: (space: string) => void) {
    this.#pick = pick;
    const input = this.#input;
    input.onfocus = async () => {
      input.value = "";
      this.#setOpen(true);
      this.#showMatches(NONE);
      // If the request fails, the last list stays. The header already shows a lost connection.
      const world = await load().catch(() => undefined);
      this.#spaces = world?.spaces ?? this.#spaces;
      this.#unanswered = world?.unanswered ?? this.#unanswered;
      this.#showMatches(this.#highlighted);
    };
    input.oninput = () => this.#showMatches(NONE);
    input.onkeydown = (event) => this.#onKeyDown(event);
    input.onblur = () => {
      input.value = this.#current;
      this.#setOpen(false);
    };
    // A press on the list must not take the focus from the field, which would close the list before the click.
    this.#list.onmousedown = (event) => event.preventDefault();
    byId("picker").onsubmit = (event) => {
      event.preventDefault();
      this.#choose(this.#matches()[this.#highlighted]?.name ?? input.value.trim());
    };
  }

  set current(space: string) {
    this.#current = space;
    if (document.activeElement !== this.#input && this.#input.value !== space) this.#input.value = space;
  }

  #setOpen(open: boolean): void {
    this.#list.hidden = !open;
    this.#input.ariaExpanded = String(open);
  }

  #onKeyDown(event: KeyboardEvent): void {
    const count = this.#matches().length;
    if (event.key === "Escape") this.#input.blur();
    else if (event.key === "ArrowDown" && count > 0) this.#showMatches((this.#highlighted + 1) % count);
    else if (event.key === "ArrowUp") this.#showMatches((this.#highlighted > 0 ? this.#highlighted : count) - 1);
    else return;
    event.preventDefault();
    this.#list.children[this.#highlighted]?.scrollIntoView({ block: "nearest" });
  }

  #choose(space: string): void {
    this.#input.blur();
    if (space) this.#pick(space);
  }

  #matches(): MapBootstrap["spaces"] {
    return this.#spaces.filter(({ name }) => name.includes(this.#input.value.trim()));
  }

  #showMatches(highlighted: number): void {
    this.#highlighted = highlighted;
    const rows = this.#matches().map(({ name, players, node }, index) => {
      const facts = [players === 0 ? "" : `${players} online`, node];
      const note = element("span", "figure", facts.filter(Boolean).join(" · "));
      const label = element("span", "name", name);
      const row = button(index === highlighted ? "chosen" : "", () => this.#choose(name), label, note);
      return Object.assign(row, { id: `space-option-${index}`, role: "option", tabIndex: -1 });
    });
    patchChildren(this.#list, [...rows, ...this.#unanswered.map(silentNodeNote)]);
    this.#input.setAttribute("aria-activedescendant", rows[highlighted]?.id ?? "");
  }
}
