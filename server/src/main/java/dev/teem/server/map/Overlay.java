package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.SpawnDistance;
import dev.teem.content.Zone;
import dev.teem.server.core.World;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.population.cap.CapUse;
import dev.teem.server.core.population.director.Director;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceView;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data that the live map draws over the visible part of a space and that the game protocol's frames do not carry:
 * caps, spawn sources, zones, flags, doors, view cones, claims and spawn markers. It is sent as JSON. Each kind of item
 * is limited to {@link #MAX_ITEMS}.
 *
 * @param node the address of the node that has the space, or "" in a world that runs in one process
 * @param tickMillis the "mean", "p50", "p99" and "max" duration of the last hundred ticks, in milliseconds
 * @param start the cell on which the page first centers its view
 * @param level the version of the space's {@link LevelSummary}, or "" if the space is made of voxels
 * @param caps the use of the limits on the number of creatures
 * @param nests the spawners, and the directors, which send waves at players
 * @param tethers the claims, which are entities' reservations of targets
 * @param marks where creatures were recently spawned, lost or rejected
 */
record Overlay(
        long tick,
        String node,
        Map<String, Double> tickMillis,
        Cell start,
        String level,
        List<CapUse> caps,
        List<SpawnSourceView> nests,
        List<Zone> zones,
        List<Flag> flags,
        List<Door> doors,
        List<Cone> cones,
        List<ClaimLine> tethers,
        List<SpawnMarker> marks) {
    static final int MAX_ITEMS = 400;
    private static final int MAX_POINTS = 64;
    private static final float FULL_CIRCLE_DEGREES = 360;

    /**
     * A spawner or a director, as the map draws it.
     *
     * @param kind "spawner" or "director"
     * @param box the spawn area, or null if the source has no cells of its own
     * @param points the first of a spawner's listed spawn cells, or empty
     * @param band the distance from players at which it spawns, or null unless it spawns around players;
     *     {@code maxAlive} then applies to each player or group
     */
    record SpawnSourceView(
            String kind,
            String name,
            @Nullable Box box,
            List<Cell> points,
            @Nullable SpawnDistance band,
            SourceState state,
            int alive,
            int maxAlive) {}

    /** Whether a spawn source takes turns, waits for a player to come near, or has been switched off. */
    enum SourceState {
        ACTIVE,
        ASLEEP,
        DISABLED;

        static SourceState of(boolean enabled, boolean active) {
            return !enabled ? DISABLED : active ? ACTIVE : ASLEEP;
        }
    }

    /**
     * A flag's value in the space.
     *
     * @param own whether the value was set for this space alone
     */
    record Flag(String name, boolean on, boolean own) {}

    /**
     * A building, drawn at its door.
     *
     * @param inside how many creatures are in it, patients included
     * @param hospital whether it has beds
     */
    record Door(String name, Cell at, int inside, boolean hospital) {}

    /** The angle of a player's view cone. */
    record Cone(long player, float degrees) {}

    /**
     * Collects the overlay for a window, with only the spawn markers newer than the tick {@code since}. For the tick
     * thread only.
     */
    static Overlay of(World world, Space space, Box window, long since, String node, Map<String, Double> tickMillis) {
        var view = space.view();
        var spawners = view.spawners().stream()
                .filter(spawner -> isShown(spawner, window))
                .limit(MAX_ITEMS)
                .toList();
        var directors = view.directors().stream().limit(MAX_ITEMS).toList();
        var level = space.definition().terrain().mesh();
        return new Overlay(
                world.tick(),
                node,
                tickMillis,
                Objects.requireNonNullElse(space.definition().start(), Cell.ORIGIN),
                level == null ? "" : LevelSummary.versionOf(level),
                view.sharedCapUses().stream()
                        .filter(use -> use.limit() != Integer.MAX_VALUE)
                        .limit(MAX_ITEMS)
                        .toList(),
                Stream.concat(
                                spawners.stream().map(Overlay::sourceViewOf),
                                directors.stream().map(Overlay::sourceViewOf))
                        .toList(),
                world.content().zones().values().stream()
                        .filter(zone -> zone.space().equals(space.definition().name())
                                && zone.box().intersects(window))
                        .limit(MAX_ITEMS)
                        .toList(),
                world.content().flags().keySet().stream()
                        .limit(MAX_ITEMS)
                        .map(flag -> new Flag(
                                flag, view.isFlagOn(flag), view.ownFlags().containsKey(flag)))
                        .toList(),
                view.buildings().stream()
                        .filter(building ->
                                window.contains(building.definition().door()))
                        .limit(MAX_ITEMS)
                        .map(Overlay::doorOf)
                        .toList(),
                conesIn(view, window),
                ClaimLine.collect(view, window),
                SpawnMarker.collect(
                        Stream.concat(spawners.stream(), directors.stream()).toList(), window, since));
    }

    private static boolean isShown(Spawner spawner, Box window) {
        return spawner.placement() != null
                && !spawner.isDeleted()
                && (!spawner.hasShape() || spawner.shape().intersects(window));
    }

    private static SpawnSourceView sourceViewOf(Spawner spawner) {
        var definition = Objects.requireNonNull(spawner.placement()).spawner();
        return new SpawnSourceView(
                "spawner",
                spawner.name(),
                spawner.hasShape() ? spawner.shape() : null,
                spawner.points().stream().limit(MAX_POINTS).toList(),
                spawner.isAroundPlayers() ? definition.distance() : null,
                SourceState.of(spawner.isEnabled(), spawner.isActive()),
                spawner.alive(),
                spawner.maxAlive());
    }

    private static SpawnSourceView sourceViewOf(Director director) {
        return new SpawnSourceView(
                "director",
                director.name(),
                null,
                List.of(),
                director.definition().distance(),
                SourceState.of(director.isEnabled(), !director.cycles().isEmpty()),
                director.alive(),
                director.maxAlive());
    }

    private static Door doorOf(Building building) {
        var definition = building.definition();
        int inside = building.occupantCount() + building.patientCount();
        return new Door(building.name(), definition.door(), inside, definition.beds() > 0);
    }

    private static List<Cone> conesIn(SpaceView view, Box window) {
        return view.players().stream()
                .filter(player -> window.contains(player.feet().cell()))
                .limit(MAX_ITEMS)
                .map(player -> {
                    var direction = view.viewDirectionOf(player.id());
                    return new Cone(player.id(), direction == null ? FULL_CIRCLE_DEGREES : direction.cone());
                })
                .toList();
    }
}
