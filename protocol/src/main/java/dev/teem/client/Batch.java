package dev.teem.client;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.ChangeInventory;
import dev.teem.protocol.v1.Damage;
import dev.teem.protocol.v1.EntityState;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Remove;
import dev.teem.protocol.v1.Reply;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Signal;
import dev.teem.protocol.v1.Spawn;
import dev.teem.protocol.v1.Steer;
import dev.teem.protocol.v1.Teleport;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/**
 * A host's commands, to run in order on one tick. Each succeeds or fails alone. The common ones have methods here, and
 * {@link #add} takes any. Build it on one thread; it can be sent more than once.
 */
public final class Batch {
    private final Function<HostBatch, CompletableFuture<Reply>> server;
    private final HostBatch.Builder batch = HostBatch.newBuilder();

    Batch(Function<HostBatch, CompletableFuture<Reply>> server) {
        this.server = server;
    }

    /** Makes a retry safe: for an hour, restarts included, a batch with this key only gets the first one's results. */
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

    /** As {@link #add(HostCommand)}. */
    public Batch add(HostCommand.Builder command) {
        return add(command.build());
    }

    /** Places a creature. Its result has the new id. */
    public Batch spawn(String space, String archetype, Point at) {
        return add(HostCommand.newBuilder()
                .setSpawn(Spawn.newBuilder()
                        .setSpace(space)
                        .setArchetype(archetype)
                        .setAt(at.toPosition())));
    }

    /** Removes a creature or drop. */
    public Batch remove(long id) {
        return add(HostCommand.newBuilder().setRemove(Remove.newBuilder().setId(id)));
    }

    /** Hurts an entity, or heals it with a negative amount. */
    public Batch damage(long id, int amount) {
        return add(
                HostCommand.newBuilder().setDamage(Damage.newBuilder().setId(id).setAmount(amount)));
    }

    /** Walks a creature to a point and holds it there. An Arrival event follows. */
    public Batch steer(long id, Point to) {
        return add(
                HostCommand.newBuilder().setSteer(Steer.newBuilder().setId(id).setTo(to.toPosition())));
    }

    /** Moves an entity at once. */
    public Batch teleport(long id, String space, Point to) {
        return add(HostCommand.newBuilder()
                .setTeleport(Teleport.newBuilder().setId(id).setSpace(space).setTo(to.toPosition())));
    }

    /** Keeps the game's own data on an entity. An empty value removes the key. */
    public Batch setAttribute(long id, String key, ByteString value) {
        return add(HostCommand.newBuilder()
                .setSetState(EntityState.newBuilder().setId(id).putAttributes(key, value)));
    }

    /** Adds and takes a player's items, all or none. Its result has the whole inventory. */
    public Batch changeInventory(long player, Map<String, Integer> deltas) {
        return add(HostCommand.newBuilder()
                .setChangeInventory(
                        ChangeInventory.newBuilder().setPlayer(player).putAllDeltas(deltas)));
    }

    /** Sends the game's own message to a player. */
    public Batch signal(long player, String topic, ByteString payload) {
        return add(HostCommand.newBuilder()
                .setSignal(Signal.newBuilder().setPlayer(player).setTopic(topic).setPayload(payload)));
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

    static void requireSuccess(List<Result> results) {
        for (Result result : results) {
            if (result.hasFailure()) {
                throw new TeemException(result.getFailure());
            }
        }
    }
}
