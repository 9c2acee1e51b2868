package dev.teem.server.replay;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.command.Input;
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
     * A load (the tick's request for a saved record or for terrain) finished. Its result can be derived from the
     * starting state, so only its place among the inputs is recorded.
     *
     * @param what the load's name, from {@code LoadNames}
     */
    record Loaded(String what) implements ReplayRecord {
        /** Returns the line for an input that completes a load, or null for an input that must be recorded in full. */
        static @Nullable Loaded of(Input input) {
            var load = input.completedLoad();
            return load == null ? null : of(load);
        }

        static Loaded of(LoadRequest load) {
            return new Loaded(LoadNames.of(load));
        }
    }

    /** A command that reloads the content from the {@link File} lines before this line. */
    record Reloaded(long session, int requestId) implements ReplayRecord {}

    /**
     * Ends a tick, whose inputs are the lines before this one. The state hash is null if the tick threw an exception.
     */
    record Ran(long tick, @Nullable Long hash) implements ReplayRecord {}
}
