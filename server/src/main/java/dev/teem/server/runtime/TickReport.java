package dev.teem.server.runtime;

import dev.teem.server.core.TickOutput;

/**
 * The timing and output of one tick, as passed to a tick listener such as a benchmark. The output may be read only
 * during the listener's call.
 *
 * @param nanos the total time that the tick thread spent on the tick
 * @param late whether the tick began late
 * @param restarted whether the tick was so late that the schedule was restarted
 */
public record TickReport(long nanos, boolean late, boolean restarted, TickOutput output) {}
