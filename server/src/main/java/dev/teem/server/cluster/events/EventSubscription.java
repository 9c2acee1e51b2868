package dev.teem.server.cluster.events;

import dev.teem.protocol.v1.HostEvent;
import dev.teem.server.cluster.events.EventMessage.Report;
import dev.teem.server.cluster.events.TickEvents.Kind;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One unbroken stream of all nodes' events, for the hosts of this node. It merges the nodes' reports in the order of
 * their ticks. Whatever moves between nodes arrives on a later tick than it left on, so that order has causes before
 * their effects. Tick thread only.
 *
 * <p>A silent node is waited for only briefly, so that its failure does not hold up the events of the others. If its
 * late reports then contradict what hosts have been told of a player, the stream is broken.
 */
final class EventSubscription {
    static final int WAIT_SECONDS = 2;

    /** A handover has ended long before this, in one way or another. */
    static final int DEPARTURE_SECONDS = 30;

    private static final int REPORT_OVERHEAD_BYTES = 160;
    private static final int EARLY_PLAYER_BYTES = 32;

    private static final class Source {
        final long node;

        /** Whether the node came after the subscription had begun, so that no state of it is missing. */
        final boolean isNew;

        final ArrayDeque<Report> reports = new ArrayDeque<>();
        boolean open;
        boolean stateListed;
        boolean left;

        /** The node has reported all of its events up to this tick. */
        long reportedTick = -1;

        long silentTicks;

        Source(long node, boolean isNew) {
            this.node = node;
            this.isNew = isNew;
        }
    }

    final long number;
    private final int tickRate;
    private final long maxBytes;
    private final Map<Long, Source> sources = new TreeMap<>();
    private final PresenceTracker presences = new PresenceTracker();

    /** The tick of each player's last change, among the changes that were passed on ahead of a silent node. */
    private final Long2LongOpenHashMap earlyPlayers = new Long2LongOpenHashMap();

    private long releasedTick;
    private long queuedBytes;
    private boolean stateListed;
    private @Nullable String failure;

    /** {@code nodes} includes this node. {@code maxBytes} limits what waits for the slowest of them. */
    EventSubscription(long number, Iterable<Long> nodes, int tickRate, long maxBytes) {
        this.number = number;
        this.tickRate = tickRate;
        this.maxBytes = maxBytes;
        nodes.forEach(node -> sources.put(node, new Source(node, false)));
    }

    /** Returns why the stream is broken, or null if it is whole. */
    @Nullable
    String failure() {
        return failure;
    }

    void fail(String why) {
        failure = failure == null ? why : failure;
    }

    void listState(Consumer<byte[]> log) {
        presences.list(log);
    }

    /** Returns whether the state of every node that answers has been passed on. */
    boolean isStateListed() {
        return stateListed;
    }

    void onLinkUp(long node) {
        sources.put(node, new Source(node, true));
    }

    void onLinkDown(long node, boolean orderly) {
        Source source = sources.get(node);
        if (source != null && orderly) {
            source.left = true;
        } else if (source != null) {
            fail("node " + node + " or the link to it has failed");
        }
    }

    void onGap(long node) {
        Source source = sources.get(node);
        if (source != null && source.open) {
            fail("this node did not take the events of node " + node + " fast enough");
        }
    }

    void onReport(long node, Report report) {
        Source source = sources.get(node);
        if (source == null) {
            return;
        }
        // What precedes the opening belongs to an earlier subscription. A second opening follows an assumed one.
        boolean opens =
                report.opens() == number || (source.isNew && report.opens() == EventMessage.ASSUMED_SUBSCRIPTION);
        if (source.open ? report.opens() != EventMessage.NO_SUBSCRIPTION : !opens) {
            return;
        }
        source.open = true;
        source.reportedTick = report.tick();
        source.silentTicks = 0;
        if (opens || report.changes().size() > 0) {
            source.reports.add(report);
            queuedBytes += bytesOf(report);
        }
    }

    /** Passes on the events that no node can precede any more. Call it once in each tick, after this node's report. */
    void release(Consumer<byte[]> log) {
        long dueTick = Long.MAX_VALUE;
        long completeTick = Long.MAX_VALUE;
        for (Source source : sources.values()) {
            if (!source.left) {
                completeTick = Math.min(completeTick, source.reportedTick);
                dueTick = isAwaited(source) ? Math.min(dueTick, source.reportedTick) : dueTick;
            }
        }
        for (Source source; failure == null && (source = takeTurn(dueTick)) != null; ) {
            if (source.reports.isEmpty()) {
                presences.removeNode(source.node, log);
                sources.remove(source.node);
            } else {
                releaseReport(source, completeTick, log);
            }
        }
        presences.expireDepartures(completeTick - (long) DEPARTURE_SECONDS * tickRate, log);
        if (completeTick >= releasedTick) {
            earlyPlayers.clear();
        }
        if (queuedBytes + (long) EARLY_PLAYER_BYTES * earlyPlayers.size() > maxBytes) {
            fail("over " + (maxBytes >> 20) + " MiB of events waited for a slow node");
        }
        stateListed =
                stateListed || sources.values().stream().allMatch(source -> source.stateListed || !isAwaited(source));
        sources.values().forEach(source -> source.silentTicks++);
    }

    /** A new node may take seconds from its first link to its first tick. */
    private boolean isAwaited(Source source) {
        return (source.open || !source.isNew) && source.silentTicks < (long) WAIT_SECONDS * tickRate;
    }

    /** Returns the source with the oldest report that is due, or one that has left and has no report left. */
    private @Nullable Source takeTurn(long dueTick) {
        Source oldest = null;
        for (Source source : sources.values()) {
            Report next = source.reports.peek();
            if (next == null && source.left) {
                return source;
            } else if (next != null
                    && next.tick() <= dueTick
                    && (oldest == null || next.tick() < oldest.reports.element().tick())) {
                oldest = source;
            }
        }
        return oldest;
    }

    private void releaseReport(Source source, long completeTick, Consumer<byte[]> log) {
        Report report = source.reports.remove();
        queuedBytes -= bytesOf(report);
        releasedTick = Math.max(releasedTick, report.tick());
        source.stateListed = true;
        report.changes().forEach((kind, bytes) -> {
            HostEvent event = kind == Kind.EVENT ? null : PresenceTracker.parse(bytes);
            if (event != null) {
                checkOrder(source.node, event, report.tick(), completeTick);
            }
            if (failure != null) {
                return;
            } else if (event == null) {
                log.accept(bytes);
            } else {
                presences.apply(source.node, report.tick(), kind, event, log);
            }
        });
    }

    private void checkOrder(long node, HostEvent event, long tick, long completeTick) {
        if (event.hasColumnWanted()) {
            return;
        }
        long player = event.hasZone()
                ? event.getZone().getPlayer()
                : event.getPresence().getPlayer();
        if (earlyPlayers.get(player) > tick) {
            fail("the events of node " + node + " came too late to keep a player's events in order");
        } else if (tick > completeTick) {
            earlyPlayers.put(player, tick);
        }
    }

    private static long bytesOf(Report report) {
        return (long) REPORT_OVERHEAD_BYTES + report.changes().size();
    }
}
