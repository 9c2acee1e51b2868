package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.Kind;
import dev.teem.server.core.space.Parts;
import java.util.ArrayList;
import java.util.List;

/**
 * A claim (an entity's reservation of a target), which the live map draws as a line from the holder to the target
 * entity or to a building's door.
 */
record Tether(long holder, long target, String building) {
    private static final int MOST_HOLDERS_TRIED = 20_000;

    /**
     * Returns the claims held by players and creatures in the window. It iterates over those entities, because the
     * number of claims in a whole space is unbounded. For the tick thread only.
     */
    static List<Tether> in(Parts parts, Box window) {
        var reservations = parts.reservations();
        if (reservations.size() == 0) {
            return List.of();
        }
        var bodies = new ArrayList<Entity>();
        Regions.forEachTouching(window, region -> {
            if (bodies.size() < MOST_HOLDERS_TRIED) {
                bodies.addAll(parts.entities().in(region, Kind.PLAYER));
                bodies.addAll(parts.entities().in(region, Kind.CREATURE));
            }
        });
        return bodies.stream()
                .limit(MOST_HOLDERS_TRIED)
                .filter(body -> reservations.holdsAny(body.id()))
                .flatMap(body -> reservations.heldBy(body.id()).stream())
                .limit(Overlay.MOST)
                .map(claim -> new Tether(
                        claim.holder(), claim.key().target(), claim.key().building()))
                .toList();
    }
}
