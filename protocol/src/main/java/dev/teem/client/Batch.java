package dev.teem.client;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.Admit;
import dev.teem.protocol.v1.ApplyEffect;
import dev.teem.protocol.v1.Box;
import dev.teem.protocol.v1.ChangeInventory;
import dev.teem.protocol.v1.CreateSpace;
import dev.teem.protocol.v1.Damage;
import dev.teem.protocol.v1.DeleteSpace;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.Fill;
import dev.teem.protocol.v1.Found;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Promote;
import dev.teem.protocol.v1.PutColumn;
import dev.teem.protocol.v1.Remove;
import dev.teem.protocol.v1.RemoveEffect;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.Reservation;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.SetStats;
import dev.teem.protocol.v1.Signal;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Stats;
import dev.teem.protocol.v1.Steer;
import dev.teem.protocol.v1.Teleport;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A list of commands that a host (a client that may change the world) sends to run in order on one tick. Each command
 * succeeds or fails on its own. Every command has a method here, and commands with many options take their protocol
 * message. Build a batch on one thread. It can be sent more than once.
 */
public final class Batch {
    private final Function<HostBatch, CompletableFuture<Reply>> server;
    private final HostBatch.Builder batch = HostBatch.newBuilder();

    Batch(Function<HostBatch, CompletableFuture<Reply>> server) {
        this.server = server;
    }

    /**
     * Sets a key that makes a retry safe. For an hour, even across restarts, another batch with this key does not run
     * and gets the first batch's results.
     */
    public Batch key(String key) {
        batch.setKey(key);
        return this;
    }

    /** Adds any command but Listen, which must go through {@link TeemClient#listen()} to survive a reconnection. */
    public Batch add(HostCommand command) {
        if (command.hasListen()) {
            throw new IllegalArgumentException("use TeemClient.listen() in place of a Listen command");
        }
        batch.addCommands(command);
        return this;
    }

    /** Builds the command and adds it, as {@link #add(HostCommand)} does. */
    public Batch add(HostCommand.Builder command) {
        return add(command.build());
    }

    /** Places a creature. Its result has the new id. */
    public Batch spawn(String space, String archetype, Point at) {
        return spawn(Spawn.newBuilder()
                .setSpace(space)
                .setArchetype(archetype)
                .setAt(at.toPosition())
                .build());
    }

    /**
     * Places a creature or drop with further options: saved, owned, or only if no player would see it. Its result has
     * the new id.
     */
    public Batch spawn(Spawn spawn) {
        return add(command().setSpawn(spawn));
    }

    /** Places a stack of an item. Its result has the new id. */
    public Batch drop(String space, String item, int count, Point at) {
        return drop(space, item, count, at, List.of(), 0);
    }

    /**
     * Places a stack of an item that, for its first {@code lockTicks} ticks, only these players and their pets may claim
     * or take. Its result has the new id. The lock needs the feature {@code combat}.
     */
    public Batch drop(String space, String item, int count, Point at, Collection<Long> lockedTo, int lockTicks) {
        return spawn(Spawn.newBuilder()
                .setSpace(space)
                .setItem(item)
                .setCount(count)
                .addAllLockedTo(lockedTo)
                .setLockTicks(lockTicks)
                .setAt(at.toPosition())
                .build());
    }

    /** Removes a creature or drop. */
    public Batch remove(long id) {
        return add(command().setRemove(Remove.newBuilder().setId(id)));
    }

    /** Hurts an entity, or heals it with a negative amount. */
    public Batch damage(long id, int amount) {
        return damage(id, amount, 0);
    }

    /** Hurts an entity on behalf of an attacker, whom the resulting Hit names. */
    public Batch damage(long id, int amount, long attacker) {
        return add(command()
                .setDamage(Damage.newBuilder().setId(id).setAmount(amount).setAttacker(attacker)));
    }

    /**
     * Hurts an entity with further options. With {@code needs_line}, which needs the feature {@code combat}, the command
     * is refused if a solid block is between the attacker and the target.
     */
    public Batch damage(Damage damage) {
        return add(command().setDamage(damage));
    }

    /** Starts a timed effect, or restarts it, for as long as the content says. Needs the feature {@code combat}. */
    public Batch applyEffect(long id, String effect) {
        return applyEffect(id, effect, 0, 0);
    }

    /**
     * Starts a timed effect, or restarts it. Needs the feature {@code combat}.
     *
     * @param source the entity that is credited with the effect's periodic damage, or 0 for none
     * @param ticks how long the effect lasts, or 0 for as long as the content says
     */
    public Batch applyEffect(long id, String effect, long source, int ticks) {
        return add(command()
                .setApplyEffect(ApplyEffect.newBuilder()
                        .setId(id)
                        .setEffect(effect)
                        .setSource(source)
                        .setTicks(ticks)));
    }

    /** Ends a timed effect early. Needs the feature {@code combat}. */
    public Batch removeEffect(long id, String effect) {
        return add(command().setRemoveEffect(RemoveEffect.newBuilder().setId(id).setEffect(effect)));
    }

    /** Walks a creature to a point and holds it there. An Arrival event follows. */
    public Batch steer(long id, Point to) {
        return add(command().setSteer(Steer.newBuilder().setId(id).setTo(to.toPosition())));
    }

