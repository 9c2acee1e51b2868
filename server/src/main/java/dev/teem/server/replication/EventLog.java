package dev.teem.server.replication;

import dev.teem.server.core.World;
import dev.teem.server.core.space.Announcement;
import dev.teem.server.core.terrain.ColumnWanted;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events of this run, numbered and encoded, from the moment when a host first listens. The
 * <i>window</i> is the newest of them, up to a number of bytes; a host can resume after any event in it.
 *
 * <p>The <i>briefing</i> with which a fresh Listen begins is numbered and kept like any other events, so a host can
 * resume in the middle of it. To the other hosts it is no news: they get its numbers alone, and so see no gap.
 */
final class EventLog {
    /** About how much heap an entry takes besides its encoded bytes. */
    static final int ENTRY_OVERHEAD_BYTES = 56;

    /** A run has 2^36 numbers, and the rest of the 53 bits that a double holds tell 131,072 runs apart. */
    private static final int RUN_SHIFT = 36;

    private static final long RUNS = 1L << (53 - RUN_SHIFT);

    private static final long NO_BRIEFING = 0;

    /** A briefing is known by the number of its first event. */
    private static final class Entry {
        final byte[] bytes;
        final long briefing;

        /** The size of all earlier entries of this run. */
        final long offset;

        Entry(byte[] bytes, long briefing, long offset) {
            this.offset = offset;
            this.bytes = bytes;
            this.briefing = briefing;
        }
    }

    /** One host's place in the log. */
    static final class Cursor {
        private final long briefing;
        private long next;

        private Cursor(long next, long briefing) {
            this.next = next;
            this.briefing = briefing;
        }
    }

    private final World world;
    private final Encoder scratch = new Encoder();
    private final List<Entry> entries = new ArrayList<>();
    private final long windowBytes;
    private long endOffset;
    private long firstSeq;
    private boolean wanted;
    private long lastBriefing;
    private long lastBriefingTick = -1;

    EventLog(World world, long run, long windowBytes) {
        this.windowBytes = windowBytes;
        this.world = world;
        firstSeq = (run % RUNS << RUN_SHIFT) + 1;
    }

    /** Whether any host has listened in this run. Until then no event is kept. */
    boolean isWanted() {
        return wanted;
    }

    /** The size of the events that a host has yet to be sent, or {@link Long#MAX_VALUE} if some of them are gone. */
    long lagBytes(Cursor cursor) {
        if (cursor.next < firstSeq) {
            return Long.MAX_VALUE;
        }
        return cursor.next == nextSeq() ? 0 : bytesFrom(cursor.next);
    }

    private long bytesFrom(long seq) {
        return endOffset - entryOf(seq).offset;
    }

    /** Starts with who is online and which columns are wanted. All who ask between the same two ticks share that. */
    Cursor listenAfresh() {
        wanted = true;
        if (lastBriefingTick != world.tick() || lastBriefing < firstSeq) {
            lastBriefingTick = world.tick();
            lastBriefing = nextSeq();
            for (var visit : world.players().roster().online()) {
                add(new Announcement(visit.space(), visit.player().presence()), lastBriefing);
            }
            for (var space : world.spaces().loaded()) {
                for (var origin : space.parts().terrain().wantedColumns()) {
                    add(new Announcement(space, new ColumnWanted(origin)), lastBriefing);
                }
            }
        }
        return new Cursor(lastBriefing, lastBriefing);
    }

    /** Null unless that event is among those kept. */
    @Nullable
    Cursor resumeAfter(long seq) {
        boolean kept = seq >= firstSeq && seq < nextSeq() && bytesFrom(seq) <= windowBytes;
        return kept ? new Cursor(seq + 1, entryOf(seq).briefing) : null;
    }

    void append(List<Announcement> events) {
        if (wanted) {
            events.forEach(event -> add(event, NO_BRIEFING));
        }
    }

    /** Writes what a host has yet to hear, and stops once that has reached a number of bytes. */
    void write(Encoder out, Cursor cursor, long maxBytes) {
        long full = out.size() + maxBytes;
        for (; cursor.next < nextSeq() && out.size() < full; cursor.next++) {
            var entry = entryOf(cursor.next);
            if (entry.briefing == NO_BRIEFING || entry.briefing == cursor.briefing) {
                out.raw(entry.bytes);
            } else {
                EventEncoding.blank(out, cursor.next);
            }
        }
    }

    /** Forgets the events that nobody may resume after, except those that a listener has yet to be sent. */
    void trim(Collection<Cursor> listeners) {
        long neededBytes = windowBytes;
        for (var cursor : listeners) {
            neededBytes = Math.max(neededBytes, lagBytes(cursor));
        }
        // Removing from the front moves every entry, so it waits until it frees a good part of the window.
        if (entries.isEmpty() || bytesFrom(firstSeq) - neededBytes < windowBytes / 16) {
            return;
        }
        long keepFrom = firstSeq;
        while (keepFrom < nextSeq() && bytesFrom(keepFrom) > neededBytes) {
            keepFrom++;
        }
        entries.subList(0, (int) (keepFrom - firstSeq)).clear();
        firstSeq = keepFrom;
    }

    private void add(Announcement event, long briefing) {
        scratch.clear();
        EventEncoding.event(scratch, event, nextSeq(), world.tick());
        entries.add(new Entry(scratch.toArray(), briefing, endOffset));
        endOffset += scratch.size() + ENTRY_OVERHEAD_BYTES;
    }

    private Entry entryOf(long seq) {
        return entries.get((int) (seq - firstSeq));
    }

    private long nextSeq() {
        return firstSeq + entries.size();
    }
}
