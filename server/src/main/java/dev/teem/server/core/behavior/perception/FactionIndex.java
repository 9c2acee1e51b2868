package dev.teem.server.core.behavior.perception;

import dev.teem.content.Faction;
import dev.teem.server.core.base.BudgetShare;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.TickQueue;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityChange;
import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.EntityStore;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the living players and creatures of one space into {@link EntityGrid}s: the players, their pets, and the wild
 * creatures of each faction. A group is built when somebody first looks for its members, so entities that nobody looks
 * for cost nothing. The index follows each tick's entity changes, and files a walking creature again every few blocks.
 */
final class FactionIndex {
    static final String PLAYERS = Faction.PLAYERS;
    /** The name of the group of pets. No faction's name can contain a space. */
    static final String PETS = "players' pets";

    private final Clock clock;
    private final EntityStore entities;
    private final BudgetShare budget;
    private final Map<String, EntityGrid> groups = new LinkedHashMap<>();
    private final Long2ObjectOpenHashMap<EntityGrid.Member> members = new Long2ObjectOpenHashMap<>(2);
    private final TickQueue<EntityGrid.Member> refileTimers =
            new TickQueue<>(member -> member.entity.prefetch(), (member, tick) -> member.refileTick == tick);
    private final Set<Entity> toWake = new LinkedHashSet<>();

    /** Null unless a group was made in this tick. What changes later in the tick is filed by {@link #onChanges}. */
    private @Nullable Map<String, List<Entity>> sortedThisTick;

    FactionIndex(Clock clock, EntityStore entities, BudgetShare budget) {
        this.clock = clock;
        this.entities = entities;
        this.budget = budget;
    }

    EntityGrid group(String name) {
        var group = groups.get(name);
        if (group == null) {
            group = new EntityGrid();
            groups.put(name, group);
            entitiesByGroup().getOrDefault(name, List.of()).forEach(this::update);
        }
        return group;
    }

    /** Sorts the space's entities by group, at most once in a tick, however many groups are first asked for in it. */
    private Map<String, List<Entity>> entitiesByGroup() {
        var sorted = sortedThisTick;
        if (sorted == null) {
            sorted = new HashMap<>();
            for (var entity : entities.all()) {
                String name = groupNameOf(entity);
                if (name != null) {
                    sorted.computeIfAbsent(name, unused -> new ArrayList<>()).add(entity);
                }
            }
            budget.spend(entities.all().size());
            sortedThisTick = sorted;
        }
        return sorted;
    }

    /** Returns the name of an entity's group, or null if it belongs to none. */
    static @Nullable String groupNameOf(Entity entity) {
        if (!entity.isAlive() || !entity.isInWorld()) {
            return null;
        } else if (entity.isPlayer()) {
            return PLAYERS;
        } else if (entity.owner() != 0) {
            return PETS;
        }
        String faction = entity.archetype().faction().name();
        return faction.isEmpty() ? null : faction.equals(PLAYERS) ? PETS : faction;
    }

    void onChanges(List<EntityChange> changes) {
        sortedThisTick = null;
        if (groups.isEmpty()) {
            return;
        }
        for (var change : changes) {
            var entity = change.entity();
            if (entity.isCreature() && !entity.isAlive()) {
                groups.values().forEach(group -> group.waiting.remove(entity));
            } else if (entity.isCreature() && staysAsFiled(change)) {
                continue;
            }
            update(entity);
        }
    }

    private static boolean staysAsFiled(EntityChange change) {
        return change.fromRegion() == change.toRegion()
                && !change.has(EntityField.MOTION)
                && !change.has(EntityField.OWNER);
    }

    private void update(Entity entity) {
        String name = groupNameOf(entity);
        var group = name == null ? null : groups.get(name);
        var member = members.get(entity.id());
        if (member != null && (member.group != group || member.entity != entity)) {
            if (member.entity != entity && group == null) {
                return; // A player left and joined again, and this change is about the avatar that left.
            }
            member.group.remove(member);
            member.refileTick = -1;
            members.remove(entity.id());
            member = null;
        }
        if (group == null) {
            return;
        }
        if (member == null) {
            member = new EntityGrid.Member(entity, group);
            members.put(entity.id(), member);
            toWake.addAll(group.waiting);
            group.waiting.clear();
        }
        file(member);
    }

    private void file(EntityGrid.Member member) {
        var entity = member.entity;
        member.group.file(member, entities.positionOf(entity));
        long due = clock.now()
                + clock.secondsToTicks(
                        EntityGrid.DRIFT_BLOCKS / Math.max(0.1, entity.stats().speed()));
        boolean hasTimer = member.refileTick > clock.now() && member.refileTick <= due;
        if (entity.arrivalTick() > clock.now() && !hasTimer) {
            member.refileTick = due;
            refileTimers.add(due, member);
        }
    }

    /** Files the walking members that are due, and wakes the creatures that waited for a group's first member. */
    void advance(Consumer<Entity> wake) {
        for (EntityGrid.Member member; (member = refileTimers.poll(clock.now())) != null; ) {
            if (member.refileTick == refileTimers.polledTick()) {
                file(member);
            }
        }
        if (!toWake.isEmpty()) {
            toWake.forEach(wake);
            toWake.clear();
        }
    }
}
