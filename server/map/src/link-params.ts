const STORAGE_KEY = "teem-map";

/** The parameters in the fragment of the map's link: `#token=...`, and optionally `player`, `space` and `ws-port`. */
export interface LinkParams {
  token: string;
  /** A player's token, with which the user can join the world from the map. Empty if the link has none. */
  player: string;
  space: string;
  /** Where the WebSocket port is published, if that is not where the server listens. */
  wsPort: number;
}

/**
 * Reads the link's parameters, and moves them from the address bar and the history into the tab's session storage.
 * Returns undefined if there is no token.
 */
export function takeLinkParams(): LinkParams | undefined {
  if (new URLSearchParams(location.hash.slice(1)).get("token")) {
    sessionStorage.setItem(STORAGE_KEY, location.hash.slice(1));
    history.replaceState(null, "", location.pathname);
  }
  const given = new URLSearchParams(sessionStorage.getItem(STORAGE_KEY) ?? "");
  const token = given.get("token");
  if (!token) return undefined;
  return {
    token,
    player: given.get("player") ?? "",
    space: given.get("space") ?? "",
    wsPort: Number(given.get("ws-port")),
  };
}

export function saveToken(token: string): void {
  sessionStorage.setItem(STORAGE_KEY, new URLSearchParams({ token }).toString());
}

export function clearLinkParams(): void {
  sessionStorage.removeItem(STORAGE_KEY);
}
