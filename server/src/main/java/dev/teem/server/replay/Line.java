package dev.teem.server.replay;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.teem.server.core.base.Load;
import dev.teem.server.core.command.BatchLoad;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.space.SpaceLoad;
import dev.teem.server.core.terrain.ColumnLoad;
import org.jspecify.annotations.Nullable;

/** One line of a recording. It holds a header, the content's files, the saved records, and then each tick's lines. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, include = JsonTypeInfo.As.WRAPPER_OBJECT)
@SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
sealed interface Line {
    record Header(String version) implements Line {}

    /** The size of the recording server's heap, from which the world's limits on memory follow. */
    record Heap(long bytes) implements Line {}

    /** A file of the first content, or of the next {@link Reloaded}. */
    record File(String name, byte[] bytes) implements Line {}

    /** A record of the store, as it was before the first tick. */
    record Stored(byte[] key, byte[] value) implements Line {}

    /** The starting state is complete. */
    record Started() implements Line {}

    record Given(Input input) implements Line {}

    /** The answer to a load came in. It follows from the starting state, so only its moment is recorded. */
    record Loaded(String what) implements Line {
        /** Null for any other input. */
        static @Nullable Loaded of(Input input) {
            if (input instanceof Input.ColumnLoaded column) {
                return of(column.load());
            } else if (input instanceof Input.PlayerLoaded player) {
                return of(player.load());
            } else if (input instanceof Input.BatchLoaded batch) {
                // A failure to read does not follow from the starting state, so it is recorded whole.
                return batch.batch() == null ? null : of(batch.load());
            }
            return input instanceof Input.SpaceLoaded space
                    ? of(new SpaceLoad(space.records().name()))
                    : null;
        }

        static Loaded of(Load load) {
            if (load instanceof ColumnLoad column) {
                return new Loaded("column " + column.space() + " " + column.columnX() + " " + column.columnZ() + " "
                        + column.ticket());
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

    /** A batch that reloads the files before this line. */
    record Reloaded(long session, int requestId) implements Line {}

    /** The tick ran on the inputs before this line. It has no hash if it ended in a fault. */
    record Ran(long tick, @Nullable Long hash) implements Line {}
}
