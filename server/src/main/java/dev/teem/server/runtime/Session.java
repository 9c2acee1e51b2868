package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.player.Player;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Inbound;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What the tick thread remembers of one connection. */
final class Session {

    /**
     * A batch or a watch that awaits its answer.
     *
     * @param refused by index, the commands that an edge has turned down
     */
    record Request(Inbound.Received received, Map<Integer, Refusal> refused) {
        ClientMessage message() {
            return received.message();
        }

        /** A retry gets the first try's results, but a Listen concerns this connection, and has been tried anew. */
        List<Result> withOwnListens(List<Result> results) {
            var commands = message().getHost().getCommandsList();
            var own = new ArrayList<>(results);
            for (int i = 0; i < Math.min(commands.size(), own.size()); i++) {
                if (commands.get(i).hasListen()) {
                    Refusal refusal = refused.get(i);
                    own.set(i, refusal == null ? Result.DONE : Result.of(refusal));
                }
            }
            return own;
        }
    }

    final Connection connection;
    boolean welcomed;

    /** Null for a role without a body, and until the Welcome. */
    @Nullable
    Player player;

    private List<ClientMessage> held = new ArrayList<>(0);

    /** By a number of our own, since a client may give two requests one id, or none. */
    private final Int2ObjectOpenHashMap<Request> unanswered = new Int2ObjectOpenHashMap<>(0);

    private int lastNumber;

    Session(Connection connection) {
        this.connection = connection;
    }

    long id() {
        return connection.id();
    }

    /** Keeps a player's message until their Welcome. Reading from the player pauses while too much is kept. */
    void hold(ClientMessage message) {
        held.add(message);
        connection.retain(message.getSerializedSize());
    }

    List<ClientMessage> takeHeld() {
        var taken = held;
        held = List.of();
        taken.forEach(message -> connection.release(message.getSerializedSize()));
        return taken;
    }

    /** Gives back all the room that a closed connection took. The core bounds, and may drop, the batches that it left. */
    void abandon() {
        takeHeld();
        unanswered.values().forEach(request -> request.received.finish());
        unanswered.clear();
    }

    /** Keeps a batch or a watch until it is answered, under the number that is returned. */
    int open(Request request) {
        unanswered.put(++lastNumber, request);
        return lastNumber;
    }

    ClientMessage request(int number) {
        return Objects.requireNonNull(unanswered.get(number)).message();
    }

    /** Forgets a request that the core has answered. It counts against its sender until it is finished. */
    Request close(int number) {
        return Objects.requireNonNull(unanswered.remove(number));
    }
}
