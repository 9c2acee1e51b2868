import { AdminClient, HttpError, messageOf } from "./admin-client.js";
import { byId } from "./dom.js";
import { clearLinkParams, type LinkParams, saveToken, takeLinkParams } from "./link-params.js";
import { LiveMap } from "./live-map.js";
import type { MapBootstrap } from "./responses.js";

const SIGN_OUT_REASON_KEY = "teem-map-signed-out";
const RETRY_MS = 2000;

function askForToken(reason: string): void {
  byId("app").hidden = true;
  byId("gate").hidden = false;
  byId("gate-reason").textContent = reason;
  byId("token").focus();
}

/** Reloads the page, so that no data about the world stays in it. */
function signOut(reason: string): void {
  clearLinkParams();
  sessionStorage.setItem(SIGN_OUT_REASON_KEY, reason);
  location.reload();
}

async function open(params: LinkParams): Promise<void> {
  const admin = new AdminClient(params.token);
  try {
    const world = await admin.json<MapBootstrap>("world");
    byId("gate").hidden = true;
    byId("app").hidden = false;
    const map = new LiveMap(admin, params, world, signOut);
    // For the browser's developer tools and the browser test.
    Object.assign(window, { map });
    await map.start();
  } catch (cause) {
    if (cause instanceof HttpError && cause.isAuthFailure) clearLinkParams();
    if (cause instanceof HttpError && cause.status === 503) setTimeout(() => open(params), RETRY_MS);
    askForToken(messageOf(cause));
  }
}

byId("gate-form").onsubmit = (event) => {
  event.preventDefault();
  saveToken(byId<HTMLInputElement>("token").value.trim());
  location.reload();
};
addEventListener("hashchange", () => location.reload());

const params = takeLinkParams();
if (params) void open(params);
else askForToken(sessionStorage.getItem(SIGN_OUT_REASON_KEY) ?? "");
sessionStorage.removeItem(SIGN_OUT_REASON_KEY);
