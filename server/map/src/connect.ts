import { TeemClient } from "teem-client";
import { type AdminClient, HttpError, messageOf } from "./admin-client.js";
import { element } from "./dom.js";
import type { LinkParams } from "./link-params.js";
import { type Outage, showOutage } from "./outage.js";
import type { MapBootstrap } from "./responses.js";
import { isTokenRefusal } from "./sign-in.js";

const RETRY_MS = 2000;
/** A firewall may leave an attempt unanswered for much longer than this. */
const PATIENCE_MS = 3000;

/** A connection to both of the server's ports. */
export interface Connection {
  world: MapBootstrap;
  /** The address of the WebSocket port. */
  url: string;
  client: TeemClient;
}

/**
 * Makes the first connection. It explains each failure on the page and tries again, and rejects only if the token is
 * refused. `onAnswer` is called whenever the admin port has accepted the token, or has failed for another reason.
 */
export async function connect(
  admin: AdminClient,
  params: LinkParams,
  onAnswer: (world: MapBootstrap | undefined) => void,
): Promise<Connection> {
  for (;;) {
    let world: MapBootstrap | undefined;
    try {
      world = await admin.json<MapBootstrap>("world");
      onAnswer(world);
      return await openWebSocket(world, params);
    } catch (cause) {
      if (isTokenRefusal(cause)) throw cause;
      onAnswer(world);
      showOutage(world ? unreachablePort(urlOf(world, params), messageOf(cause)) : notReady(cause));
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function openWebSocket(world: MapBootstrap, params: LinkParams): Promise<Connection> {
  const url = urlOf(world, params);
  const client = new TeemClient(url, { token: params.token });
  const timer = setTimeout(() => showOutage(unreachablePort(url, `${url} does not answer`)), PATIENCE_MS);
  await client.connect().finally(() => clearTimeout(timer));
  return { world, url, client };
}

function urlOf(world: MapBootstrap, { wsPort }: LinkParams): string {
  const scheme = world.tls || location.protocol === "https:" ? "wss" : "ws";
  return `${scheme}://${location.hostname}:${wsPort || world.wsPort}`;
}

function notReady(cause: unknown): Outage {
  const reason = cause instanceof HttpError ? cause.message : "The admin port does not answer.";
  return { label: "Waiting", title: "The server is not ready", advice: [reason, "The map opens as soon as it is."] };
}

function unreachablePort(url: string, reason: string): Outage {
  const outage = {
    label: "Offline",
    title: "The WebSocket port cannot be reached",
    advice: [
      `Your token is good, but the map also needs this port (${reason}).`,
      "Publish or forward the port. If it has another number here, add ws-port=NUMBER after the # in the address.",
    ],
  };
  if (!url.startsWith("wss:")) return outage;
  const link = element("a", "", "Open the port in a new tab");
  link.href = url.replace("wss:", "https:");
  link.target = "_blank";
  outage.advice.push("If your browser does not trust the certificate, accept it on that port too.");
  return { ...outage, buttons: [link] };
}
