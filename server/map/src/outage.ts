import { byId, element, patchChildren } from "./dom.js";

/** A reason why the map is not live, and what the user can do about it. */
export interface Outage {
  /** The word that replaces "Live". */
  label: string;
  /** The heading of the card over the map, or "" for no card. */
  title: string;
  /** The card's paragraphs. */
  advice: string[];
  buttons?: Node[];
}

/** Dims the map and explains an outage, or shows the map as live if there is none. */
export function showOutage(outage: Outage | undefined): void {
  document.body.classList.toggle("dimmed", outage !== undefined);
  patchChildren(byId("link"), [new Text(outage?.label ?? "Live")]);
  byId("link").classList.toggle("live", !outage);
  byId("outage").hidden = !outage?.title;
  if (!outage) return;
  patchChildren(byId("outage"), [
    element("h2", "", outage.title),
    ...outage.advice.map((paragraph) => element("p", "", paragraph)),
    element("div", "choices", ...(outage.buttons ?? [])),
  ]);
}
