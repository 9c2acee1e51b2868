package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Inbound;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What the tick thread remembers of one connection. */
final class Session {
    /** As much as a player may send in one burst. */
    static final int MOST_HELD_MESSAGES = 400;

    static final int MOST_HELD_KIB = 256;

    final Connection connection;
    boolean welcomed;

    private List<ClientMessage> held = new ArrayList<>(0);
    private int heldBytes;

    /** By a number of our own, since a client may give two requests one id, or none. */
    private final Int2ObjectOpenHashMap<Inbound.Received> unanswered = new Int2ObjectOpenHashMap<>(0);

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
    int open(Inbound.Received request) {
        unanswered.put(++lastNumber, request);
        return lastNumber;
    }

    ClientMessage request(int number) {
        return Objects.requireNonNull(unanswered.get(number)).message();
    }

    /** Forgets a request that is being answered, which lets the gateway read on from its sender. */
    ClientMessage finish(int number) {
        Inbound.Received request = Objects.requireNonNull(unanswered.remove(number));
        request.finish();
        return request.message();
    }
}
