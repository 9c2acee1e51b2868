package dev.teem.server.core;

import dev.teem.server.core.base.DirtyTracker;
import java.util.List;

/**
 * The writes that bring the saved world up to the end of one tick. They are immutable, and are committed together or
 * not at all.
 */
public record Checkpoint(long tick, List<DirtyTracker.Write> writes) {}
