package dev.teem.server.core;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.MovementSettings;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.terrain.BlockFlag;
import dev.teem.server.core.terrain.Terrain;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Checks that each creature is in a place that suits its way of moving. It reads single blocks, and uses none of the
 * server's rules for bodies, surfaces or paths.
 */
final class PlaceOracle {
    /** The creatures that were clear of solid blocks and have since moved only by themselves. */
    private final Set<Entity> clearOfBlocks = new HashSet<>();

    /** The swimmers that were wholly in water and have since moved only by themselves. */
    private final Set<Entity> inWater = new HashSet<>();

    /** Forgets where creatures were, because an edit or a command may have put them anywhere. */
    void forgetAll() {
        clearOfBlocks.clear();
        inWater.clear();
    }

    /** Fails unless a spawner or a director may put the creature here. */
    static void checkSpawn(Terrain terrain, Entity creature, Position feet) {
        String fault = findSpawnFault(terrain, creature, feet);
        if (fault != null) {
            throw new AssertionError(creature + " spawned " + fault + " at " + feet);
        }
    }

    private static String findSpawnFault(Terrain terrain, Entity creature, Position feet) {
        var movement = creature.archetype().movement();
        var body = creature.size().cellsAt(feet);
        if (!terrain.isResident(body)) {
            return "in terrain that is not loaded";
        } else if (anyBlock(terrain, body, block -> block.solid() || movement.avoids(block))) {
            return "in a block that is solid or that it avoids";
        } else if (anyBlock(terrain, body, block -> block.liquid() && !block.swimmable())) {
            return "in a liquid that is not swimmable";
        }
        return switch (movement.mode()) {
            case SWIM -> isInWater(terrain, body) ? null : "out of water";
            case FLY -> anyBlock(terrain, body, Block::liquid) ? "in a liquid" : null;
            case AMPHIBIOUS ->
                terrain.blockAt(feet.cell()).swimmable() ? null : findGroundFault(terrain, movement, feet);
            case WALK ->
                terrain.blockAt(feet.cellX(), body.max().y() + 1, feet.cellZ()).liquid()
                                && terrain.blockAt(feet.cell()).liquid()
                        ? "deeper in water than it is tall"
                        : findGroundFault(terrain, movement, feet);
        };
    }

    private static String findGroundFault(Terrain terrain, MovementSettings movement, Position feet) {
        var ground = terrain.blockAt(feet.cell().plus(0, -1, 0));
        return ground.solid() && ground.walkable() && !movement.avoids(ground) ? null : "on top of " + ground.name();
    }

    /** Fails if a creature has taken itself into a solid block or, as a swimmer, out of the water. */
    void checkMove(Terrain terrain, Entity entity, Position feet) {
        // A pet is left out, because the server may put it beside its owner wherever they are.
        if (!entity.isCreature() || !entity.isInWorld() || entity.owner() != 0) {
            clearOfBlocks.remove(entity);
            inWater.remove(entity);
            return;
        }
        var body = entity.size().cellsAt(feet);
        if (!terrain.any(BlockFlag.SOLID, body)) {
            if (terrain.isResident(body)) {
                clearOfBlocks.add(entity);
            }
        } else if (clearOfBlocks.contains(entity)) {
            throw new AssertionError(entity + " has walked into a solid block at " + feet + ": " + entity.path());
        }
        if (!isSwimming(entity)) {
            inWater.remove(entity);
        } else if (terrain.isResident(body)) {
            if (isInWater(terrain, body)) {
                inWater.add(entity);
            } else if (inWater.contains(entity)) {
                throw new AssertionError(entity + " has swum out of water at " + feet + ": " + entity.path());
            }
        }
    }

    /** A dead fish sinks, and a host can give a living one the power to fly. */
    private static boolean isSwimming(Entity creature) {
        return creature.archetype().movement().mode() == MovementSettings.Mode.SWIM
                && creature.isAlive()
                && !creature.stats().fly();
    }

    private static boolean isInWater(Terrain terrain, Box body) {
        return !anyBlock(terrain, body, block -> !block.swimmable());
    }

    private static boolean anyBlock(Terrain terrain, Box cells, Predicate<Block> test) {
        for (int x = cells.min().x(); x <= cells.max().x(); x++) {
            for (int y = cells.min().y(); y <= cells.max().y(); y++) {
                for (int z = cells.min().z(); z <= cells.max().z(); z++) {
                    if (test.test(terrain.blockAt(x, y, z))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
