package dev.teem.server.core.ownership;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.Invariant;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.ownership.UnitHolder.Hold;
import dev.teem.server.core.ownership.UnitMessages.UnitKept;
import dev.teem.server.core.ownership.UnitMessages.UnitTransferred;
import dev.teem.server.core.ownership.UnitMessages.UnitWanted;
import dev.teem.server.core.ownership.UnitState.Stage;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The {@link Ownership} of one node in a cluster. The database lists each unit's owner, and never takes a unit from a
 * node that can still commit. So a node owns a unit from the database's answer until it gives the unit up itself.
 *
 * <p>Messages between nodes only ask an owner to give a unit up, or hasten the next question to the database. They may
 * all be lost.
 */
public final class SharedOwnership implements Ownership {
    /** How long to wait for another node's answer before asking the database and that node again. */
    private static final int RETRY_TICKS = 6;

    /** How long to believe that a unit is elsewhere. It is just enough for the waiting requests to be sent there. */
    private static final int ELSEWHERE_TICKS = 2;

    /** A unit that is not in memory is released after this long without use. */
    private static final int IDLE_SECONDS = 5;

    /** How often to ask whether the units that must always have an owner are free. */
    private static final int PLACEMENT_CHECK_SECONDS = 1;

    /** A request for a unit from another node, which is served at the end of a tick. */
    private record Asker(long node, UnitWanted wanted, long arrivalTick) {}

    private final Clock clock;
    private final DirtyTracker dirtyTracker;
    private final Peers peers;
    private final Consumer<LoadRequest> loads;
    private final Map<Unit.Kind, UnitHolder> holders = new EnumMap<>(Unit.Kind.class);
    private final Map<Unit, UnitState> states = new LinkedHashMap<>();

    /** The states in any stage but {@code OWNED}, which are looked at on every tick. */
    private final Set<UnitState> changing = new LinkedHashSet<>();

    private final Map<Unit, Asker> askers = new LinkedHashMap<>();
    private final TickQueue<UnitState> idleChecks = new TickQueue<>();
    private final Set<Unit> keptPlaced = new LinkedHashSet<>();
    private long placementCheckTick = Clock.LONG_AGO;
    private long acquisitions;
    private boolean draining;

    public SharedOwnership(Clock clock, DirtyTracker dirtyTracker, Peers peers, Consumer<LoadRequest> loads) {
        this.clock = clock;
        this.dirtyTracker = dirtyTracker;
        this.peers = peers;
        this.loads = loads;
        peers.on(UnitWanted.class, this::onWanted);
        peers.on(UnitKept.class, this::onKept);
        peers.on(UnitTransferred.class, (from, transferred) -> onTransferred(transferred.unit()));
    }

    @Override
    public boolean isShared() {
        return true;
    }

    @Override
    public void register(Unit.Kind kind, UnitHolder holder) {
        holders.put(kind, holder);
    }

    @Override
    public boolean acquire(Unit unit) {
        var state = stateOf(unit);
        return request(state, state.stage == Stage.OWNED ? clock.now() : state.firstNeededTick, false);
    }

    @Override
    public boolean acquire(Unit unit, long waitingSinceTick) {
        return request(stateOf(unit), waitingSinceTick, false);
    }

    @Override
    public boolean demand(Unit unit, long waitingSinceTick) {
        return request(stateOf(unit), waitingSinceTick, true);
    }

    private boolean request(UnitState state, long waitingSinceTick, boolean demanded) {
        state.markNeeded(clock.now(), waitingSinceTick, demanded);
        return state.stage == Stage.OWNED && holderOf(state.unit).isReady(state.unit);
    }

    private UnitState stateOf(Unit unit) {
        var state = states.get(unit);
        if (state == null) {
            state = new UnitState(unit, clock.now());
            states.put(unit, state);
            changing.add(state);
        }
        return state;
    }

    @Override
    public void keepPlaced(Unit unit) {
        if (keptPlaced.add(unit)) {
            placementCheckTick = Clock.LONG_AGO;
        }
    }

    @Override
    public long tenure(Unit unit) {
        Invariant.check(owns(unit), "a node read a unit that it did not own");
        return stateOf(unit).tenure;
    }

    @Override
    public boolean owns(Unit unit) {
        var state = states.get(unit);
        return state != null && state.stage == Stage.OWNED;
    }

    @Override
    public long elsewhere(Unit unit) {
        var state = states.get(unit);
        return state != null && state.stage == Stage.ELSEWHERE && !state.demanded ? state.otherNode : NO_NODE;
    }

    @Override
    public void release(Unit unit, long nextOwner) {
        Invariant.check(owns(unit), "a node released a unit that it did not own");
        giveUp(unit, nextOwner);
    }

