package dev.teem.server.core.behavior.perception;

import dev.teem.content.Faction;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.ContentHolder;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.geometry.Raycaster;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Lets the creatures of one space notice others within their {@code senses}. The work is charged to
 * {@code budgets.perception}, one step for each entity, tile of the index or ray cell that is looked at.
 *
 * <p>Spaces share the budget through a {@link BudgetShare}. Within a space, searches beyond the budget wait in the
 * order in which they were asked for. Such a search finds nobody for now; if it finds somebody when its turn comes, the
 * creature is woken and gets that answer when it asks again.
 */
public final class Perception {
    /** Whom a creature looks for. */
    public enum Kind {
        /** A member of a faction that its own faction lists as hostile. */
        ENEMY,
        /** A member of a faction that lists its own faction as hostile. */
        PREDATOR,
        PLAYER
    }

    /** A search looks this far first, and doubles its range until it finds somebody. */
    private static final double FIRST_RANGE_BLOCKS = 4;
    /** How many of the nearest candidates one search tests for a line of sight. */
    private static final int MAX_NEAREST_SIGHT_CHECKS = 6;
    /** How many others it then tests, drawn at random, so that a hidden crowd does not mask a visible enemy. */
    private static final int MAX_RANDOM_SIGHT_CHECKS = 3;

    private static final double ANSWER_LIFETIME_SECONDS = 1;

    /** Identifies a waiting search. The kind is null in a search for allies. */
    private record Question(long creature, @Nullable Kind kind, boolean needsSight) {}

    private record Answer(Entity found, long tick) {}

    private record Candidate(Entity entity, double distanceSquared) {
        static final Comparator<Candidate> NEAREST_FIRST = Comparator.comparingDouble(Candidate::distanceSquared)
                .thenComparingLong(candidate -> candidate.entity.id());
    }

    private final Clock clock;
    private final ContentHolder contentHolder;
    private final EntityStore entities;
    private final Raycaster rays;
    private final BudgetShare budget;
    /** The waiting searches. Each is given the way to wake its creature. */
    private final Map<Question, Consumer<Consumer<Entity>>> waiting = new LinkedHashMap<>();
    /** What waiting searches have found, oldest first. */
    private final Map<Question, Answer> answers = new LinkedHashMap<>();

    /** Null until a creature looks for somebody, and again after a reload, which may change anybody's faction. */
    private @Nullable FactionIndex index;

    public Perception(Clock clock, ContentHolder contentHolder, EntityStore entities, Raycaster rays, Budget budget) {
        this.clock = clock;
        this.contentHolder = contentHolder;
        this.entities = entities;
        this.rays = rays;
        this.budget = new BudgetShare(budget);
    }

    /**
     * Returns whether anybody of a kind is in the space. If not, the creature need not look again, because it is woken
     * when somebody appears.
     */
    public boolean mayNotice(Entity creature, Kind kind) {
        var groups = groupsOf(creature, kind);
        if (hasMembers(groups)) {
            return true;
        }
        groups.forEach(group -> group.waiting.add(creature));
        return false;
    }

    /** Returns whether an entity is a creature's enemy. Taming or a reload may change that in mid-fight. */
    public boolean isEnemy(Entity creature, Entity other) {
        var enemies = creature.archetype().faction().enemies();
        if (other.isPlayer()) {
            return enemies.contains(Faction.PLAYERS);
        }
        return !huntsOnlyPlayers(creature) && enemies.contains(sideOf(other));
    }

    /**
     * A creature with no faction hunts players but not their pets. A pet has left its faction, and keeps only its
     * hostility to players, which matters under pvp.
     */
    private static boolean huntsOnlyPlayers(Entity creature) {
        return creature.owner() != 0 || creature.archetype().faction().name().isEmpty();
    }

    /** Returns the nearest of a kind within a creature's senses, seen or not, or null. */
    public @Nullable Entity nearest(Entity creature, Kind kind) {
        return nearest(creature, kind, false, other -> true);
    }

    /** Returns the nearest of a kind within a creature's senses that passes a test, or null. */
    public @Nullable Entity nearest(Entity creature, Kind kind, boolean needsSight, Predicate<Entity> accepts) {
        var groups = groupsOf(creature, kind);
        if (!hasMembers(groups)) {
            return null;
        }
        var question = new Question(creature.id(), kind, needsSight);
        var answer = answers.isEmpty() ? null : answers.remove(question);
        if (answer != null && isPresent(answer.found) && accepts.test(answer.found)) {
            return answer.found;
        } else if (waiting.isEmpty() && budget.tryBegin()) {
            return search(creature, groups, needsSight, accepts);
        }
        waiting.putIfAbsent(question, wake -> {
            var found = isPresent(creature) ? search(creature, groupsOf(creature, kind), needsSight, accepts) : null;
            if (found != null) {
                answers.put(question, new Answer(found, clock.now()));
                wake.accept(creature);
            }
        });
        return null;
    }

    /**
     * Calls the creatures of a caller's side that are within a distance, as soon as the budget allows. Each one for
     * which {@code responds} returns true is woken. The caller may have died by then.
     */
    public void callAllies(Entity caller, double blocks, Predicate<Entity> responds) {
        String faction = sideOf(caller);
        if (faction.isEmpty()) {
            return;
        }
        var feet = entities.positionOf(caller);
        waiting.putIfAbsent(new Question(caller.id(), null, false), wake -> {
            var group = index().group(faction.equals(Faction.PLAYERS) ? FactionIndex.PETS : faction);
            budget.spend(1
                    + group.forEachAround(feet, blocks, ally -> {
                        if (ally != caller
                                && isPresent(ally)
                                && entities.positionOf(ally).isWithin(blocks, feet)
                                && responds.test(ally)) {
                            wake.accept(ally);
                        }
                    }));
        });
    }

