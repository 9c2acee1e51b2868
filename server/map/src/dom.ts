/**
 * DOM helpers. The page is built from nodes and text only: its Content Security Policy forbids parsing strings as HTML.
 */

export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found as Kind;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const node = element("button", className, ...children);
  node.type = "button";
  node.onclick = onClick;
  return node;
}

/**
 * Makes a parent's children match the given nodes. It updates the existing nodes in place, so that a click, the focus
 * or a selection survives a refresh.
 */
export function patchChildren(parent: Node, children: Node[]): void {
  children.forEach((wanted, index) => {
    const present = parent.childNodes[index];
    if (!present) parent.appendChild(wanted);
    else if (present.nodeName !== wanted.nodeName) parent.replaceChild(wanted, present);
    else if (present instanceof HTMLElement && wanted instanceof HTMLElement) patchElement(present, wanted);
    else if (present.nodeValue !== wanted.nodeValue) present.nodeValue = wanted.nodeValue;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

function patchElement(present: HTMLElement, wanted: HTMLElement): void {
  present.className = wanted.className;
  present.title = wanted.title;
  present.style.cssText = wanted.style.cssText;
  present.onclick = wanted.onclick;
  patchChildren(present, [...wanted.childNodes]);
}

const MAX_ROWS = 40;

/** Lists the first of the things in view in the element `id`, and says in its heading if there are more. */
export function showRows<Item>(id: string, items: Item[], rowOf: (item: Item) => Node): void {
  patchChildren(byId(id), items.slice(0, MAX_ROWS).map(rowOf));
  byId(`${id}-note`).textContent = items.length > MAX_ROWS ? "zoom in for the rest" : "";
}

/** Returns the nodes of a meter: a name, a value, and a bar that is filled to `share`, from 0 to 1. */
export function meter(name: string, value: string, share: number): Node[] {
  const fill = element("i", share >= 1 ? "full" : "");
  fill.style.width = `${Math.min(100, 100 * share)}%`;
  const label = element("span", "name", name);
  label.title = name;
  return [label, element("span", "figure", value), element("span", "bar", fill)];
}

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

const NOTICE_MS = 5000;
const MAX_NOTICES = 3;

/** Shows a message over the map for a few seconds, below the other recent ones. A repeated message is shown once. */
export function notify(message: string): void {
  const notices = byId("notices");
  [...notices.children].find((notice) => notice.textContent === message)?.remove();
  const notice = notices.appendChild(element("p", "card", message));
  if (notices.children.length > MAX_NOTICES) notices.firstElementChild?.remove();
  setTimeout(() => notice.remove(), NOTICE_MS);
}