    private void giveUp(Unit unit, long nextOwner) {
        var state = stateOf(unit);
        state.enter(Stage.RELEASING, clock.now());
        changing.add(state);
        dirtyTracker.put(new OwnerChange(unit, nextOwner));
        if (nextOwner != NO_NODE) {
            peers.sendAfterSave(nextOwner, new UnitTransferred(unit));
        }
    }

    /** Returns how many units this node owns, or is getting or giving up. */
    public int size() {
        return states.size();
    }

    void startDraining() {
        draining = true;
    }

    boolean isDraining() {
        return draining;
    }

    /** Returns whether this node owns a placed unit, or has yet to commit the release of such a unit. */
    boolean hasPlacedUnits() {
        return states.values().stream()
                .anyMatch(state ->
                        state.unit.kind().isPlaced() && (state.stage == Stage.OWNED || state.stage == Stage.RELEASING));
    }

    public void onOwnerFound(ClusterInput.OwnerFound found) {
        var unit = found.request().unit();
        if (found.request().mode() == OwnerRequest.Mode.CHOICE_ONLY) {
            onChoice(unit, found.node());
            return;
        }
        var state = requireNonNull(states.get(unit));
        state.otherNode = found.node();
        if (found.node() == peers.self()) {
            state.enter(Stage.OWNED, clock.now());
            state.tenure = ++acquisitions;
            state.successor = NO_NODE;
            changing.remove(state);
            idleChecks.add(clock.now() + clock.secondsToTicks(IDLE_SECONDS), state);
            holderOf(unit).onAcquired(unit);
        } else if (state.claimIsStale) {
            claim(state);
        } else if (unit.kind().isPlaced() && found.request().mode() != OwnerRequest.Mode.CLAIM) {
            state.enter(Stage.ELSEWHERE, clock.now());
        } else {
            state.enter(Stage.ASKING, clock.now());
            peers.send(found.node(), new UnitWanted(unit, state.waitingSinceTick, state.demanded));
        }
    }

    /** Outside a drain, a unit goes to the chosen node only to even out the load, and only if nobody is using it. */
    private void onChoice(Unit unit, long chosenNode) {
        var state = states.get(unit);
        if (state == null) {
            return;
        }
        state.nextChoiceTick = clock.now() + RETRY_TICKS;
        if (chosenNode == peers.self() || state.stage != Stage.OWNED) {
            return;
        }
        if (draining) {
            state.successor = chosenNode;
        } else if (isIdle(state) && holderOf(unit).holdOn(unit) == Hold.CACHED) {
            passOn(unit, chosenNode);
        }
    }

    /** Gives up a placed unit that is not in use. Unless it must always have an owner, it stays free until it is needed. */
    private void passOn(Unit unit, long chosenNode) {
        holderOf(unit).forget(unit);
        giveUp(unit, keptPlaced.contains(unit) ? chosenNode : NO_NODE);
    }

    private void onWanted(long from, UnitWanted wanted) {
        askers.merge(
                wanted.unit(),
                new Asker(from, wanted, clock.now()),
                (earlier, later) ->
                        goesFirst(earlier.wanted.waitingSinceTick(), earlier.node, later) ? earlier : later);
    }

    private static boolean goesFirst(long waitingSinceTick, long node, Asker other) {
        long otherSinceTick = other.wanted.waitingSinceTick();
        return waitingSinceTick != otherSinceTick ? waitingSinceTick < otherSinceTick : node < other.node;
    }

    private void onKept(long from, UnitKept kept) {
        var state = states.get(kept.unit());
        if (state != null && state.stage == Stage.ASKING && state.otherNode == from) {
            state.enter(Stage.ELSEWHERE, clock.now());
        }
    }

    /** Claims a transferred unit even if nothing needs it any more, so that it is later released like any other. */
    private void onTransferred(Unit unit) {
        var state = stateOf(unit);
        if (state.stage == Stage.CLAIMING) {
            state.claimIsStale = true;
        } else if (state.stage != Stage.OWNED && state.stage != Stage.RELEASING) {
            claim(state);
        }
    }

    /** Asks for the units that this tick lacked, and gives up those that others want. Call it before the checkpoint. */
    public void endTick() {
        askers.values().removeIf(asker -> serve(asker) || clock.now() - asker.arrivalTick >= RETRY_TICKS);
        for (UnitState state; (state = idleChecks.poll(clock.now())) != null; ) {
            checkIdle(state);
        }
        if (draining) {
            List.copyOf(states.values()).forEach(this::drain);
        } else if (clock.hasPassed(placementCheckTick, PLACEMENT_CHECK_SECONDS)) {
            placementCheckTick = clock.now();
            keptPlaced.stream().filter(unit -> !states.containsKey(unit)).forEach(this::acquire);
        }
        if (!changing.isEmpty()) {
            List.copyOf(changing).forEach(this::advance);
        }
    }

