package dev.teem.server.core.building;

import static java.util.Objects.requireNonNull;

import dev.teem.content.Plural;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Flush;
import dev.teem.server.core.navigation.PathBudgets;
import dev.teem.server.core.navigation.WorkAccount;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenHashSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides when occupants leave their buildings and carriers. A release pass runs every {@link #PASS} ticks and looks
 * only at occupants whose timers are due. A pass that runs out of budget continues on the next tick.
 */
public final class Releases {
    /** The ticks from one pass to the next. */
    public static final int PASS = 16;

    private final Clock clock;
    private final Doors doors;
    private final Flush flush;
    /**
     * Waiting occupants, keyed by the pass before the one on which they are due. A timer can be years long, so
     * cancelled entries are removed at once.
     */
    private final TreeMap<Long, Set<Lodger>> waiting = new TreeMap<>();

    /** The occupants that are due on the next pass. The terrain at their exits has been requested. */
    private final TickQueue<Lodger> soon = new TickQueue<>();

    private final SortedSet<Source> withDue = new TreeSet<>(Comparator.comparingLong(Source::id));
    private final Set<Source> gone = new LinkedHashSet<>();

    /** The containers that the current pass has not finished, with how many more occupants each may release. */
    private final Map<Source, Integer> inPass = new LinkedHashMap<>(2);

    /** Pays for looking at doors. */
    private final WorkAccount account;

    public Releases(Clock clock, Doors doors, Flush flush, WorkAccount account) {
        this.account = account;
        this.clock = clock;
        this.doors = doors;
        this.flush = flush;
    }

    /** Returns the tick of the first release pass at or after a tick. */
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

    /** Queues the release of the occupants that leave on this tick. They enter the world at the end of the tick. */
    public void releaseDue(boolean spaceHasSubscriber) {
        if (!gone.isEmpty()) {
            gone.removeIf(this::emptyOut);
        }
        if (!spaceHasSubscriber) {
            inPass.clear();
        } else if (clock.now() % PASS == 0) {
            collectDue();
            withDue.removeIf(source -> source.gone || source.due.isEmpty());
            withDue.forEach(source -> inPass.put(source, source.doorRate()));
        }
        if (!inPass.isEmpty()) {
            inPass.entrySet().removeIf(this::continuePass);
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
                withDue.remove(lodger.source); // A carrier that emptied and refilled is a new object with the same id.
                withDue.add(lodger.source);
            }
        }
    }

    /**
     * Releases a container's due occupants as far as the budget allows. Returns whether this pass is finished with the
     * container.
     */
    private boolean continuePass(Map.Entry<Source, Integer> turn) {
        var source = turn.getKey();
        if (source.gone) {
            return true;
        }
        var progress = letOut(source, turn.getValue(), size -> doors.exitOf(source, size, clock.now()));
        turn.setValue(turn.getValue() - progress.released);
        if (progress.finished && progress.blocked > 0) {
            String who = Plural.count(progress.blocked, "waits", "wait");
            source.note(clock.now(), () -> who + " inside: the door is blocked, or its terrain is loading");
        }
        return progress.finished;
    }

    /** Releases the occupants of a container that no longer exists. Returns whether all of them have left. */
    private boolean emptyOut(Source source) {
        source.makeAllDue();
        var progress = letOut(source, Integer.MAX_VALUE, size -> doors.escapeFrom(source.place(clock.now()), size));
        return progress.finished && progress.blocked == 0;
    }

    /** The result of one tick's releases from a container. {@code finished} is false if the budget ran out. */
    private record Progress(int released, int blocked, boolean finished) {}

    /** Releases up to {@code allowed} due occupants, in order. The exit is looked up once for each body size. */
    private Progress letOut(Source source, int allowed, Function<Size, @Nullable Position> findExit) {

        var exits = new HashMap<Size, Optional<Position>>(2);
        int released = 0;
        int blocked = 0;
        for (var lodger : source.due) {
            if (released == allowed) {
                break;
            }
            var size = lodger.creature.size();
            boolean large = PathBudgets.isLarge(size);
            var exit = exits.get(size);
            if (exit == null || exit.isPresent()) {
                // Ignore the budget while only blocked occupants have been found, or every tick would check the same
                // ones again.
                if ((released > 0 || blocked == 0) && !account.tryBegin(large)) {
                    return new Progress(released, blocked, false);
                }
                long mark = account.mark();
                exit = exits.computeIfAbsent(size, body -> Optional.ofNullable(findExit.apply(body)));
                account.charge(large, mark);
            }
            if (exit.isEmpty()) {
                blocked++;
            } else if (!lodger.creature.isLeaving()) {
                flush.release(lodger.creature, exit.get());
                released++;
            }
        }
        return new Progress(released, blocked, true);
    }

    public boolean isEvacuating() {
        return !gone.isEmpty();
    }
}
