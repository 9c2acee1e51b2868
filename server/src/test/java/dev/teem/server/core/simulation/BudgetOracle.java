package dev.teem.server.core.simulation;

import dev.teem.content.Content;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Budget;
import dev.teem.server.core.entity.Entity;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Checks after each tick that no budget was overrun by more than one step, which is the work that cannot be left half
 * done. It finds the budgets by following the world's fields, so that a new budget is checked from the start.
 */
final class BudgetOracle {
    /** The most that one step costs, except in spawning and commands. The costliest is the last step of a long search. */
    private static final int MAX_STEP = 4096;

    /** A step of the commands is a whole batch, whose later commands are refused at this cost. */
    private static final int MAX_BATCH_STEP = 1_000_000;

    /** A step of spawning gathers one herd, and tries this many cells for each member after the first. */
    private static final int CELLS_TRIED_PER_MEMBER = 8;

    /** Trying a cell costs one unit for this many blocks of the body, and a few more for the rule's conditions. */
    private static final int BLOCKS_PER_UNIT = 128;

    private static final int UNITS_PER_CONDITION = 16;

    /** Each of the four players has two eyes, now and ahead, that look at three points. A long ray costs double. */
    private static final int RAYS_PER_SIGHT_CHECK = 4 * 2 * 3 * 2;

    private final IdentityHashMap<Budget, String> names = new IdentityHashMap<>();
    private World world;

    // These only grow, because a herd that was queued under the last content may leave the queue under the next.
    private long maxCellsTried;
    private long maxBodyBlocks;

    void check(World current) {
        if (current != world) {
            world = current;
            findBudgets();
        }
        measureHerds(world.content());
        names.forEach((budget, name) -> {
            if (budget.spent() - budget.limit() > allowedOverrun(budget)) {
                throw new AssertionError("the budget " + name + " is overrun: " + budget.spent() + " of "
                        + budget.limit() + " were spent, and a step costs at most " + allowedOverrun(budget));
            }
        });
    }

    private long allowedOverrun(Budget budget) {
        if (budget == world.services().cellBudget()) {
            return maxCellsTried * (UNITS_PER_CONDITION + maxBodyBlocks / BLOCKS_PER_UNIT);
        } else if (budget == world.services().rayBudget()) {
            // Spawning and despawning each have half of the rays, and each may overrun its half.
            return (maxCellsTried + 1) * RAYS_PER_SIGHT_CHECK;
        } else if (budget == world.commands().budget()) {
            return MAX_BATCH_STEP;
        }
        return MAX_STEP;
    }

    private void measureHerds(Content content) {
        for (var rule : content.rules().values()) {
            var size = Entity.sizeOf(rule.archetype());
            double across = size.widthInBlocks() + 1;
            maxBodyBlocks = Math.max(maxBodyBlocks, Math.round(across * across * (size.height() / 256.0 + 1)));
            maxCellsTried = Math.max(
                    maxCellsTried, 1 + CELLS_TRIED_PER_MEMBER * (rule.herd().max() - 1L));
        }
    }

    private void findBudgets() {
        names.clear();
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        var owners = new ArrayDeque<Object>(List.of(world));
        for (Object owner; (owner = owners.poll()) != null; ) {
            for (Field field : owner.getClass().getDeclaredFields()) {
                Object value = isPartOfTheCore(field) ? read(field, owner) : null;
                if (value instanceof Budget budget) {
                    names.putIfAbsent(budget, owner.getClass().getSimpleName() + "." + field.getName());
                } else if (value != null && seen.add(value)) {
                    owners.add(value);
                }
            }
        }
    }

    private static boolean isPartOfTheCore(Field field) {
        return !Modifier.isStatic(field.getModifiers())
                && field.getType().getName().startsWith(World.class.getPackageName());
    }

    private static Object read(Field field, Object owner) {
        field.setAccessible(true);
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
