package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Result;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Inbound;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the tick thread remembers of one connection. */
final class Session {
    /** As much as a player may send in one burst. */
    static final int MOST_HELD_MESSAGES = 400;

    static final int MOST_HELD_KIB = 256;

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

    private List<ClientMessage> held = new ArrayList<>(0);
    private int heldBytes;

    /** By a number of our own, since a client may give two requests one id, or none. */
    private final Int2ObjectOpenHashMap<Request> unanswered = new Int2ObjectOpenHashMap<>(0);

    private int lastNumber;

    Session(Connection connection) {
        this.connection = connection;
    }

    long id() {
        return connection.id();
    }

    /** Keeps a player's message until their Welcome; false if that is one too many. */
    boolean hold(ClientMessage message) {
        held.add(message);
        heldBytes += message.getSerializedSize();
        return held.size() <= MOST_HELD_MESSAGES && heldBytes <= MOST_HELD_KIB << 10;
    }

    List<ClientMessage> takeHeld() {
        var taken = held;
        held = List.of();
        return taken;
    }

    /** Keeps a batch or a watch until it is answered, under the number that is returned. */
    int open(Request request) {
        unanswered.put(++lastNumber, request);
        return lastNumber;
    }

    ClientMessage request(int number) {
        return Objects.requireNonNull(unanswered.get(number)).message();
    }

    /** Forgets a request that is being answered, which lets the gateway read on from its sender. */
    Request finish(int number) {
        Request request = Objects.requireNonNull(unanswered.remove(number));
        request.received.finish();
        return request;
    }
}
