import { readFragment } from "./address.js";
import { AdminClient } from "./admin-client.js";
import { connect } from "./connect.js";
import { Console } from "./console.js";
import { byId } from "./dom.js";
import { type LinkParams, takeLinkParams } from "./link-params.js";
import { LiveMap } from "./live-map.js";
import { askForToken, signOut } from "./sign-in.js";
import { showWorld } from "./world-status.js";

async function open(params: LinkParams): Promise<void> {
  const admin = new AdminClient(params.token);
  const drawer = new Console(admin);
  const connection = await connect(admin, params, (world) => {
    byId("app").hidden = false;
    if (world) showWorld(world);
  }).catch(signOut);
  // The map is a global for the browser's developer tools and the browser tests.
  if (connection) Object.assign(window, { map: new LiveMap(admin, connection, drawer, params.player) });
}

const params = takeLinkParams();
const wsPort = readFragment().get("ws-port");
// A browser does not load a page again when only its fragment changes, as when a new link is pasted over the old one.
addEventListener("hashchange", () => {
  if (readFragment().get("token") || readFragment().get("ws-port") !== wsPort) location.reload();
});
if (params) void open(params);
else askForToken();
