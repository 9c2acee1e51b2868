package dev.teem.server.replication;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Box;
import dev.teem.protocol.v1.Frame;
import dev.teem.server.core.base.Lookahead;
import dev.teem.server.core.base.Position;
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
 * that must receive the change, and adds the same slice of encoded bytes to each one's frame.
 */
final class Stage {
    private final Space space;
    private final Encoder shared;
    private final ChunkEncoding chunks;
    private final FrameBudget budget;
    private final Audience ofEntities = new Audience();
    private final Audience ofTerrain = new Audience();
    private final Lookahead<Crossing> lookahead = new Lookahead<>(crossing -> ofEntities.glance(crossing.from));
    private final Strides strides;

    /** The viewers whose scope has changed since the last tick. */
    private final List<Viewer> movers = new ArrayList<>();

    /** The players who have not subscribed, and so receive only their own avatar. */
    private final Set<Viewer> loners = new LinkedHashSet<>();

    private int viewers;

    Stage(Space space, Encoder shared, ChunkEncoding chunks, FrameBudget budget, int tickRate) {
        this.budget = budget;
        this.space = space;
        this.shared = shared;
        this.chunks = chunks;
        strides = new Strides(ofEntities, shared, tickRate);
    }

    Space space() {
        return space;
    }

    boolean isEmpty() {
        return viewers == 0;
    }

    /** Adds a viewer whose client has no state yet. */
    void admit(Viewer viewer) {
        viewers++;
        if (viewer.body != null) {
            loners.add(viewer);
        }
    }

    void dismiss(Viewer viewer) {
        viewers--;
        loners.remove(viewer);
        ofEntities.move(viewer, viewer.known, null);
        ofTerrain.move(viewer, viewer.terrain.cells(), null);
    }

    /**
     * Sets the scope and terrain that a viewer should have by the end of this tick. Call it once a tick, before
     * {@link #tell}.
     */
    void aim(Viewer viewer, @Nullable Box scope, Position middle, int terrainRadius) {
        viewer.middle = middle;
        if (!Objects.equals(scope, viewer.known)) {
            viewer.scope = scope;
            movers.add(viewer);
        }
        var before = viewer.terrain.cells();
        if (viewer.terrain.follow(space.parts().terrain(), middle, terrainRadius)) {
            ofTerrain.move(viewer, before, viewer.terrain.cells());
        }
    }

    /**
     * Adds this tick's changes to the viewers' frames. The changes are null for a space that slept through the tick.
     */
    void tell(@Nullable SpaceChanges changes, long tick) {
        List<EntityChange> changed = changes == null ? List.of() : changes.entities();
        if (!changed.isEmpty() || !movers.isEmpty() || !loners.isEmpty() || strides.anyLagging()) {
            tellEntities(new EntityNews(space.parts().entities(), changed, shared, tick), tick);
        }
        if (changes != null) {
            changes.hits().forEach(this::tellHit);
            changes.chunks().forEach(this::tellEdit);
            changes.columns().forEach(this::tellArrival);
        }
    }

    /**
     * Sends the entity changes. Order matters: updates and vanishes are looked up by the old scopes, and appearances by
     * the new scopes.
     */
    private void tellEntities(EntityNews news, long tick) {
        strides.tell(news.players(), tick);
        lookahead.forEach(news.crossings(), this::tellKnowers);
        movers.forEach(mover -> move(mover, news));
        news.crossings().forEach(this::tellStrangers);
        for (var loner : loners) {
            var body = requireNonNull(loner.body);
            loner.give(loner.isReset() ? news.appearanceOf(body) : news.updateOf(body));
        }
        for (var mover : movers) {
            mover.known = mover.scope;
            mover.regionToldApart = Regions.NONE;
        }
        movers.clear();
    }

    private void tellKnowers(Crossing crossing) {
        for (var viewer : ofEntities.over(crossing.from)) {
            if (!viewer.knew(crossing.from)) {
                continue;
            }
            if (viewer.isToKnow(crossing.to)) {
                viewer.give(crossing.updates());
            } else if (crossing.to == Regions.NONE && viewer.isToKnow(crossing.from)) {
                viewer.give(crossing.departures());
            } else if (crossing.to != crossing.from) {
                viewer.give(crossing.exits());
            }
        }
    }

    private void tellStrangers(Crossing crossing) {
        if (crossing.to == crossing.from) {
            return;
        }
        for (var viewer : ofEntities.over(crossing.to)) {
            if (viewer.isToKnow(crossing.to) && !viewer.knew(crossing.from) && crossing.to != viewer.regionToldApart) {
                viewer.give(crossing.appearances());
            }
        }
    }

    private void move(Viewer viewer, EntityNews news) {
        ofEntities.move(viewer, viewer.known, viewer.scope);
        viewer.noteSnapshot();
        if (budget.tryEncodeSnapshot(viewer)) {
            int start = shared.size();
            giveSnapshot(viewer, news);
            budget.noteEncoded(shared.size() - start);
        }
    }

    private void giveSnapshot(Viewer viewer, EntityNews news) {
        if (loners.remove(viewer) && !viewer.isReset()) {
            // The shared snapshot of the player's own region would make their avatar appear twice.
            var body = requireNonNull(viewer.body);
            viewer.regionToldApart = body.region();
            viewer.give(news.updateOf(body));
            news.neighborsOf(body, viewer::give);
        }
        if (viewer.known != null) {
            Regions.forEachTouching(viewer.known, region -> {
                if (!viewer.isToKnow(region)) {
                    viewer.give(news.exits(region));
                }
            });
        }
        if (viewer.scope != null) {
            Regions.forEachTouching(viewer.scope, region -> {
                if (!viewer.knew(region) && region != viewer.regionToldApart) {
                    viewer.give(news.snapshot(region));
                }
            });
        }
    }

    private void tellHit(Hit hit) {
        int start = shared.size();
        EntityEncoding.hit(shared, Frame.HITS_FIELD_NUMBER, hit);
        long slice = shared.sliceFrom(start);
        for (var viewer : ofEntities.over(hit.region())) {
            if (viewer.isToKnow(hit.region())) {
                viewer.give(slice);
            }
        }
        if (hit.victim().isPlayer()) {
            loners.stream().filter(loner -> hit.victim().equals(loner.body)).forEach(loner -> loner.give(slice));
        }
    }

    private void tellEdit(ChunkEdit edit) {
        long slice = 0;
        for (var viewer : ofTerrain.over(regionOfColumn(edit.chunkX(), edit.chunkZ()))) {
            if (viewer.terrain.holds(edit.chunkX(), edit.chunkY(), edit.chunkZ())) {
                if (Encoder.lengthOf(slice) == 0) {
                    slice = chunks.edit(shared, edit);
                }
                viewer.give(slice);
            }
        }
    }

    private void tellArrival(ColumnArrival arrival) {
        for (var viewer : ofTerrain.over(regionOfColumn(arrival.columnX(), arrival.columnZ()))) {
            viewer.terrain.noteArrival(arrival.columnX(), arrival.columnZ());
        }
    }

    private static long regionOfColumn(int columnX, int columnZ) {
        return Regions.key(columnX >> 2, 0, columnZ >> 2);
    }
}
