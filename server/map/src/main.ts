import { Admin, Declined, messageOf } from "./admin.js";
import type { Overview } from "./answers.js";
import { byId } from "./dom.js";
import { LiveMap } from "./live-map.js";
import { forgetPass, keepToken, type Pass, takePass } from "./pass.js";

const REASON = "teem-map-signed-out";
const RETRY_MS = 2000;

function askForToken(reason: string): void {
  byId("app").hidden = true;
  byId("gate").hidden = false;
  byId("gate-reason").textContent = reason;
  byId("token").focus();
}

/** Loads the page anew, so that nothing of the world stays in it. */
function signOut(reason: string): void {
  forgetPass();
  sessionStorage.setItem(REASON, reason);
  location.reload();
}

async function open(pass: Pass): Promise<void> {
  const admin = new Admin(pass.token);
  try {
    const world = await admin.json<Overview>("world");
    byId("gate").hidden = true;
    byId("app").hidden = false;
    const map = new LiveMap(admin, pass, world, signOut);
    // For the browser's developer tools and the browser test.
    Object.assign(window, { map });
    await map.start();
  } catch (cause) {
    if (cause instanceof Declined && cause.isAboutToken) forgetPass();
    if (cause instanceof Declined && cause.status === 503) setTimeout(() => open(pass), RETRY_MS);
    askForToken(messageOf(cause));
  }
}

byId("gate-form").onsubmit = (event) => {
  event.preventDefault();
  keepToken(byId<HTMLInputElement>("token").value.trim());
  location.reload();
};
addEventListener("hashchange", () => location.reload());

const pass = takePass();
if (pass) void open(pass);
else askForToken(sessionStorage.getItem(REASON) ?? "");
sessionStorage.removeItem(REASON);
