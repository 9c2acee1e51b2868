package dev.teem.server.core.command;

import dev.teem.content.Box;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.terrain.TerrainStreams;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which space each connection without an avatar is watching. It keeps those spaces loaded, along with the
 * terrain that is sent to the watchers. Watching does not wake spawners.
 */
public final class ObserverRegistry {
    private record Watcher(Space space, TerrainStreams.Stream terrain) {}

    private final TerrainStreams streams;
    private final Long2ObjectOpenHashMap<Watcher> bySession = new Long2ObjectOpenHashMap<>();

    ObserverRegistry(TerrainStreams streams) {
        this.streams = streams;
    }

    public void begin(long session, Space space, @Nullable Box terrain) {
        var earlier = bySession.get(session);
        end(session);
        var watcher = new Watcher(space, earlier == null ? streams.open() : earlier.terrain);
        bySession.put(session, watcher);
        space.addWatchers(1);
        if (terrain != null) {
            watcher.terrain.setArea(space.systems().terrain(), terrain);
        }
    }

    public void end(long session) {
        var watcher = bySession.remove(session);
        if (watcher != null) {
            watcher.space.addWatchers(-1);
            watcher.terrain.stop();
        }
    }
}
