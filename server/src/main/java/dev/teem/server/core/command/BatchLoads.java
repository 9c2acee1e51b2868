package dev.teem.server.core.command;

import java.util.HashSet;
import java.util.Set;

/**
 * Asks the disk for the spaces and offline players that one batch names. It asks for only some at a time, and stops when
 * {@link HostMemory} is full. A command whose space is left out is refused. Offline players leave memory by themselves, so a
 * batch first waits for that.
 */
final class BatchLoads {
    /** A record's size is not known until it is read. With this much heap for each load, even full inventories fit. */
    private static final int HEAP_BYTES_PER_LOAD = 8 << 20;

    private static final int MIN_LOADS = 8;
    private static final int MAX_LOADS = 1024;
    /** This is longer than an offline player stays in memory. */
    private static final int MAX_WAIT_SECONDS = 25;

    /** While memory is full, this many offline players may still be in it, so that payments to them keep working. */
    private static final int MIN_OFFLINE_PLAYERS = 128;

    private final CommandContext context;
    private final boolean mayWaitForMemory;
    private final Set<String> skippedSpaces = new HashSet<>();
    private final Set<Long> skippedPlayers = new HashSet<>();
    private final long maxLoading;
    private int loading;

    BatchLoads(CommandContext context, long blockedTicks) {
        this.context = context;
        maxLoading = Math.max(MIN_LOADS, Math.min(MAX_LOADS, context.commons().heapBytes() / HEAP_BYTES_PER_LOAD));
        mayWaitForMemory = blockedTicks < context.commons().clock().seconds(MAX_WAIT_SECONDS);
    }

    /** Returns whether the batch need not wait for this space. */
    boolean needSpace(String name) {
        if (context.spaces().find(name) == null) {
            if (loading >= maxLoading) {
                return false;
            } else if (!context.memory().mayLoad()) {
                skippedSpaces.add(name);
                return true;
            }
        }
        return countIfLoading(context.spaces().need(name));
    }

    /** Returns whether the batch need not wait for this player. */
    boolean needPlayer(long id) {
        var roster = context.players().roster();
        if (roster.find(id) == null) {
            if (loading >= maxLoading) {
                return false;
            }
            int offline = roster.inMemory().size() - roster.online().size();
            if ((offline >= MIN_OFFLINE_PLAYERS || roster.isPostponed(id))
                    && !context.memory().mayLoad()) {
                skippedPlayers.add(id);
                return !mayWaitForMemory;
            }
        }
        return countIfLoading(roster.need(id));
    }

    private boolean countIfLoading(boolean known) {
        loading += known ? 0 : 1;
        return known;
    }

    boolean skippedSpace(String name) {
        return skippedSpaces.contains(name);
    }

    boolean skippedPlayer(long id) {
        return skippedPlayers.contains(id);
    }
}
