package dev.teem.server.core.command;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.combat.Reach;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.player.Signal;
import dev.teem.server.core.sight.ViewDirection;
import dev.teem.server.core.terrain.LoadPriority;
import java.util.Map;

/**
 * A request from a player, such as a move or an attack. Each kind is a record that checks and runs itself on the tick
 * thread.
 */
public interface PlayerAction {
    PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException;

    /**
     * Returns whether the action is costly enough to wait for the {@code commands} budget. The player's later requests
     * wait behind it.
     */
    default boolean isBudgeted() {
        return false;
    }

    /** Replaces the player's subscription. The radius is 1 to 3 regions, and the terrain radius is 0 to 12 chunks. */
    record Subscribe(int radius, int terrainRadius) implements PlayerAction {
        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
            context.players.avatars().subscribe(onlinePlayer, radius, terrainRadius);
            return Result.DONE;
        }
    }

    /** Reports the player's position and view direction. */
    record View(int seq, int warpId, Position feet, ViewDirection direction) implements PlayerAction {
        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
            return Result.of(context.players.movement().applyView(onlinePlayer, seq, warpId, feet, direction));
        }
    }

    /** Attacks an entity. The attack is resolved in this tick's combat phase. */
    record Attack(long target) implements PlayerAction {
        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
            var attack = onlinePlayer
                    .space()
                    .systems()
                    .combat()
                    .attack(onlinePlayer.avatar(), requireEntityInSpace(onlinePlayer, target));
            return () -> {
                context.awaitsSave |= attack.changedSavedState();
                return Result.of(attack.refusal());
            };
        }
    }

    /** Picks up a drop that is within reach, even if a creature has claimed it. */
    record PickUp(long drop) implements PlayerAction {
        @Override
        public boolean isBudgeted() {
            return true;
        }

        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
            var entity = requireEntityInReach(onlinePlayer, drop);
            var drops = onlinePlayer.space().systems().drops();
            if (!drops.liesOnGround(entity)) {
                throw new RefusalException("The " + entity + " is not a drop that lies on the ground.");
            }
            context.beginSavedChange();
            context.charge(Costs.ENTITY
                    + Costs.ofCopy(onlinePlayer.player().inventory().items()));
            return Result.of(drops.deliver(
                    entity, onlinePlayer.avatar(), onlinePlayer.player().id()));
        }
    }

    /** Makes a creature the player's pet. It costs the player one of the item that tames the creature. */
    record Tame(long creature, String name) implements PlayerAction {
        @Override
        public boolean isBudgeted() {
            return true;
        }

        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
            var wild = context.requireLivingCreature(
                    requireEntityInReach(onlinePlayer, creature).id());
            String item = wild.archetype().tameWith();
            if (item == null) {
                throw new RefusalException("The " + wild + " cannot be tamed.");
            } else if (wild.owner() != 0) {
                throw new RefusalException("The " + wild + " has an owner.");
            }
            RefusalException.throwIfPresent(context.players.avatars().checkPetLimit(onlinePlayer));
            context.beginSavedChange();
            context.charge(Costs.ENTITY
                    + Costs.ofCopy(onlinePlayer.player().inventory().items()));
            RefusalException.throwIfPresent(onlinePlayer.player().inventory().change(Map.of(item, -1)));
            var systems = onlinePlayer.space().systems();
            systems.population().promote(wild);
            context.players.avatars().setOwner(wild, onlinePlayer, null);
            systems.entities().setName(wild, name.isEmpty() ? wild.name() : name);
            onlinePlayer.space().emitEvent(new Tamed(wild.id(), wild.owner(), wild.name()));
            return Result.DONE;
        }
    }

    /** Changes one block within reach, if the world allows players to build. */
    record SetBlock(Cell cell, String block) implements PlayerAction {
        private static final BodySize CELL = BodySize.ofBlocks(1, 1);

        @Override
        public boolean isBudgeted() {
            return true;
        }

        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
            var systems = onlinePlayer.space().systems();
            var box = new Box(cell, cell);
            if (!context.content().world().players().build()) {
                throw new RefusalException("Players may not build in this world.");
            }
            context.charge(Costs.ENTITY);
            var after = context.requireBlock(block);
            CommandContext.requireTerrainHeight(cell.y(), cell.y());
            if (!systems.reach().reaches(requireLivingAvatar(onlinePlayer), CELL, Position.floorOf(cell))) {
                throw new RefusalException(Reach.tooFar(onlinePlayer.avatar(), "cell " + cell));
            } else if (!systems.terrain().requestLoad(box)) {
                throw new RefusalException(Refusal.unavailable("The terrain at " + cell + " has not loaded yet."));
            } else if (after.solid() && systems.entities().anyBodyIn(box)) {
                throw new RefusalException("Somebody is standing in " + cell + ".");
            }
            context.requireTerrainMemory(LoadPriority.PLAYER);
            context.beginSavedChange();
            String before = systems.terrain().blockAt(cell).name();
            systems.terrain().fill(box, after);
            context.charge(Costs.CHUNK);
            context.unsavedBytes += SaveBacklog.CHUNK_BYTES;
            onlinePlayer.space().emitEvent(new BlockEdit(onlinePlayer.player().id(), cell, before, after.name()));
            return Result.DONE;
        }
    }

    /** Moves the player to the start of another space. The response is sent on arrival. */
    record Travel(String space) implements PlayerAction {
        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
            var transfer = context.players.transfers().travel(onlinePlayer, space);
            return () -> {
                context.awaitsSave = transfer.refusal() == null;
                return transfer.isFinished() ? Result.of(transfer.refusal()) : null;
            };
        }
    }

    /** Sends the hosts a game-defined message, which the server does not read. */
    record SendSignal(String topic, Bytes payload) implements PlayerAction {
        @Override
        public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) {
            onlinePlayer.space().emitEvent(new Signal(onlinePlayer.player().id(), topic, payload));
            return Result.DONE;
        }
    }

    private static Entity requireLivingAvatar(OnlinePlayer onlinePlayer) throws RefusalException {
        if (!onlinePlayer.avatar().isAlive()) {
            throw new RefusalException("The player is dead.");
        }
        return onlinePlayer.avatar();
    }

    /**
     * Returns an entity of the player's space. Any other id gets the same refusal, so the player learns nothing about
     * it.
     */
    private static Entity requireEntityInSpace(OnlinePlayer onlinePlayer, long id) throws RefusalException {
        var entity = onlinePlayer.space().systems().entities().find(id);
        if (entity == null || !entity.isInWorld() || entity.isLeaving()) {
            throw RefusalException.notFound("There is no entity " + Long.toUnsignedString(id) + " here.");
        }
        return entity;
    }

    private static Entity requireEntityInReach(OnlinePlayer onlinePlayer, long id) throws RefusalException {
        var entity = requireEntityInSpace(onlinePlayer, id);
        if (!onlinePlayer.space().systems().reach().reaches(requireLivingAvatar(onlinePlayer), entity)) {
            throw new RefusalException(Reach.tooFar(onlinePlayer.avatar(), entity));
        }
        return entity;
    }
}
