package dev.teem.server.replication;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.combat.Hit;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.terrain.ChunkEdit;
import dev.teem.server.core.terrain.ColumnArrival;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Replicates one space (a separate map) to the clients that view it. For each change in a tick, it looks up the viewers
 * that must receive the change, and adds the same slice of encoded bytes to each one's frame. A viewer is a client that
 * receives frames, and its scope is the box of cells that it subscribes to. A slice is an offset and a length in the
 * shared {@link Encoder}, packed into a {@code long}.
 */
final class SpaceReplicator {
    private final Space space;
    private final Encoder shared;
    private final ChunkEncoding chunks;
    private final FrameBudget budget;
    private final ViewerIndex entityViewers = new ViewerIndex();
    private final ViewerIndex terrainViewers = new ViewerIndex();
    private final Prefetcher<RegionDeltaGroup> prefetcher =
            new Prefetcher<>(group -> entityViewers.prefetch(group.from) + group.prefetch());
    private final PlayerMotionThrottle motionThrottle;

    /** The viewers whose scope has changed since the last tick. */
    private final List<Viewer> changingScope = new ArrayList<>();

    /** The players who have not subscribed, and so receive only their own avatar. */
    private final Set<Viewer> unsubscribed = new LinkedHashSet<>();

    private int viewerCount;

    SpaceReplicator(Space space, Encoder shared, ChunkEncoding chunks, FrameBudget budget, int tickRate) {
        this.budget = budget;
        this.space = space;
        this.shared = shared;
        this.chunks = chunks;
        motionThrottle = new PlayerMotionThrottle(entityViewers, shared, tickRate);
    }

    Space space() {
        return space;
    }

    boolean isEmpty() {
        return viewerCount == 0;
    }

    /** Adds a viewer whose client has no state yet. */
    void addViewer(Viewer viewer) {
        viewerCount++;
        if (viewer.body != null) {
            unsubscribed.add(viewer);
        }
    }

    void removeViewer(Viewer viewer) {
        viewerCount--;
        unsubscribed.remove(viewer);
        entityViewers.move(viewer, viewer.previousScope, null);
        terrainViewers.move(viewer, viewer.terrain.cells(), null);
    }

    /**
     * Sets the scope and terrain that a viewer should have by the end of this tick. Call it once a tick, before
     * {@link #replicate}.
     */
    void updateView(Viewer viewer, @Nullable Box scope, Position center, int terrainRadius) {
        viewer.center = center;
        if (!Objects.equals(scope, viewer.previousScope)) {
            viewer.scope = scope;
            changingScope.add(viewer);
        }
        var before = viewer.terrain.cells();
        if (viewer.terrain.recenter(space.view().terrain(), center, terrainRadius)) {
            terrainViewers.move(viewer, before, viewer.terrain.cells());
        }
    }

    /**
     * Adds this tick's changes to the viewers' frames. The changes are null for a space that slept through the tick.
     */
    void replicate(@Nullable SpaceChanges changes, long tick) {
        List<EntityChange> changed = changes == null ? List.of() : changes.entities();
        if (!changed.isEmpty() || !changingScope.isEmpty() || !unsubscribed.isEmpty() || motionThrottle.anyDeferred()) {
            replicateEntities(new EntityDeltas(space.view(), changed, shared, tick), tick);
        }
        if (changes != null) {
            changes.hits().forEach(this::sendHit);
            changes.chunks().forEach(this::sendChunkEdit);
            changes.columns().forEach(this::onColumnLoaded);
        }
    }

    /**
     * Sends the entity changes. Order matters: updates and vanishes are looked up by the old scopes, and appearances by
     * the new scopes.
     */
    private void replicateEntities(EntityDeltas deltas, long tick) {
        motionThrottle.sendSteps(deltas.players(), tick);
        prefetcher.forEach(deltas.groups(), this::sendUpdates);
        changingScope.forEach(viewer -> applyScopeChange(viewer, deltas));
        deltas.groups().forEach(this::sendAppearances);
        for (var viewer : unsubscribed) {
            var body = requireNonNull(viewer.body);
            viewer.addSlice(viewer.isReset() ? deltas.appearanceOf(body) : deltas.updateOf(body));
        }
        for (var viewer : changingScope) {
            viewer.previousScope = viewer.scope;
            viewer.regionSentSeparately = Regions.NONE;
        }
        changingScope.clear();
    }

