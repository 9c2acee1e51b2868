package dev.teem.server.core;

import dev.teem.server.core.base.Journal;
import java.util.List;

/** The writes that bring the disk to the end of a tick. They are committed together or not at all, and are immutable. */
public record Checkpoint(long tick, List<Journal.Write> writes) {}
