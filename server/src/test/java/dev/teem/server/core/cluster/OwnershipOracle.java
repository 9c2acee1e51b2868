package dev.teem.server.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.auth.GuestNames;
import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.SavedRecord;
import dev.teem.server.core.building.SavedBuilding;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.command.SavedPrivateResults;
import dev.teem.server.core.data.SavedData;
import dev.teem.server.core.data.SavedSentData;
import dev.teem.server.core.entity.AppearCause;
import dev.teem.server.core.entity.EntityStore;
import dev.teem.server.core.flag.SavedFlag;
import dev.teem.server.core.ownership.OwnerChange;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SavedBan;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.population.spawner.SavedSpawner;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.space.SavedSpaceTimer;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.server.core.universe.SavedSystem;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Checks that each part of a {@link ClusterScene}'s world is on one node at a time: that a node commits only the records
 * of its own units, and holds only those units in memory.
 */
final class OwnershipOracle {
    private final MemoryDatabase database;
    private final Map<Long, Account> accountByPlayer = new HashMap<>();
    private final Set<Long> createdIds = new HashSet<>();

    OwnershipOracle(MemoryDatabase database) {
        this.database = database;
    }

    /** Checks a checkpoint just before the database applies it. */
    void checkCommit(long node, Checkpoint checkpoint) {
        for (var write : checkpoint.writes()) {
            if (write.record() instanceof SavedPlayer player) {
                var earlier = accountByPlayer.put(player.body().id(), player.account());
                assertThat(earlier).as("the account of %d", player.body().id()).isIn(null, player.account());
            }
        }
        for (var write : checkpoint.writes()) {
            if (write.record() instanceof OwnerChange) {
                continue;
            }
            var unit = unitOf(write.record());
            if (database.ownerOf(unit) != node && !needsNoOwner(node, write)) {
                throw new AssertionError("Node %d commits %s, but the owner of %s is %d."
                        .formatted(node, write, unit.storedName(), database.ownerOf(unit)));
            }
        }
    }

    /** These are a new homeworld, a creature that is teleported into a space, and the erasure of an expired key. */
    private boolean needsNoOwner(long node, DirtyTracker.Write write) {
        var disk = database.disk();
        if (write.erase()) {
            return write.record() instanceof SavedBatchKey && database.ownerOf(Unit.UPKEEP) == node;
        } else if (write.record() instanceof SavedSpace space) {
            return space.owner() != 0
                    && disk.all(SavedSpace.class).stream()
                            .noneMatch(saved -> saved.name().equals(space.name()));
        }
        return write.record() instanceof SavedCreature creature
                && disk.all(SavedCreature.class).stream()
                        .noneMatch(saved -> saved.space().equals(creature.space())
                                && saved.snapshot().id() == creature.snapshot().id());
    }

    private Unit unitOf(SavedRecord record) {
        if (record instanceof SavedWorld) {
            return Unit.SETTINGS;
        } else if (record instanceof SavedFlag flag) {
            return flag.space().isEmpty() ? Unit.SETTINGS : Unit.space(flag.space());
        } else if (record instanceof SavedSpace space) {
            return Unit.space(space.name());
        } else if (record instanceof SavedSpaceTimer timer) {
            return Unit.space(timer.space());
        } else if (record instanceof SavedSpawner spawner) {
            return Unit.space(spawner.space());
        } else if (record instanceof SavedBuilding building) {
            return Unit.space(building.space());
        } else if (record instanceof SavedCreature creature) {
            return Unit.space(creature.space());
        } else if (record instanceof SavedColumn column) {
            return Unit.space(column.space());
        } else if (record instanceof SavedPlayer player) {
            return unitOf(player.account());
        } else if (record instanceof SavedBan ban) {
            return unitOf(ban.account());
        } else if (record instanceof SavedSentData sent) {
            return unitOf(accountByPlayer.get(sent.player()));
        } else if (record instanceof SavedData data && data.key().player() != 0) {
            return unitOf(accountByPlayer.get(data.key().player()));
        } else if (record instanceof SavedData data) {
            var key = data.key();
            return key.space().isEmpty() ? Unit.worldData(key.name()) : Unit.space(key.space());
        } else if (record instanceof SavedSystem || record instanceof SavedHolding) {
            return Unit.UNIVERSE;
        } else if (record instanceof SavedBatchKey key) {
            return Unit.batchKey(key.hash());
        } else if (record instanceof SavedPrivateResults results) {
            return Unit.batchKey(results.keyHash());
        } else if (record instanceof SavedBatch batch) {
            return Unit.batchKey(SavedBatchKey.hashOf(batch.key()));
        }
        throw new AssertionError("OwnershipOracle does not know the unit of " + record);
    }

    private static Unit unitOf(Account account) {
        return Unit.player(GuestNames.normalize(account).subject(), account.guest());
    }

    /** Checks that no two nodes, and no two runs, create entities with one id. */
    void checkOutput(TickOutput output) {
        for (var spaceEvent : output.spaceEvents()) {
            if (spaceEvent.event() instanceof EntityStore.Appeared appeared
                    && (appeared.cause() == AppearCause.SPAWNED || appeared.cause() == AppearCause.DROPPED)) {
                assertThat(createdIds.add(appeared.entity().id()))
                        .as("the id of %s is new", appeared.entity())
                        .isTrue();
            }
        }
    }

    /** Checks the nodes that are not fenced. A fenced node may hold anything, since it can commit nothing. */
    void checkMemory(List<ClusterNode> liveNodes) {
        var nodeByEntity = new HashMap<Long, Long>();
        for (var node : liveNodes) {
            for (var space : node.world().spaces().loaded()) {
                checkHeld(node, Unit.space(space.name()));
                for (var entity : space.systems().entities().all()) {
                    Long other = nodeByEntity.put(entity.id(), node.id());
                    if (other != null) {
                        throw new AssertionError(
                                "The %s is on the nodes %d and %d.".formatted(entity, other, node.id()));
                    }
                }
            }
            node.world()
                    .players()
                    .playerCache()
                    .inMemory()
                    .forEach(player -> checkHeld(node, unitOf(player.account())));
        }
    }

    private void checkHeld(ClusterNode node, Unit unit) {
        if (database.ownerOf(unit) != node.id()) {
            throw new AssertionError("Node %d has %s in memory, but its owner is %d."
                    .formatted(node.id(), unit.storedName(), database.ownerOf(unit)));
        }
    }
}
