package dev.teem.server.core.cluster;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.cluster.WorldMessages.SpawnerInherited;
import dev.teem.server.core.cluster.WorldMessages.SpawnerMoved;
import dev.teem.server.core.ownership.Peers;
import dev.teem.server.core.population.spawner.SavedSpawner;
import dev.teem.server.core.population.spawner.Spawner;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import org.jspecify.annotations.Nullable;

/**
 * Carries a spawner's respawn delays and overrides to another node, when new content has moved its placement to a space
 * there. The old space keeps the dormant spawner, and offers its state again and again, until the new space's node has
 * committed that state.
 */
final class SpawnerMoves {
    /** How often to look for spawners to offer, while there are none. */
    private static final int LOOK_SECONDS = 1;

    private static final int OFFER_TICKS = 4;

    private final WorldServices services;
    private final Clock clock;
    private final Peers peers;
    private final Spaces spaces;
    private long nextLookTick;

    SpawnerMoves(WorldServices services, Spaces spaces) {
        this.services = services;
        this.clock = services.clock();
        this.peers = services.node().peers();
        this.spaces = spaces;
        peers.on(SpawnerMoved.class, (from, moved) -> onMoved(from, moved.state()));
        peers.on(SpawnerInherited.class, (from, inherited) -> onInherited(inherited));
    }

    void onContentChanged() {
        nextLookTick = clock.now();
    }

    void endTick() {
        if (clock.now() < nextLookTick) {
            return;
        }
        nextLookTick = clock.now() + clock.secondsToTicks(LOOK_SECONDS);
        for (var space : spaces.namedSpaces()) {
            var spawners = space.systems().population().spawners();
            for (var spawner : spawners.all()) {
                if (hasMoved(space, spawner)) {
                    var moved = new SpawnerMoved(spawners.stateOf(spawner));
                    peers.others().forEach(node -> peers.send(node, moved));
                    nextLookTick = clock.now() + OFFER_TICKS;
                }
            }
        }
    }

    private boolean hasMoved(Space space, Spawner spawner) {
        String home = namedSpaceOf(spawner.name());
        return home != null && !home.equals(space.name());
    }

    /** Returns the named space in which the content has a placement, or null. */
    private @Nullable String namedSpaceOf(String placementName) {
        var content = services.contentHolder().content();
        var placement = content.placements().get(placementName);
        return placement != null && content.isNamedSpace(placement.space()) ? placement.space() : null;
    }

    private void onMoved(long from, SavedSpawner state) {
        String name = namedSpaceOf(state.name());
        var home = name == null || name.equals(state.space()) ? null : spaces.find(name);
        if (home != null && home.instanceRecord() == null) {
            spaces.wake(home).systems().population().spawners().inherit(state);
            peers.sendAfterSave(from, new SpawnerInherited(state.space(), state.name(), state.id()));
        }
    }

    private void onInherited(SpawnerInherited inherited) {
        var space = spaces.find(inherited.space());
        if (space == null || space.isRestoring()) {
            return;
        }
        var spawners = space.systems().population().spawners();
        var dormant = spawners.find(inherited.name());
        if (dormant != null && dormant.id() == inherited.id() && hasMoved(space, dormant)) {
            spaces.wake(space);
            spawners.handOver(dormant);
        }
    }
}
