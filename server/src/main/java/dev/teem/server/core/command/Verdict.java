package dev.teem.server.core.command;

import org.jspecify.annotations.Nullable;

/** What came of an act or a command. Some are known only later in the tick, and a journey's on a later one. */
public interface Verdict {
    /** Asked at the end of each tick, until it is not null. */
    @Nullable
    Result result();
}
