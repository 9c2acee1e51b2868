package dev.teem.server.replay;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.command.BatchLoad;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.space.SpaceLoad;
import dev.teem.server.core.terrain.ColumnLoad;
import org.jspecify.annotations.Nullable;

/**
 * One line of a recording, the file from which {@code teem replay} repeats a run. A recording holds a header, the
 * content's files, the saved records, and then the lines of each tick. The names of these records appear in the file.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
@SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
sealed interface ReplayRecord {
    record Header(String version) implements ReplayRecord {}

    /** The heap size of the recording server, which determines the world's memory limits. */
    record Heap(long bytes) implements ReplayRecord {}

    /** A file of the initial content, or of the next {@link Reloaded}. */
    record File(String name, byte[] bytes) implements ReplayRecord {}

    /** A record of the store, as it was before the first tick. */
    record Stored(byte[] key, byte[] value) implements ReplayRecord {}

    /** Marks the end of the starting state. */
    record Started() implements ReplayRecord {}

    record Given(Input input) implements ReplayRecord {}

    /**
     * A load finished. Its result can be derived from the starting state, so only its place among the inputs is
     * recorded.
     */
    record Loaded(String what) implements ReplayRecord {
        /** Returns the line for an input that is the result of a load, or null for any other input. */
        static @Nullable Loaded of(Input input) {
            if (input instanceof Input.ColumnLoaded column) {
                return of(column.load());
            } else if (input instanceof Input.PlayerLoaded player) {
                return of(player.load());
            } else if (input instanceof Input.BatchLoaded batch) {
                // A failed read cannot be derived from the starting state, so that input is recorded in full.
                return batch.batch() == null ? null : of(batch.load());
            }
            return input instanceof Input.SpaceLoaded space
                    ? of(new SpaceLoad(space.records().name()))
                    : null;
        }

        static Loaded of(LoadRequest load) {
            if (load instanceof ColumnLoad column) {
                return new Loaded("column " + column.space() + " " + column.columnX() + " " + column.columnZ() + " "
                        + column.loadId());
            } else if (load instanceof BatchLoad batch) {
                return new Loaded("batch " + batch.key());
            } else if (load instanceof PlayerLoad player) {
                var account = player.account();
                return new Loaded(
                        account == null
                                ? "id " + player.id()
                                : (account.guest() ? "guest " : "player ") + account.subject());
            }
            return new Loaded("space " + ((SpaceLoad) load).name());
        }
    }

    /** A batch that reloads the content from the {@link File} lines before this line. */
    record Reloaded(long session, int requestId) implements ReplayRecord {}

    /**
     * Ends a tick, whose inputs are the lines before this one. The state hash is null if the tick threw an exception.
     */
    record Ran(long tick, @Nullable Long hash) implements ReplayRecord {}
}
