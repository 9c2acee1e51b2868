package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Distance;
import dev.teem.server.core.World;
import dev.teem.server.core.building.Building;
import dev.teem.server.core.population.CapUse;
import dev.teem.server.core.population.Director;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.space.Parts;
import dev.teem.server.core.space.Space;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The data that the live map draws over the visible part of a space and that the game protocol's frames do not carry:
 * caps, spawn sources, doors, view cones, claims and spawn markers. It is sent as JSON. Each kind of item is limited to
 * {@link #MOST}.
 *
 * @param start the cell on which the page first centers its view
 */
record Overlay(
        long tick,
        Map<String, Double> tickMillis,
        Cell start,
        List<CapUse> caps,
        List<Nest> nests,
        List<Door> doors,
        List<Cone> cones,
        List<Tether> tethers,
        List<Mark> marks) {
    static final int MOST = 400;
    private static final int MOST_POINTS = 64;
    private static final float ALL_AROUND = 360;

    /**
     * A spawner or a director, as the map draws it.
     *
     * @param box the spawn area, or null if the source has no cells of its own
     * @param band the distance from players at which it spawns, or null unless it spawns around players;
     *     {@code maxAlive} then applies to each player or group
     */
    record Nest(
            String kind,
            String name,
            @Nullable Box box,
            List<Cell> points,
            @Nullable Distance band,
            boolean active,
            int alive,
            int maxAlive) {}

    /** A building, drawn at its door. */
    record Door(String name, Cell at, int inside, boolean hospital) {}

    /** The angle of a player's view cone. */
    record Cone(long player, float degrees) {}

    /**
     * Collects the overlay for a window, with only the spawn markers newer than the tick {@code since}. For the tick
     * thread only.
     */
    static Overlay of(World world, Space space, Box window, long since, Map<String, Double> tickMillis) {
        var parts = space.parts();
        var population = parts.population();
        var spawners = population.spawners().all().stream()
                .filter(spawner -> isShown(spawner, window))
                .limit(MOST)
                .toList();
        var directors = population.directors().values().stream().limit(MOST).toList();
        return new Overlay(
                world.tick(),
                tickMillis,
                Objects.requireNonNullElse(space.definition().start(), Cell.ORIGIN),
                population.census().uses().stream()
                        .filter(use -> use.limit() != Integer.MAX_VALUE)
                        .limit(MOST)
                        .toList(),
                Stream.concat(
                                spawners.stream().map(Overlay::nestOf),
                                directors.stream().map(Overlay::nestOf))
                        .toList(),
                parts.buildings().all().stream()
                        .filter(building ->
                                window.contains(building.definition().door()))
                        .limit(MOST)
                        .map(Overlay::doorOf)
                        .toList(),
                conesIn(parts, window),
                Tether.in(parts, window),
                Mark.in(Stream.concat(spawners.stream(), directors.stream()).toList(), window, since));
    }

    private static boolean isShown(Spawner spawner, Box window) {
        return spawner.placement() != null
                && !spawner.isDeleted()
                && (!spawner.hasShape() || spawner.shape().intersects(window));
    }

    private static Nest nestOf(Spawner spawner) {
        var definition = Objects.requireNonNull(spawner.placement()).spawner();
        return new Nest(
                "spawner",
                spawner.name(),
                spawner.hasShape() ? spawner.shape() : null,
                spawner.points().stream().limit(MOST_POINTS).toList(),
                spawner.isAroundPlayers() ? definition.distance() : null,
                spawner.isActive(),
                spawner.alive(),
                spawner.maxAlive());
    }

    private static Nest nestOf(Director director) {
        return new Nest(
                "director",
                director.name(),
                null,
                List.of(),
                director.definition().distance(),
                !director.cycles().isEmpty(),
                director.alive(),
                director.maxAlive());
    }

    private static Door doorOf(Building building) {
        var definition = building.definition();
        int inside = building.occupantCount() + building.patientCount();
        return new Door(building.name(), definition.door(), inside, definition.beds() > 0);
    }

    private static List<Cone> conesIn(Parts parts, Box window) {
        return parts.interest().players().stream()
                .filter(player -> window.contains(player.feet().cell()))
                .limit(MOST)
                .map(player -> {
                    var gaze = parts.sight().gazeOf(player.id());
                    return new Cone(player.id(), gaze == null ? ALL_AROUND : gaze.cone());
                })
                .toList();
    }
}
