package dev.teem.server.core.command;

import dev.teem.content.Box;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.space.Space;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the watched spaces loaded, with the terrain that their watchers are sent. Watching wakes no spawner. */
final class Watches {
    private static final int UPKEEP_SECONDS = 5;

    private record Watcher(Space space, @Nullable Box terrain) {
        void needTerrain() {
            if (terrain != null && space.isLoaded()) {
                space.parts().terrain().need(terrain);
            }
        }
    }

    private final Clock clock;
    private final Long2ObjectLinkedOpenHashMap<Watcher> bySession = new Long2ObjectLinkedOpenHashMap<>();

    Watches(Clock clock) {
        this.clock = clock;
    }

    void begin(long session, Space space, @Nullable Box terrain) {
        end(session);
        var watcher = new Watcher(space, terrain);
        bySession.put(session, watcher);
        space.addWatchers(1);
        watcher.needTerrain();
    }

    void end(long session) {
        var watcher = bySession.remove(session);
        if (watcher != null) {
            watcher.space.addWatchers(-1);
        }
    }

    void keepTerrain() {
        if (clock.now() % clock.seconds(UPKEEP_SECONDS) == 0) {
            bySession.values().forEach(Watcher::needTerrain);
        }
    }
}