    /** Takes the next step in passing on a placed unit. The other units become free when this node fences itself. */
    private void drain(UnitState state) {
        var unit = state.unit;
        if (state.stage != Stage.OWNED || !unit.kind().isPlaced() || isDemandedHere(state)) {
            return;
        }
        if (!peers.others().contains(state.successor)) {
            if (clock.now() >= state.nextChoiceTick) {
                state.nextChoiceTick = Long.MAX_VALUE;
                loads.accept(new OwnerRequest(unit, OwnerRequest.Mode.CHOICE_ONLY));
            }
            return;
        }
        var hold = holderOf(unit).holdOn(unit);
        if (hold == Hold.PINNED) {
            holderOf(unit).unpin(unit, state.successor);
        } else if (hold != Hold.BUSY) {
            passOn(unit, state.successor);
            dirtyTracker.requestCheckpoint();
        }
    }

    private boolean isDemandedHere(UnitState state) {
        return state.demanded && state.lastNeededTick == clock.now();
    }

    /** Returns false if the asker has to wait. */
    private boolean serve(Asker asker) {
        var unit = asker.wanted.unit();
        var state = states.get(unit);
        var holder = holderOf(unit);
        var hold = holder.holdOn(unit);
        if (hold == Hold.PINNED && asker.wanted.demanded()) {
            if (state == null || !isDemandedHere(state) || mayGiveTo(asker, state)) {
                holder.unpin(unit, asker.node);
            }
            return false;
        } else if (hold == Hold.PINNED) {
            peers.send(asker.node, new UnitKept(unit));
            return true;
        } else if (hold == Hold.BUSY || (state != null && !mayGiveTo(asker, state))) {
            return false;
        }
        // Without a state, the unit came in a transfer whose message was lost, or the asker is mistaken. In the second
        // case the database ignores the change.
        holder.forget(unit);
        giveUp(unit, asker.node);
        return true;
    }

    private boolean mayGiveTo(Asker asker, UnitState state) {
        boolean neededHere = state.lastNeededTick == clock.now();
        return state.stage == Stage.OWNED && !(neededHere && goesFirst(state.waitingSinceTick, peers.self(), asker));
    }

    private void checkIdle(UnitState state) {
        long period = clock.secondsToTicks(IDLE_SECONDS);
        if (state.stage != Stage.OWNED || clock.now() - state.stageSinceTick < period) {
            return; // The check was scheduled for an earlier time that this node owned the unit.
        }
        var holder = holderOf(state.unit);
        var hold = isIdle(state) ? holder.holdOn(state.unit) : Hold.BUSY;
        if (hold == Hold.NONE && !keptPlaced.contains(state.unit)) {
            holder.forget(state.unit);
            giveUp(state.unit, NO_NODE);
            return;
        } else if (hold == Hold.CACHED && state.unit.kind().isPlaced()) {
            loads.accept(new OwnerRequest(state.unit, OwnerRequest.Mode.CHOICE_ONLY));
        }
        state.stageSinceTick = clock.now();
        idleChecks.add(clock.now() + period, state);
    }

    private boolean isIdle(UnitState state) {
        return clock.hasPassed(state.lastNeededTick, IDLE_SECONDS);
    }

    private void advance(UnitState state) {
        long ticksInStage = clock.now() - state.stageSinceTick;
        boolean needed = state.lastNeededTick == clock.now();
        boolean stageIsOver = switch (state.stage) {
            case WANTED -> true;
            case CLAIMING, OWNED -> false;
            case ASKING -> ticksInStage >= RETRY_TICKS;
            case ELSEWHERE -> ticksInStage >= ELSEWHERE_TICKS || (needed && state.demanded);
            // Until the release is known to be committed, the database might still name this node as the owner.
            case RELEASING -> dirtyTracker.savedTick() >= state.stageSinceTick;
        };
        if (stageIsOver && needed) {
            claim(state);
        } else if (stageIsOver) {
            states.remove(state.unit);
            changing.remove(state);
        } else if (needed && state.stage == Stage.RELEASING) {
            dirtyTracker.requestCheckpoint();
        }
    }

    private void claim(UnitState state) {
        state.enter(Stage.CLAIMING, clock.now());
        state.claimIsStale = false;
        boolean leaveToCluster = state.unit.kind().isPlaced() && !state.demanded;
        loads.accept(new OwnerRequest(
                state.unit, leaveToCluster ? OwnerRequest.Mode.CLAIM_IF_CHOSEN : OwnerRequest.Mode.CLAIM));
    }

    private UnitHolder holderOf(Unit unit) {
        return requireNonNull(holders.get(unit.kind()), "No holder is registered for this kind of unit.");
    }
}
