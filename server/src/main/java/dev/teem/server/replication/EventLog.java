package dev.teem.server.replication;

import dev.teem.server.core.World;
import dev.teem.server.core.space.Announcement;
import dev.teem.server.core.terrain.ColumnWanted;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The events of this run, numbered and encoded, from the moment when a host first listens.
 *
 * <p>The <i>briefing</i> with which a fresh Listen begins is numbered and kept like any other events, so a host can
 * resume in the middle of it. To the other hosts it is no news: they get its numbers alone, and so see no gap.
 */
final class EventLog {
    static final int KEPT = 65_536;

    /** A run has 2^36 numbers, and the rest of the 53 bits that a double holds tell 131,072 runs apart. */
    private static final int RUN_SHIFT = 36;

    private static final long RUNS = 1L << (53 - RUN_SHIFT);
    private static final int TRIM_STEP = 4096;
    private static final int MOST_BYTES_A_FRAME = 16 << 20;
    private static final long NO_BRIEFING = 0;

    /** A briefing is known by the number of its first event. */
    private static final class Entry {
        final byte[] bytes;
        final long briefing;

        Entry(byte[] bytes, long briefing) {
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
    private long firstSeq;
    private boolean wanted;
    private long lastBriefing;
    private long lastBriefingTick = -1;

    EventLog(World world, long run) {
        this.world = world;
        firstSeq = (run % RUNS << RUN_SHIFT) + 1;
    }

    /** Starts with who is online and which columns are wanted. All who ask between the same two ticks share that. */
    Cursor listenAfresh() {
        wanted = true;
        if (lastBriefingTick != world.tick()) {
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
        boolean kept = seq >= Math.max(firstSeq, nextSeq() - KEPT) && seq < nextSeq();
        return kept ? new Cursor(seq + 1, entryOf(seq).briefing) : null;
    }

    void append(List<Announcement> events) {
        if (wanted) {
            events.forEach(event -> add(event, NO_BRIEFING));
        }
    }

    /** Writes what a host has yet to hear, or as much of it as a frame should hold. */
    void write(Encoder out, Cursor cursor) {
        int full = out.size() + MOST_BYTES_A_FRAME;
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
        long keepFrom = nextSeq() - KEPT;
        for (var cursor : listeners) {
            keepFrom = Math.min(keepFrom, cursor.next);
        }
        if (keepFrom - firstSeq >= TRIM_STEP) {
            entries.subList(0, (int) (keepFrom - firstSeq)).clear();
            firstSeq = keepFrom;
        }
    }

    private void add(Announcement event, long briefing) {
        scratch.clear();
        EventEncoding.event(scratch, event, nextSeq(), world.tick());
        entries.add(new Entry(scratch.toArray(), briefing));
    }

    private Entry entryOf(long seq) {
        return entries.get((int) (seq - firstSeq));
    }

    private long nextSeq() {
        return firstSeq + entries.size();
    }
}
