package dev.teem.server.core.population.spawn;

import dev.teem.content.Box;
import dev.teem.content.SpawnDistance;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.BoxIndex;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.interest.Interest;
import dev.teem.server.core.interest.Subscriber;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.sight.Sight;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Decides whether any player would see a creature spawn or despawn at a position. A player is tested if their
 * subscription touches the creature, or touches any spawner shape that the creature is in. The spawn band around each
 * player counts as such a shape.
 */
public final class SpawnVisibilityCheck {
    private final Interest interest;
    private final Sight sight;
    private final BoxIndex<Spawner> shapes;
    private List<SpawnDistance> spawnBands = List.of();

    public SpawnVisibilityCheck(Interest interest, Sight sight, BoxIndex<Spawner> shapes) {
        this.interest = interest;
        this.sight = sight;
        this.shapes = shapes;
    }

    /** Sets the spawn bands of the space's directors, and of its spawners that follow players. */
    public void setSpawnBands(List<SpawnDistance> bands) {
        this.spawnBands = bands;
    }

    public boolean wouldSee(BodySize size, Position feet) {
        var body = size.cellsAt(feet);
        var eyes = new LinkedHashSet<>(interest.touching(body));
        long examinedBefore = shapes.examined();
        long candidates = eyes.size();
        for (var spawner : shapes.intersecting(body)) {
            if (eyes.size() == interest.players().size()) {
                break;
            }
            var touching = interest.touching(spawner.shape());
            candidates += touching.size();
            eyes.addAll(touching);
        }
        for (var band : spawnBands) {
            addEyesOnBands(feet, band, eyes);
        }
        sight.chargeCandidates(
                candidates + shapes.examined() - examinedBefore + (long) spawnBands.size() * eyes.size());
        return sight.isSeen(size, feet, eyes);
    }

    private void addEyesOnBands(Position feet, SpawnDistance band, Set<Subscriber> eyes) {
        var owners = interest.within(feet, band.max());
        if (owners.isEmpty()) {
            return;
        }
        // Query once for the union of the bands, not once for each player in a crowd.
        var boxes = owners.stream()
                .map(owner -> SpawnRequest.spawnBandBox(owner, band))
                .toList();
        for (var player : interest.touching(boxes.stream().reduce(Box::union).orElseThrow())) {
            if (!eyes.contains(player) && boxes.stream().anyMatch(player::touches)) {
                eyes.add(player);
            }
        }
    }
}
