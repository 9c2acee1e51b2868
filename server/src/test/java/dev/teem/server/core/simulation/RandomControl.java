package dev.teem.server.core.simulation;

import static dev.teem.server.core.simulation.RandomWorld.pick;
import static dev.teem.server.core.simulation.RandomWorld.pickFrom;

import dev.teem.content.Cell;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.host.CreateSpaceCommand;
import dev.teem.server.core.command.host.ListSpacesCommand;
import dev.teem.server.core.command.host.NearbyCommand;
import dev.teem.server.core.command.host.RaycastCommand;
import dev.teem.server.core.command.host.SetFlagCommand;
import dev.teem.server.core.command.host.SetSpawnerCommand;
import dev.teem.server.core.command.host.SetTimeCommand;
import dev.teem.server.core.command.host.TeleportCommand;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.population.spawner.SpawnerTuning;
import java.util.List;
import java.util.Random;

/**
 * A host that runs live events at random: it sets flags, spawners and the time of day, asks its queries, and makes
 * instances that delete themselves. It has its own dice.
 */
final class RandomControl {
    private static final List<String> FLAGS = List.of("blood-moon", "truce", "unknown");

    private final Scene scene;
    private final RandomWorld world;
    private final Random dice;

    RandomControl(Scene scene, RandomWorld world, long seed) {
        this.scene = scene;
        this.world = world;
        this.dice = new Random(seed + 18);
    }

    /** Draws one content file of flags, zones and a spawner that reads both. A reload moves and removes the zones. */
    static String yaml(Random dice, RandomWorld world) {
        var zones = new StringBuilder("zones:\n");
        for (String name : List.of("town", "market", "arena", "hoard")) {
            boolean inCave = name.equals("hoard");
            var corner = inCave ? new Cell(0, 64, 0) : world.near(dice, 12);
            if (name.equals("town") || dice.nextInt(4) > 0) {
                zones.append("  %s: {space: %s, from: %s, to: %s, pvp: %s, build: %s}\n"
                        .formatted(
                                name,
                                inCave ? "cave" : "field",
                                corner.plus(-dice.nextInt(14), -64, -dice.nextInt(14)),
                                corner.plus(dice.nextInt(14), pick(dice, 0, 100), dice.nextInt(14)),
                                pick(dice, "null", "true", "false"),
                                pick(dice, "null", "null", world.isMesh() ? "null" : "true", "false")));
            }
        }
        return zones + """
                flags: {blood-moon: {default: %b}, truce: {}}
                rules: {horrors: {archetype: ghoul, conditions: {flag: blood-moon, not: {zone: town}}}}
                spawners:
                  graves: {shape: {region: {extent: [30, 6, 30]}}, rules: [horrors], max_alive: 3, distance: {min: 0}}
                placements: {graves: {spawner: graves, space: field, at: %s}}
                """.formatted(dice.nextBoolean(), world.middle);
    }

    void act() {
        if (dice.nextInt(25) == 0) {
            scene.send(new Input.Batch(-18, 0, "", List.of(command())));
        }
    }

    private Command command() {
        String raid = "raid" + dice.nextInt(2);
        String space = pick(dice, "field", "field", raid);
        var here = Position.floorOf(world.near(dice, 30));
        return switch (dice.nextInt(10)) {
            case 0, 1, 2 ->
                new SetFlagCommand(pick(dice, "", space), pickFrom(dice, FLAGS), pick(dice, true, true, false, null));
            case 3, 4 ->
                new SetSpawnerCommand(
                        pick(dice, "graves", world.name("p" + dice.nextInt(6)), raid + "/" + world.name("p6")),
                        pick(dice, null, null, true, false),
                        new SpawnerTuning(pick(dice, null, 0, 1, 9), pick(dice, null, 0f, 0.5f, 3f)),
                        dice.nextInt(3) == 0);
            case 5 -> new SetTimeCommand(dice.nextInt(241) / 10f);
            case 6 -> new CreateSpaceCommand(raid, "cave", dice.nextLong(), pick(dice, 1, 200, 1500));
            case 7 -> new TeleportCommand(anyPlayer(), raid, Position.floorOf(0, 64, 0));
            case 8 ->
                new RaycastCommand(
                        space, here, Position.floorOf(world.near(dice, 90).plus(0, -3, 0)));
            default ->
                dice.nextBoolean()
                        ? new NearbyCommand(space, here, 40, List.of(EntityKind.values()))
                        : new ListSpacesCommand("", "");
        };
    }

    private long anyPlayer() {
        var online = List.copyOf(scene.world().players().playerCache().online());
        return online.isEmpty() ? 1 : pickFrom(dice, online).player().id();
    }
}
