package dev.teem.server.core.command;

import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.space.SpaceLoad;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.ColumnLoad;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Anything that reaches the simulation from another thread, at the start of a tick: a client's message, a finished load
 * or the disk's status. A session id stands for one connection or one console command.
 */
public sealed interface Input {
    /** The memory of an input or a command that carries no long text or data. */
    int PLAIN_HEAP_BYTES = 160;

    /** Estimates the memory that an input holds while it waits. */
    default long heapBytes() {
        return PLAIN_HEAP_BYTES;
    }

    /**
     * A player has connected and asks to join.
     *
     * @param account the account as the client spelled it, which finds a player who is stored under exactly that
     *     name
     * @param normalized the account to find or create if no player is stored under {@code account}
     */
    record Join(long session, Account account, Account normalized, String species) implements Input {
        /** Creates a join for an account whose name is already normalized. */
        public Join(long session, Account account, String species) {
            this(session, account, account, species);
        }
    }

    /** A connection of any role has closed. */
    record Leave(long session) implements Input {}

    /** A player's request. If the request id is 0, no response is sent. */
    record Request(long session, int requestId, PlayerAction action) implements Input {
        @Override
        public long heapBytes() {
            return action.heapBytes();
        }
    }

    /**
     * A list of commands that run in order on one tick, after the session's earlier batches. The batch gets a response
     * unless the session closes first.
     *
     * @param key an idempotency key that makes a retry safe, or "" for none
     */
    record Batch(long session, int requestId, String key, List<Command> commands) implements Input {
        @Override
        public long heapBytes() {
            return (long) PLAIN_HEAP_BYTES
                    + commands.stream().mapToLong(Command::heapBytes).sum();
        }
    }

    /** The answer to a {@link ColumnLoad}; the column is null where a host is to supply it. */
    record ColumnLoaded(ColumnLoad load, @Nullable Column column, int editedMask) implements Input {}

    /** The answer to a {@link SpaceLoad}. */
    record SpaceLoaded(SpaceRecords records) implements Input {
        @Override
        public long heapBytes() {
            return HostMemory.bytesOf(records);
        }
    }

    /** The answer to a {@link PlayerLoad}. */
    record PlayerLoaded(PlayerLoad load, @Nullable SavedPlayer player) implements Input {
        @Override
        public long heapBytes() {
            return player == null ? 0 : HostMemory.bytesOf(player);
        }
    }

    /** The answer to a {@link BatchLoad}. The batch is null if the disk cannot be read at the moment. */
    record BatchLoaded(BatchLoad load, @Nullable SavedBatch batch) implements Input {}

    /** The checkpoint of the given tick is on disk, and the disk is working. */
    record DiskSaved(long tick) implements Input {}

    /** A write has failed. The disk counts as failing until the next {@link DiskSaved}. */
    record DiskFailed() implements Input {}
}
