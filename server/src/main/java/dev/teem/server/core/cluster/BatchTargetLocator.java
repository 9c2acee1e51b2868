package dev.teem.server.core.cluster;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.cluster.TargetMessages.HeldTarget;
import dev.teem.server.core.cluster.TargetMessages.LocateTargets;
import dev.teem.server.core.cluster.TargetMessages.TargetsHeld;
import dev.teem.server.core.cluster.TargetMessages.TargetsWanted;
import dev.teem.server.core.ownership.Peers;
import dev.teem.server.core.player.PlayerCache;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node that has an entity or a space in memory, by asking all other nodes. The questions of one tick go out
 * in one message. An id is reported as absent only if every node has answered, and every named space was searched.
 */
public final class BatchTargetLocator {
    private static final int MAX_ENTRIES = 65_536;
    private static final int REPEAT_TICKS = 6;
    /** An answer that is still in use is renewed at this age. */
    private static final int RENEW_TICKS = 10;
    /** A node that takes longer to answer is not waited for again, until it has answered something. */
    private static final int ANSWER_SECONDS = 1;
    /** How long an answer serves as a hint, and how long it is kept without being requested. */
    private static final int KEPT_SECONDS = 2;

    private static final class Entry {
        TargetLocation location = TargetLocation.PENDING;
        /** The tick of the question that {@link #location} answers. */
        long answeredQuestionTick = Clock.LONG_AGO;

        long lastQuestionTick = Clock.LONG_AGO;
        long lastRequestedTick;
    }

    /** The targets that were asked for in one tick, and what the answers so far have said. */
    private static final class Question {
        final long tick;
        final Set<BatchTarget> unfound = new LinkedHashSet<>();
        final Set<Long> awaitedNodes = new HashSet<>();
        final Set<Long> moving = new HashSet<>();
        final Set<String> namedSpaces = new HashSet<>();
        boolean unsettled;
        long sentTick = Clock.LONG_AGO;

        Question(long tick) {
            this.tick = tick;
        }
    }

    private final WorldServices services;
    private final Clock clock;
    private final Peers peers;
    private final Spaces spaces;
    private final PlayerCache playerCache;
    private final CreatureDepartures departures;
    private final Map<BatchTarget, Entry> entries = new HashMap<>();
    private final Map<Long, Question> questionsByTick = new LinkedHashMap<>();
    private final Set<Long> silentNodes = new HashSet<>();

    public BatchTargetLocator(
            WorldServices services, Spaces spaces, PlayerCache playerCache, CreatureDepartures departures) {
        this.services = services;
        this.clock = services.clock();
        this.peers = services.node().peers();
        this.spaces = spaces;
        this.playerCache = playerCache;
        this.departures = departures;
        peers.on(
                LocateTargets.class,
                (from, locate) -> locate.targets().forEach(target -> request(target, hintSinceTick())));
        peers.on(TargetsWanted.class, (from, wanted) -> peers.send(from, answer(wanted.tick(), wanted.targets())));
        peers.on(TargetsHeld.class, this::onAnswer);
    }

    /**
     * Returns where a target was at some time since a tick, and asks the other nodes if that is not known. Call it on
     * each tick on which the answer is needed.
     */
    public TargetLocation request(BatchTarget target, long sinceTick) {
        var local = findHere(target);
        if (local != null) {
            return local;
        } else if (entries.size() >= MAX_ENTRIES && !entries.containsKey(target)) {
            return TargetLocation.UNCERTAIN;
        }
        var entry = entries.computeIfAbsent(target, unused -> new Entry());
        entry.lastRequestedTick = clock.now();
        boolean needsRenewal = entry.lastQuestionTick == entry.answeredQuestionTick
                && (entry.location.equals(TargetLocation.UNCERTAIN)
                        || clock.now() - entry.lastQuestionTick >= RENEW_TICKS);
        if (entry.lastQuestionTick < sinceTick || needsRenewal) {
            entry.lastQuestionTick = clock.now();
            questionsByTick.computeIfAbsent(clock.now(), Question::new).unfound.add(target);
        }
        return find(target, sinceTick);
    }

    /** Like {@link #request}, but asks nobody. */
    public TargetLocation find(BatchTarget target, long sinceTick) {
        var local = findHere(target);
        if (local != null) {
            return local;
        }
        var entry = entries.get(target);
        return entry != null && entry.answeredQuestionTick >= sinceTick ? entry.location : TargetLocation.PENDING;
    }

    /** Returns where a target has lately been. It changes nothing, so it may be called between ticks. */
    public TargetLocation hint(BatchTarget target) {
        return find(target, hintSinceTick());
    }

