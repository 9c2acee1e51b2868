package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.space.SpaceView;
import java.util.ArrayList;
import java.util.List;

/**
 * A claim (an entity's reservation of a target), which the live map draws as a line from the holder to the target
 * entity or to a building's door.
 *
 * @param holder the id of the reserving entity
 * @param target the id of the reserved entity, or 0 for a building or a cell
 * @param building the name of the reserved building, or ""
 */
record ClaimLine(long holder, long target, String building) {
    private static final int MAX_HOLDERS_TRIED = 20_000;

    /**
     * Returns the claims held by players and creatures in the window. It iterates over those entities, because the
     * number of claims in a whole space is unbounded. For the tick thread only.
     */
    static List<ClaimLine> collect(SpaceView view, Box window) {
        if (view.claimCount() == 0) {
            return List.of();
        }
        var holders = new ArrayList<Entity>();
        Regions.forEachTouching(window, region -> {
            if (holders.size() < MAX_HOLDERS_TRIED) {
                holders.addAll(view.entitiesInRegion(region, EntityKind.PLAYER));
                holders.addAll(view.entitiesInRegion(region, EntityKind.CREATURE));
            }
        });
        return holders.stream()
                .limit(MAX_HOLDERS_TRIED)
                .filter(holder -> view.holdsAnyClaim(holder.id()))
                .flatMap(holder -> view.claimsHeldBy(holder.id()).stream())
                .limit(Overlay.MAX_ITEMS)
                .map(claim -> new ClaimLine(
                        claim.holder(), claim.key().target(), claim.key().building()))
                .toList();
    }
}