    /** Runs the waiting searches as far as the budget goes. Call it each tick, before creatures are updated. */
    public void advance(Consumer<Entity> wake) {
        if (index != null) {
            index.advance(wake);
        }
        for (var oldest = answers.values().iterator();
                oldest.hasNext() && clock.hasPassed(oldest.next().tick, ANSWER_LIFETIME_SECONDS); ) {
            oldest.remove();
        }
        for (var searches = waiting.values().iterator(); searches.hasNext() && budget.tryBegin(); ) {
            searches.next().accept(wake);
            searches.remove();
        }
    }

    /** Brings the index up to date with a tick's changes. */
    public void onChanges(List<EntityChange> changes) {
        if (index != null) {
            index.onChanges(changes);
        }
    }

    /** Discards the index. The caller must wake every creature, since those that waited for an enemy are forgotten. */
    public void onContentChanged() {
        index = null;
        answers.clear();
    }

    private FactionIndex index() {
        if (index == null) {
            index = new FactionIndex(clock, entities, budget);
        }
        return index;
    }

    private List<EntityGrid> groupsOf(Entity creature, Kind kind) {
        var faction = creature.archetype().faction();
        if (kind == Kind.PLAYER || (kind == Kind.ENEMY && huntsOnlyPlayers(creature))) {
            boolean wanted = kind == Kind.PLAYER || faction.enemies().contains(Faction.PLAYERS);
            return wanted ? List.of(index().group(FactionIndex.PLAYERS)) : List.of();
        }
        var side = creature.owner() != 0 ? contentHolder.content().playersFaction() : faction;
        var groups = new ArrayList<EntityGrid>(2);
        for (String name : kind == Kind.ENEMY ? side.enemies() : side.predators()) {
            groups.add(index().group(name));
            if (name.equals(Faction.PLAYERS)) {
                groups.add(index().group(FactionIndex.PETS));
            }
        }
        return groups;
    }

    private static boolean hasMembers(List<EntityGrid> groups) {
        for (var group : groups) {
            if (!group.isEmpty()) {
                return true;
            }
        }
        return false;
    }

    private static boolean isPresent(Entity entity) {
        return entity.isAlive() && entity.isInWorld();
    }

    private @Nullable Entity search(
            Entity creature, List<EntityGrid> groups, boolean needsSight, Predicate<Entity> accepts) {
        double senses = creature.archetype().senses();
        int sightChecks = 0;
        double searched = -1;
        for (double range = Math.min(senses, FIRST_RANGE_BLOCKS);
                searched < senses;
                range = Math.min(senses, 2 * range)) {
            var candidates = candidatesBetween(creature, groups, searched, range);
            candidates.sort(Candidate.NEAREST_FIRST);
            for (var candidate : candidates) {
                if (!accepts.test(candidate.entity)) {
                    continue;
                }
                if (!needsSight || sees(creature, candidate.entity)) {
                    return candidate.entity;
                } else if (++sightChecks == MAX_NEAREST_SIGHT_CHECKS) {
                    double hidden = StrictMath.sqrt(candidate.distanceSquared);
                    return anyVisible(creature, candidatesBetween(creature, groups, hidden, senses), accepts);
                }
            }
            searched = range;
        }
        return null;
    }

    /** Returns the members that are farther than {@code beyond}, which may be negative, and within a range. */
    private List<Candidate> candidatesBetween(Entity creature, List<EntityGrid> groups, double beyond, double range) {
        var feet = entities.positionOf(creature);
        var candidates = new ArrayList<Candidate>();
        double beyondSquared = beyond * Math.abs(beyond);
        for (var group : groups) {
            budget.spend(1
                    + group.forEachAround(feet, range, other -> {
                        double squared = entities.positionOf(other).distanceSquared(feet);
                        if (squared > beyondSquared
                                && squared <= range * range
                                && other != creature
                                && isPresent(other)) {
                            candidates.add(new Candidate(other, squared));
                        }
                    }));
        }
        return candidates;
    }

    private @Nullable Entity anyVisible(Entity creature, List<Candidate> candidates, Predicate<Entity> accepts) {
        var random = new SeededRandom(0, "notice", creature.id(), clock.now());
        for (int i = 0; i < MAX_RANDOM_SIGHT_CHECKS && !candidates.isEmpty(); i++) {
            var other = candidates.remove(random.nextIntBetween(0, candidates.size() - 1)).entity;
            if (accepts.test(other) && sees(creature, other)) {
                return other;
            }
        }
        return null;
    }

    /** Returns whether nothing opaque lies between a creature's eye and the middle or the head of another entity. */
    private boolean sees(Entity creature, Entity other) {
        var eye = creature.size().eyeAt(entities.positionOf(creature));
        var feet = entities.positionOf(other);
        int height = other.size().height();
        long stepsBefore = rays.steps();
        boolean visible = rays.hasLineOfSight(eye, feet.plus(0, height / 2, 0))
                || rays.hasLineOfSight(eye, feet.plus(0, height - 1, 0));
        budget.spend((int) (rays.steps() - stepsBefore));
        return visible;
    }

    /** Returns the name of a creature's faction. A pet is on the players' side. */
    private static String sideOf(Entity creature) {
        return creature.owner() != 0
                ? Faction.PLAYERS
                : creature.archetype().faction().name();
    }
}
