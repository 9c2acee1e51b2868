package dev.teem.server.map;

import static dev.teem.server.runtime.TestServer.done;

import dev.teem.client.Point;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.TestServer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * The base of the tests that drive the map in Chromium. They all share one browser, which starts with the first of them.
 * In their JavaScript expressions, {@code map} is the page's own object, which says where things are drawn.
 */
abstract class BrowserTestBase {
    /** A small world with something of each kind that the map shows. */
    static final String WORLD = """
            world:
              name: Meadow
              day_length: 24h
              start: {space: meadow, at: [0, 64, 0]}
              players: {speed: 12}
            blocks: {grass: {color: "#74a857"}, stone: {color: "#9a9ea3"}}
            spaces:
              cave: {terrain: {flat: {height: 10, ground: stone}}}
              dungeon: {template: true, terrain: {flat: {height: 10, ground: stone}}}
              meadow:
                terrain:
                  flat: {height: 64, ground: grass}
                  fills:
                    - {block: stone, from: [3, 64, -9], to: [5, 64, 9]}
                    - {block: stone, from: [10, 64, -9], to: [10, 65, 9]}
            categories: {animal: {}}
            factions: {swine: {}, wolves: {hostile: [swine]}}
            effects: {muddy: {lasts: 1h, add: {armor: 1}}}
            archetypes:
              boar: {category: animal, faction: swine, behavior: still, health: 4, drops: [{item: meat}]}
              ox: {faction: swine, behavior: still, health: 1000}
              wolf: {faction: wolves, behavior: hunter, reach: 12, senses: 16}
            behaviors: {hunter: [{do: attack}]}
            flags: {blood-moon: {}}
            zones:
              town: {space: meadow, from: [-24, 0, -20], to: [24, 255, 20], pvp: false, build: true}
              vault: {space: cave, from: [0, 0, 0], to: [9, 255, 9]}
            rules: {boars: {archetype: boar, conditions: {flag: blood-moon}}}
            spawners:
              patch: {shape: {region: {extent: [18, 1, 10]}}, rules: [boars], max_alive: 2}
            placements:
              east-patch: {spawner: patch, space: meadow, at: [60, 64, -50]}
              west-patch: {spawner: patch, space: meadow, at: [-60, 64, -50]}
            """;

    /** The living creatures on the screen. */
    static final String CREATURES = "[...map.space.entityLayer.creaturesByArchetype.values()].flat()";

    static Browser browser;

    /** This runs for each test, so that each reports its own skip where there is no browser. */
    @BeforeEach
    void startTheBrowserOnce() {
        if (browser == null) {
            browser = Browser.chromium();
            Runtime.getRuntime().addShutdownHook(new Thread(browser::close));
        }
    }

    /** An open map would go on painting and polling during other tests. */
    @AfterEach
    void leaveThePage() {
        if (browser != null) {
            browser.leave();
        }
    }

    /** Returns a link with an admin's token and a player's, as the demo prints it. */
    static String link(TestServer server) {
        return server.adminUri("/#token=" + server.token("operator", Role.ADMIN) + "&player="
                        + server.token("visitor", Role.PLAYER))
                .toString();
    }

    /** Opens the map, and waits until it shows a space. */
    static void openMap(TestServer server) {
        browser.open(link(server));
        browser.awaitLive();
    }

    static ServerOptions.Ports portsOf(TestServer server) {
        var running = server.server();
        return new ServerOptions.Ports("127.0.0.1", 0, running.wsPort(), "127.0.0.1", running.adminPort());
    }

    static long spawn(TestServer server, String archetype, Point at) {
        return done(server.host().batch().spawn("meadow", archetype, at).sendOrFail())
                .get(0)
                .getId();
    }

    /** Returns an expression for a creature's place on the screen. */
    static String spriteOf(long creature) {
        return CREATURES + ".find(sprite => sprite.entity.id === " + creature + ")";
    }
}
