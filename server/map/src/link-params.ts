import { readFragment, replaceFragment } from "./address.js";

const STORAGE_KEY = "teem-map";

/** What the page needs from its link in order to connect. */
export interface LinkParams {
  token: string;
  /** A player's token, with which the user can join the world from the map. Empty if the link has none. */
  player: string;
  /** Where the WebSocket port is published, or 0 if that is where the server listens. */
  wsPort: number;
}

/** Reads the link's parameters. Returns undefined if neither the link nor this tab has a token. */
export function takeLinkParams(): LinkParams | undefined {
  if (readFragment().get("token")) adopt(readFragment());
  const stored = new URLSearchParams(sessionStorage.getItem(STORAGE_KEY) ?? "");
  const token = stored.get("token");
  if (!token) return undefined;
  return { token, player: stored.get("player") ?? "", wsPort: Number(readFragment().get("ws-port")) };
}

/** Moves a fragment's tokens into the tab's session storage, and leaves its other keys in the address bar. */
function adopt(fragment: URLSearchParams): void {
  const tokens = new URLSearchParams();
  for (const key of ["token", "player"]) {
    tokens.set(key, fragment.get(key) ?? "");
    fragment.delete(key);
  }
  sessionStorage.setItem(STORAGE_KEY, tokens.toString());
  replaceFragment(fragment);
}

/** Opens the map with a pasted token or link. Returns false, and does nothing, for a link that has no token. */
export function signInWith(pasted: string): boolean {
  // A terminal may have wrapped or indented the text.
  const text = pasted.replace(/\s/g, "");
  const link = /https?:\/\/.+/.exec(text)?.[0];
  const isFragment = link !== undefined || text.includes("token=");
  const given = new URLSearchParams(isFragment ? text.slice(text.indexOf("#") + 1) : { token: text });
  if (!given.get("token")) return false;
  if (link && !link.startsWith(`${location.origin}${location.pathname}#`)) {
    location.assign(link);
    return true;
  }
  const fragment = readFragment();
  if (given.has("space")) fragment.delete("view");
  for (const [key, value] of given) fragment.set(key, value);
  adopt(fragment);
  location.reload();
  return true;
}

export function forgetTokens(): void {
  sessionStorage.removeItem(STORAGE_KEY);
}
