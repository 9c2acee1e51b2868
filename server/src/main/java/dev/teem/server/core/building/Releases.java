package dev.teem.server.core.building;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Flush;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Decides who steps out. A pass touches only those who are due. */
public final class Releases {
    /** The ticks from one pass to the next. */
    public static final int PASS = 16;

    private final Clock clock;
    private final Doors doors;
    private final Flush flush;
    /** By the pass before the one on which they are due. A timer may be years long, so an ended stay is taken out. */
    private final TreeMap<Long, Set<Lodger>> waiting = new TreeMap<>();

    /** Those who are due on the next pass. Their doors' terrain has been asked for. */
    private final TickQueue<Lodger> soon = new TickQueue<>();

    private final SortedSet<Source> withDue = new TreeSet<>(Comparator.comparingLong(Source::id));
    private final Set<Source> gone = new LinkedHashSet<>();

    public Releases(Clock clock, Doors doors, Flush flush) {
        this.clock = clock;
        this.doors = doors;
        this.flush = flush;
    }

    /** The first pass at or after a tick. */
    static long passFrom(long tick) {
        return -Math.floorDiv(-tick, PASS) * PASS;
    }

    void schedule(Lodger lodger) {
        if (!lodger.stay.hold()) {
            waiting.computeIfAbsent(passBeforeDue(lodger), pass -> new ObjectLinkedOpenHashSet<>(2))
                    .add(lodger);
        }
    }

    void cancel(Lodger lodger) {
        lodger.struck = true;
        lodger.source.due.remove(lodger);
        var together = waiting.get(passBeforeDue(lodger));
        if (together != null && together.remove(lodger) && together.isEmpty()) {
            waiting.remove(passBeforeDue(lodger));
        }
    }

    private static long passBeforeDue(Lodger lodger) {
        return passFrom(lodger.stay.deadlineTick()) - PASS;
    }

    /** How many timers are running that end after the next pass. */
    public int timers() {
        return waiting.values().stream().mapToInt(Set::size).sum();
    }

    void evacuate(Source source) {
        source.gone = true;
        gone.add(source);
    }

    /** Asks the flush to bring out whoever leaves on this tick. */
    public void releaseDue(boolean spaceHasSubscriber) {
        if (!gone.isEmpty()) {
            gone.removeIf(this::emptyOut);
        }
        if (spaceHasSubscriber && clock.now() % PASS == 0) {
            collectDue();
            withDue.removeIf(this::letOut);
        }
    }

    private void collectDue() {
        while (!waiting.isEmpty() && waiting.firstKey() <= clock.now()) {
            long pass = waiting.firstKey();
            for (var lodger : requireNonNull(waiting.remove(pass))) {
                doors.prepare(lodger.creature.size(), lodger.source.place(clock.now()));
                soon.add(pass + PASS, lodger);
            }
        }
        for (Lodger lodger; (lodger = soon.poll(clock.now())) != null; ) {
            if (!lodger.struck && !lodger.source.gone) {
                lodger.source.due.add(lodger);
                withDue.remove(lodger.source); // A carrier that has stood empty is a new source under the same id.
                withDue.add(lodger.source);
            }
        }
    }

    /** Says whether nobody is left waiting. */
    private boolean letOut(Source source) {
        if (source.gone) {
            return true;
        }
        int left = 0;
        int blocked = 0;
        for (var lodger : source.due) {
            if (left == source.doorRate()) {
                break;
            }
            var exit = doors.exitOf(source, lodger.creature.size(), clock.now());
            if (exit == null) {
                blocked++;
            } else if (!lodger.creature.isLeaving()) {
                flush.release(lodger.creature, exit);
                left++;
            }
        }
        if (blocked > 0) {
            int count = blocked;
            source.note(clock.now(), () -> count + " wait inside: the door is blocked, or its terrain is loading");
        }
        return left == source.due.size();
    }

    private boolean emptyOut(Source source) {
        boolean everyone = true;
        for (var lodger : source.lodgers()) {
            var exit = doors.escapeFrom(source.place(clock.now()), lodger.creature.size());
            if (exit == null) {
                everyone = false;
            } else {
                flush.release(lodger.creature, exit);
            }
        }
        return everyone;
    }

    public boolean isEvacuating() {
        return !gone.isEmpty();
    }
}
