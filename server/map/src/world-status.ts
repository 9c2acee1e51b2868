import { byId, element, notify, patchChildren } from "./dom.js";
import type { ContentStatus } from "./responses.js";

/** Shows the world's name, and offers its universe if it has one. A reload or a restart may change both. */
export function showWorld({ name, universe }: { name: string; universe: boolean }): void {
  document.title = `${name} · Teem`;
  patchChildren(byId("world"), [new Text(name)]);
  byId("tabs").hidden = !universe;
}

/** The bar above the map that lists the faults in the content's files for as long as they keep it from reloading. */
export class ContentStatusBar {
  #last: ContentStatus | undefined;

  /** Shows the faults, and announces a reload that has happened since the last call. */
  show(status: ContentStatus): void {
    byId("content-fault").hidden = status.faults.length === 0;
    patchChildren(
      byId("content-faults"),
      status.faults.map((fault) => element("li", "", fault)),
    );
    if (this.#last && status.reloads > this.#last.reloads) {
      notify("The content was reloaded.");
    }
    this.#last = status;
  }
}