    private void sendUpdates(RegionDeltaGroup group) {
        for (var viewer : entityViewers.candidatesFor(group.from)) {
            if (!viewer.wasInScope(group.from)) {
                continue;
            }
            if (viewer.isInScope(group.to)) {
                sendUpdatesTo(viewer, group);
            } else if (group.to == Regions.NONE && viewer.isInScope(group.from)) {
                viewer.addSlice(group.departures());
            } else if (group.to != group.from) {
                viewer.addSlice(group.exits());
            }
        }
    }

    private static void sendUpdatesTo(Viewer viewer, RegionDeltaGroup group) {
        if (viewer.readsPackedMotions) {
            viewer.addPackedMotions(group.packedMotions());
            viewer.addSlice(group.stateChanges());
        } else {
            viewer.addSlice(group.updates());
        }
    }

    private void sendAppearances(RegionDeltaGroup group) {
        if (group.to == group.from) {
            return;
        }
        for (var viewer : entityViewers.candidatesFor(group.to)) {
            if (viewer.isInScope(group.to)
                    && !viewer.wasInScope(group.from)
                    && group.to != viewer.regionSentSeparately) {
                viewer.addSlice(group.appearances());
            }
        }
    }

    private void applyScopeChange(Viewer viewer, EntityDeltas deltas) {
        entityViewers.move(viewer, viewer.previousScope, viewer.scope);
        viewer.markSnapshot();
        if (budget.tryEncodeSnapshot(viewer)) {
            int start = shared.size();
            sendSnapshot(viewer, deltas);
            budget.recordEncodedBytes(shared.size() - start);
        }
    }

    private void sendSnapshot(Viewer viewer, EntityDeltas deltas) {
        if (unsubscribed.remove(viewer) && !viewer.isReset()) {
            // The shared snapshot of the player's own region would make their avatar appear twice.
            var body = requireNonNull(viewer.body);
            viewer.regionSentSeparately = body.region();
            viewer.addSlice(deltas.updateOf(body));
            deltas.neighborsOf(body, viewer::addSlice);
        }
        if (viewer.previousScope != null) {
            Regions.forEachTouching(viewer.previousScope, region -> {
                if (!viewer.isInScope(region)) {
                    viewer.addSlice(deltas.exits(region));
                }
            });
        }
        if (viewer.scope != null) {
            Regions.forEachTouching(viewer.scope, region -> {
                if (!viewer.wasInScope(region) && region != viewer.regionSentSeparately) {
                    viewer.addSlice(deltas.snapshot(region));
                }
            });
        }
    }

    private void sendHit(Hit hit) {
        int start = shared.size();
        EntityEncoding.hit(shared, Frame.HITS_FIELD_NUMBER, hit);
        long slice = shared.sliceFrom(start);
        for (var viewer : entityViewers.candidatesFor(hit.region())) {
            if (viewer.isInScope(hit.region())) {
                viewer.addSlice(slice);
            }
        }
        if (hit.victim().isPlayer()) {
            unsubscribed.stream()
                    .filter(viewer -> hit.victim().equals(viewer.body))
                    .forEach(viewer -> viewer.addSlice(slice));
        }
    }

    private void sendChunkEdit(ChunkEdit edit) {
        long slice = 0;
        for (var viewer : terrainViewers.candidatesFor(regionOfColumn(edit.chunkX(), edit.chunkZ()))) {
            if (viewer.terrain.clientHas(edit.chunkX(), edit.chunkY(), edit.chunkZ())) {
                if (Encoder.lengthOf(slice) == 0) {
                    slice = chunks.edit(shared, edit);
                }
                viewer.addSlice(slice);
            }
        }
    }

    private void onColumnLoaded(ColumnArrival arrival) {
        for (var viewer : terrainViewers.candidatesFor(regionOfColumn(arrival.columnX(), arrival.columnZ()))) {
            viewer.terrain.onColumnLoaded(arrival.columnX(), arrival.columnZ());
        }
    }

    private static long regionOfColumn(int columnX, int columnZ) {
        return Regions.key(columnX >> 2, 0, columnZ >> 2);
    }
}