    private long hintSinceTick() {
        return clock.now() - clock.secondsToTicks(KEPT_SECONDS);
    }

    /** Returns null if other nodes have to be asked. */
    private @Nullable TargetLocation findHere(BatchTarget target) {
        String space = localSpaceOf(target);
        if (space != null) {
            return TargetLocation.found(peers.self(), space);
        } else if (playerCache.find(target.id()) != null) {
            return TargetLocation.ABSENT;
        } else if (peers.others().isEmpty()) {
            return isComplete(Set.of()) && !departures.isMoving(target.id())
                    ? TargetLocation.ABSENT
                    : TargetLocation.UNCERTAIN;
        }
        return null;
    }

    private @Nullable String localSpaceOf(BatchTarget target) {
        if (target.id() == 0) {
            return spaces.find(target.space()) == null ? null : target.space();
        }
        var entity = spaces.findEntity(target.id());
        return entity == null ? null : entity.space();
    }

    /** Returns whether this node's own named spaces, together with the given ones, are all that the world has. */
    private boolean isComplete(Set<String> namedSpacesElsewhere) {
        return spaces.restoring().isEmpty()
                && services.contentHolder().content().namedSpaces().stream()
                        .allMatch(name -> spaces.find(name) != null || namedSpacesElsewhere.contains(name));
    }

    private TargetsHeld answer(long tick, List<BatchTarget> targets) {
        var held = new ArrayList<HeldTarget>();
        var moving = new ArrayList<Long>();
        for (var target : targets) {
            String space = localSpaceOf(target);
            if (space != null) {
                held.add(new HeldTarget(target, space));
            } else if (departures.isMoving(target.id())) {
                moving.add(target.id());
            }
        }
        var namedSpaces = spaces.namedSpaces().stream().map(Space::name).toList();
        boolean unsettled = services.node().isDraining() || !spaces.restoring().isEmpty();
        return new TargetsHeld(tick, held, moving, namedSpaces, unsettled);
    }

    private void onAnswer(long from, TargetsHeld answer) {
        silentNodes.remove(from);
        var question = questionsByTick.get(answer.tick());
        if (question == null || !question.awaitedNodes.remove(from)) {
            return;
        }
        for (var held : answer.held()) {
            question.unfound.remove(held.target());
            setLocation(held.target(), question, TargetLocation.found(from, held.space()));
        }
        question.moving.addAll(answer.moving());
        question.namedSpaces.addAll(answer.namedSpaces());
        question.unsettled |= answer.unsettled();
        if (tryConclude(question)) {
            questionsByTick.remove(question.tick);
        }
    }

    private void setLocation(BatchTarget target, Question question, TargetLocation location) {
        var entry = entries.get(target);
        if (entry != null && entry.answeredQuestionTick <= question.tick) {
            entry.answeredQuestionTick = question.tick;
            entry.location = location;
        }
    }

    /** Decides on the targets that no node has claimed, unless an answer is still awaited. */
    private boolean tryConclude(Question question) {
        if (!silentNodes.containsAll(question.awaitedNodes)) {
            return false;
        }
        boolean certain = question.awaitedNodes.isEmpty() && !question.unsettled && isComplete(question.namedSpaces);
        for (var target : question.unfound) {
            boolean moving = question.moving.contains(target.id()) || departures.isMoving(target.id());
            setLocation(target, question, certain && !moving ? TargetLocation.ABSENT : TargetLocation.UNCERTAIN);
        }
        return true;
    }

    /** Sends this tick's question, and repeats those that lack an answer. */
    public void endTick() {
        questionsByTick.values().removeIf(this::advance);
        if (clock.beginsPeriod(clock.secondsToTicks(1))) {
            entries.values().removeIf(entry -> clock.hasPassed(entry.lastRequestedTick, KEPT_SECONDS));
            silentNodes.retainAll(peers.others());
        }
    }

    /** Returns whether the question is concluded. */
    private boolean advance(Question question) {
        if (question.tick == clock.now()) {
            question.awaitedNodes.addAll(peers.others());
        }
        question.awaitedNodes.retainAll(peers.others());
        if (clock.hasPassed(question.tick, ANSWER_SECONDS)) {
            silentNodes.addAll(question.awaitedNodes);
        } else if (clock.now() - question.sentTick >= REPEAT_TICKS) {
            question.sentTick = clock.now();
            var wanted = new TargetsWanted(question.tick, List.copyOf(question.unfound));
            peers.others().stream().filter(question.awaitedNodes::contains).forEach(node -> peers.send(node, wanted));
        }
        return tryConclude(question);
    }
}
