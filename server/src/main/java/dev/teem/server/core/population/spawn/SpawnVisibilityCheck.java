package dev.teem.server.core.population.spawn;

import dev.teem.content.Box;
import dev.teem.content.SpawnDistance;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.BoxIndex;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.sight.Sight;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whether any player would see a creature spawn or despawn at a position. A player is tested if their
 * subscription touches the creature, or touches any {@link SpawnArea} that the creature is in. The spawn band, the ring
 * around each player in which directors and player-following spawners spawn, counts as such an area.
 */
public final class SpawnVisibilityCheck {
    private final Interest interest;
    private final Sight sight;
    private final BoxIndex<? extends SpawnArea> areas;
    private List<SpawnDistance> spawnBands = List.of();

    public SpawnVisibilityCheck(Interest interest, Sight sight, BoxIndex<? extends SpawnArea> areas) {
        this.interest = interest;
        this.sight = sight;
        this.areas = areas;
    }

    /** Sets the spawn bands of the space's directors, and of its spawners that follow players. */
    public void setSpawnBands(List<SpawnDistance> bands) {
        this.spawnBands = bands;
    }

    /** Returns whether any player would see a creature of this size that stands at {@code feet}. */
    public boolean wouldSee(BodySize size, Position feet) {
        var occupiedCells = size.cellsAt(feet);
        var eyes = new LinkedHashSet<>(interest.touching(occupiedCells));
        long examinedBefore = areas.examined();
        long candidates = eyes.size();
        for (var area : areas.intersecting(occupiedCells)) {
            if (eyes.size() == interest.players().size()) {
                break;
            }
            var touching = interest.touching(area.shape());
            candidates += touching.size();
            eyes.addAll(touching);
        }
        for (var band : spawnBands) {
            addPlayersTouchingBands(feet, band, eyes);
        }
        sight.chargeCandidates(candidates + areas.examined() - examinedBefore + (long) spawnBands.size() * eyes.size());
        return sight.isSeen(size, feet, eyes);
    }

    /** Adds the players whose subscriptions touch the spawn band of any player within its reach of {@code feet}. */
    private void addPlayersTouchingBands(Position feet, SpawnDistance band, Set<Subscriber> eyes) {
        var bandCenters = interest.within(feet, band.max());
        if (bandCenters.isEmpty()) {
            return;
        }
        // Query once for the union of the bands, not once for each player in a crowd.
        var bandBoxes = bandCenters.stream()
                .map(center -> SpawnRequest.spawnBandBox(center, band))
                .toList();
        for (var player :
                interest.touching(bandBoxes.stream().reduce(Box::union).orElseThrow())) {
            if (!eyes.contains(player) && bandBoxes.stream().anyMatch(player::touches)) {
                eyes.add(player);
            }
        }
    }
}
