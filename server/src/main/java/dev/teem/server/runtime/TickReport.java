package dev.teem.server.runtime;

import dev.teem.server.core.Changes;

/**
 * One tick, for a benchmark. Its changes may be read only while the listener is being told.
 *
 * @param nanos all that the tick thread did for it
 * @param late whether it began after its time
 * @param restarted whether it was so late that the schedule began anew
 */
public record TickReport(long nanos, boolean late, boolean restarted, Changes changes) {}
