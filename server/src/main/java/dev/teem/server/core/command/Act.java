package dev.teem.server.core.command;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.Size;
import dev.teem.server.core.combat.Reach;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.player.Visit;
import dev.teem.server.core.sight.Gaze;
import dev.teem.server.core.terrain.LoadPriority;
import java.util.Map;

/**
 * A request from a player, such as a move or an attack. Each kind is a record that checks and runs itself on the tick
 * thread.
 */
public interface Act {
    Verdict run(Visit visit, Errand errand) throws Refused;

    /**
     * Returns whether the action is costly enough to wait for the {@code commands} budget. The player's later requests
     * wait behind it.
     */
    default boolean isBudgeted() {
        return false;
    }

    /** Replaces the player's subscription. The radius is 1 to 3 regions, and the terrain radius is 0 to 12 chunks. */
    record Subscribe(int radius, int terrainRadius) implements Act {
        @Override
        public Verdict run(Visit visit, Errand errand) {
            errand.players.bodies().subscribe(visit, radius, terrainRadius);
            return Result.DONE;
        }
    }

    /** Reports the player's position and view direction. */
    record View(int seq, int warpId, Position feet, Gaze gaze) implements Act {
        @Override
        public Verdict run(Visit visit, Errand errand) {
            return Result.of(errand.players.moves().view(visit, seq, warpId, feet, gaze));
        }
    }

    /** Attacks an entity. The attack is resolved in this tick's combat phase. */
    record Strike(long target) implements Act {
        @Override
        public Verdict run(Visit visit, Errand errand) throws Refused {
            var attack = visit.space().parts().combat().attack(visit.body(), nearby(visit, target));
            return () -> {
                errand.awaitsSave |= attack.changedSavedState();
                return Result.of(attack.refusal());
            };
        }
    }

    /** Picks up a drop that is within reach, even if a creature has claimed it. */
    record PickUp(long drop) implements Act {
        @Override
        public boolean isBudgeted() {
            return true;
        }

        @Override
        public Verdict run(Visit visit, Errand errand) throws Refused {
            var entity = inReach(visit, drop);
            var drops = visit.space().parts().drops();
            if (!drops.liesOnGround(entity)) {
                throw new Refused("The " + entity + " is not a drop that lies on the ground.");
            }
            errand.willSave();
            errand.charge(Costs.ENTITY + Costs.ofCopy(visit.player().inventory().items()));
            return Result.of(drops.deliver(entity, visit.body(), visit.player().id()));
        }
    }

    /** Makes a creature the player's pet. It costs the player one of the item that tames the creature. */
    record Tame(long creature, String name) implements Act {
        @Override
        public boolean isBudgeted() {
            return true;
        }

        @Override
        public Verdict run(Visit visit, Errand errand) throws Refused {
            var wild = errand.livingCreature(inReach(visit, creature).id());
            String item = wild.archetype().tameWith();
            if (item == null) {
                throw new Refused("The " + wild + " cannot be tamed.");
            } else if (wild.owner() != 0) {
                throw new Refused("The " + wild + " has an owner.");
            }
            Refused.ifAny(errand.players.bodies().refusalOfAnotherPet(visit));
            errand.willSave();
            errand.charge(Costs.ENTITY + Costs.ofCopy(visit.player().inventory().items()));
            Refused.ifAny(visit.player().inventory().change(Map.of(item, -1)));
            var parts = visit.space().parts();
            parts.population().promote(wild);
            errand.players.bodies().setOwner(wild, visit, null);
            parts.entities().setName(wild, name.isEmpty() ? wild.name() : name);
            visit.space().announce(new Tamed(wild.id(), wild.owner(), wild.name()));
            return Result.DONE;
        }
    }

    /** Changes one block within reach, if the world allows players to build. */
    record SetBlock(Cell cell, String block) implements Act {
        private static final Size CELL = Size.ofBlocks(1, 1);

        @Override
        public boolean isBudgeted() {
            return true;
        }

        @Override
        public Verdict run(Visit visit, Errand errand) throws Refused {
            var parts = visit.space().parts();
            var box = new Box(cell, cell);
            if (!errand.content().world().players().build()) {
                throw new Refused("Players may not build in this world.");
            }
            errand.charge(Costs.ENTITY);
            var after = errand.block(block);
            Errand.needTerrainHeight(cell.y(), cell.y());
            if (!parts.reach().reaches(alive(visit), CELL, Position.floorOf(cell))) {
                throw new Refused(Reach.tooFar(visit.body(), "cell " + cell));
            } else if (!parts.terrain().need(box)) {
                throw new Refused(Refusal.unavailable("The terrain at " + cell + " has not loaded yet."));
            } else if (after.solid() && parts.entities().anyBodyIn(box)) {
                throw new Refused("Somebody is standing in " + cell + ".");
            }
            errand.requireTerrainMemory(LoadPriority.PLAYER);
            errand.willSave();
            String before = parts.terrain().blockAt(cell).name();
            parts.terrain().fill(box, after);
            errand.charge(Costs.CHUNK);
            errand.unsavedBytes += SaveBacklog.CHUNK_BYTES;
            visit.space().announce(new BlockEdit(visit.player().id(), cell, before, after.name()));
            return Result.DONE;
        }
    }

    /** Moves the player to the start of another space. The response is sent on arrival. */
    record Travel(String space) implements Act {
        @Override
        public Verdict run(Visit visit, Errand errand) {
            var passage = errand.players.passages().travel(visit, space);
            return () -> {
                errand.awaitsSave = passage.refusal() == null;
                return passage.isOver() ? Result.of(passage.refusal()) : null;
            };
        }
    }

    /** Sends the hosts a game-defined message, which the server does not read. */
    record Tell(String topic, Bytes payload) implements Act {
        @Override
        public Verdict run(Visit visit, Errand errand) {
            visit.space().announce(new Signal(visit.player().id(), topic, payload));
            return Result.DONE;
        }
    }

    private static Entity alive(Visit visit) throws Refused {
        if (!visit.body().isAlive()) {
            throw new Refused("The player is dead.");
        }
        return visit.body();
    }

    /**
     * Returns an entity of the player's space. Any other id gets the same refusal, so the player learns nothing about
     * it.
     */
    private static Entity nearby(Visit visit, long id) throws Refused {
        var entity = visit.space().parts().entities().find(id);
        if (entity == null || !entity.isAbroad() || entity.isLeaving()) {
            throw Refused.notFound("There is no entity " + Long.toUnsignedString(id) + " here.");
        }
        return entity;
    }

    private static Entity inReach(Visit visit, long id) throws Refused {
        var entity = nearby(visit, id);
        if (!visit.space().parts().reach().reaches(alive(visit), entity)) {
            throw new Refused(Reach.tooFar(visit.body(), entity));
        }
        return entity;
    }
}
