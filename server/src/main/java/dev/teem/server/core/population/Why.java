package dev.teem.server.core.population;

import dev.teem.server.core.entity.Tenure;
import java.util.List;

/**
 * Describes a spawner's state in one line for operators, starting with the first thing that prevents it from spawning.
 */
final class Why {
    private Why() {}

    static String of(Spawner spawner, Habitat habitat) {
        long now = habitat.clock().now();
        var delayed = spawner.respawnsAfter(now);
        if (spawner.placement() == null) {
            return "dormant: the content has no placement for it (" + spawner.alive() + " alive)";
        }
        String limit = spawner.maxAlive() + (spawner.isAroundPlayers() ? " for each player" : "");
        return verdict(spawner, habitat, delayed) + " (" + spawner.alive() + " alive, " + spawner.queued() + " queued, "
                + delayed.size() + " delayed; max_alive " + limit + ")";
    }

    private static String verdict(Spawner spawner, Habitat habitat, List<SavedSpawner.Respawn> delayed) {
        var clock = habitat.clock();
        var interest = habitat.interest();
        var active = spawner.lots.values().stream().filter(lot -> lot.active).toList();
        if (spawner.isDeleted()) {
            return "deleted from the console";
        } else if (!spawner.isEnabled()) {
            return spawner.ruling == SavedSpawner.Ruling.DISABLED
                    ? "disabled from the console"
                    : "disabled in the content";
        } else if (spawner.tenure() == Tenure.AMBIENT && !habitat.ecology().isAmbientSpawning()) {
            return "stopped: the switch ambient_spawning is off";
        } else if (active.isEmpty()
                || (spawner.hasShape() && interest.touching(spawner.shape()).isEmpty())) {
            return "asleep: nobody is near, as no player's subscription touches it";
        } else if (spawner.definition().catchUpMax() == 0) {
            return "stopped: its catch_up_max is 0";
        } else if (active.stream().allMatch(lot -> lot.promised() >= spawner.maxAlive())) {
            return "full: at its cap, max_alive";
        } else if (active.stream().allMatch(lot -> isOutOfRoom(spawner, lot, clock.now()))) {
            if (delayed.isEmpty()) {
                int points = spawner.points().size();
                return "full: " + (points == 1 ? "its only point" : "each of its " + points + " points")
                        + " has a creature";
            }
            long seconds = -Math.floorDiv(clock.now() - delayed.get(0).dueTick(), clock.tickRate());
            return "waiting out respawn delays: the next ends in " + seconds + " s";
        }
        String fruitless = spawner.ledger().whyFruitless();
        return fruitless == null ? "spawning: it has room, and waits for its next turn" : fruitless;
    }

    private static boolean isOutOfRoom(Spawner spawner, Lot lot, long now) {
        return lot.room(now) == 0
                || (!spawner.points().isEmpty() && spawner.freePoints(lot).isEmpty());
    }
}