    /** Makes a creature follow an entity. */
    public Batch follow(long id, long leader) {
        return add(command().setSteer(Steer.newBuilder().setId(id).setFollow(leader)));
    }

    /** Makes a creature chase and strike an entity, whatever their factions. Needs the feature {@code combat}. */
    public Batch attack(long id, long target) {
        return add(command().setSteer(Steer.newBuilder().setId(id).setAttack(target)));
    }

    /** Gives a steered creature back to its own behavior. */
    public Batch stopSteering(long id) {
        return add(command().setSteer(Steer.newBuilder().setId(id)));
    }

    /** Moves an entity at once. */
    public Batch teleport(long id, String space, Point to) {
        return add(command()
                .setTeleport(Teleport.newBuilder().setId(id).setSpace(space).setTo(to.toPosition())));
    }

    /** Makes a creature persistent. */
    public Batch promote(long id) {
        return add(command().setPromote(Promote.newBuilder().setId(id)));
    }

    /** Sets the fields that are present in the state. The id in the state itself is ignored. */
    public Batch setState(long id, EntityState state) {
        return add(command().setSetState(state.toBuilder().setId(id)));
    }

    /** Keeps the game's own data on an entity. An empty value removes the key. */
    public Batch setAttribute(long id, String key, ByteString value) {
        return setState(id, EntityState.newBuilder().putAttributes(key, value).build());
    }

    /** Overrides the stats that are present. */
    public Batch setStats(long id, Stats stats) {
        return add(command().setSetStats(SetStats.newBuilder().setId(id).setStats(stats)));
    }

    /**
     * Returns stats to the content's values. The names are field names of {@link Stats} as the protocol spells them,
     * such as {@code "max_health"}. Needs the feature {@code combat}.
     */
    public Batch clearStats(long id, String... names) {
        return add(command().setSetStats(SetStats.newBuilder().setId(id).addAllClear(List.of(names))));
    }

    /**
     * Takes, renews or releases a claim on a target. Its result has the outcome, and a denied claim does not count as a
     * failure.
     */
    public Batch reservation(Reservation reservation) {
        return add(command().setReservation(reservation));
    }

    /** Sets every cell from the one that holds {@code min} to the one that holds {@code max}. */
    public Batch fill(String space, Point min, Point max, String block) {
        return fill(space, min, max, block, "");
    }

    /** Fills only if every cell holds the expected block. */
    public Batch fill(String space, Point min, Point max, String block, String expect) {
        var box = Box.newBuilder().setMin(min.cell()).setMax(max.cell());
        return add(command()
                .setFill(Fill.newBuilder()
                        .setSpace(space)
                        .setBox(box)
                        .setBlock(block)
                        .setExpect(expect)));
    }

    /** Sets a column of terrain, as the event {@code column_wanted} asks. */
    public Batch putColumn(PutColumn column) {
        return add(command().setPutColumn(column));
    }

    /** Puts a creature into a building or a carrier. */
    public Batch admit(Admit admit) {
        return add(command().setAdmit(admit));
    }

    /** Records a player's holding in an orbital system. */
    public Batch found(long player, String system) {
        return add(command().setFound(Found.newBuilder().setPlayer(player).setSystem(system)));
    }

    /** Adds and takes a player's items, all or none. Its result has the whole inventory. */
    public Batch changeInventory(long player, Map<String, Integer> deltas) {
        return add(command()
                .setChangeInventory(
                        ChangeInventory.newBuilder().setPlayer(player).putAllDeltas(deltas)));
    }

    /** Sends the game's own message to a player, with no payload. */
    public Batch signal(long player, String topic) {
        return signal(player, topic, ByteString.EMPTY);
    }

    /** Sends the game's own message to a player. */
    public Batch signal(long player, String topic, ByteString payload) {
        return add(command()
                .setSignal(Signal.newBuilder().setPlayer(player).setTopic(topic).setPayload(payload)));
    }

    /** Makes a saved space from a template, with the seed 0. */
    public Batch createSpace(String name, String template) {
        return createSpace(name, template, 0);
    }

    /** Makes a saved space from a template. */
    public Batch createSpace(String name, String template, long seed) {
        return add(command()
                .setCreateSpace(CreateSpace.newBuilder()
                        .setName(name)
                        .setTemplate(template)
                        .setSeed(seed)));
    }

    /** Removes a space that was made from a template, with all that is in it. */
    public Batch deleteSpace(String name) {
        return add(command().setDeleteSpace(DeleteSpace.newBuilder().setName(name)));
    }

    /** Sends the batch. There is one result for each command, and a command that failed has its failure there. */
    public CompletableFuture<List<Result>> send() {
        return server.apply(batch.build()).thenApply(Reply::getResultsList);
    }

    /** As {@link #send()}, but the first failed command fails the future. The others have still run. */
    public CompletableFuture<List<Result>> sendOrFail() {
        return send().thenApply(results -> {
            requireSuccess(results);
            return results;
        });
    }

    private static HostCommand.Builder command() {
        return HostCommand.newBuilder();
    }

    static void requireSuccess(List<Result> results) {
        for (Result result : results) {
            if (result.hasFailure()) {
                throw new TeemException(result.getFailure());
            }
        }
    }
}
