import { Failure_Code, TeemError } from "teem-client";
import { HttpError, messageOf } from "./admin-client.js";
import { byId } from "./dom.js";
import { forgetTokens, signInWith } from "./link-params.js";
import { showOutage } from "./outage.js";

/** Returns whether either port has turned the page's token down. */
export function isTokenRefusal(cause: unknown): boolean {
  if (cause instanceof HttpError) return cause.status === 401 || cause.status === 403;
  return cause instanceof TeemError && [Failure_Code.UNAUTHENTICATED, Failure_Code.FORBIDDEN].includes(cause.code);
}

/** Shows the form that takes a link or a token. */
export function askForToken(reason = ""): void {
  byId("gate").hidden = false;
  byId("gate-reason").textContent = reason;
  byId("token").focus();
  byId("gate-form").onsubmit = (event) => {
    event.preventDefault();
    if (!signInWith(byId<HTMLInputElement>("token").value)) {
      byId("gate-reason").textContent = "That link has no token. Copy all of it, with the part after the #.";
    }
  };
}

/** Asks for a new token after a refusal. If a map is open, it stays dimmed behind the form. */
export function signOut(cause: unknown): void {
  forgetTokens();
  if (!byId("app").hidden) {
    byId("app").inert = true;
    byId("gate-title").textContent = "This link no longer works";
    showOutage({ label: "Signed out", title: "", advice: [] });
  }
  askForToken(messageOf(cause));
}
