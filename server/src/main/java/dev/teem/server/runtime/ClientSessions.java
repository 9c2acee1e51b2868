package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.GuestNames;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.Player;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.net.mapping.ProtoMapper;
import dev.teem.server.net.request.RequestTranslator;
import dev.teem.server.net.transport.ClientConnection;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.Gateway;
import dev.teem.server.net.transport.Inbound;
import dev.teem.server.replication.Replication;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Links the client connections to the tick. Before a tick, it turns connects, messages and disconnects into the tick's
 * inputs. Afterwards, it turns the tick's output into messages for the clients. Tick thread only.
 */
final class ClientSessions {
    private static final Refusal NEW_PLAYER_NOT_SAVED =
            Refusal.unavailable("The server cannot save a new player at the moment.");

    private final World world;
    private final Gateway gateway;
    private final Replication replication;
    private final PendingReplies pendingReplies;
    private final ReplyWriter replies;
    private BiConsumer<Input.Batch, HostBatch> hostBatchListener = (batch, message) -> {};
    private final Long2ObjectOpenHashMap<ClientSession> byId = new Long2ObjectOpenHashMap<>();

    private final PendingWelcomes welcomes = new PendingWelcomes();

    /** Inputs for the next tick: the messages that were held until their senders were welcomed in the last tick. */
    private final List<Input> released = new ArrayList<>();

    /**
     * Deferred disconnects. Closing a connection sends its {@code Goodbye} at once, so it waits until the tick has
     * ended without a fault.
     */
    private final List<Runnable> goodbyes = new ArrayList<>();

    private SessionRelay relay = SessionRelay.NONE;

    ClientSessions(World world, Gateway gateway, Replication replication, PendingReplies pendingReplies) {
        this.world = world;
        this.gateway = gateway;
        this.replication = replication;
        this.pendingReplies = pendingReplies;
        replies = new ReplyWriter(gateway.outbox());
    }

    /** Makes the sessions those of a node of a cluster. */
    void attach(SessionRelay relay) {
        this.relay = relay;
    }

    void drainTo(List<Input> inputs) {
        inputs.addAll(released);
        released.clear();
        relay.drainTo(inputs);
        replies.drainTo(inputs);
        var handler = new Inbound.Visitor() {
            @Override
            public void onOpened(Inbound.Opened opened) {
                open(opened, inputs);
            }

            @Override
            public void onReceived(Inbound.Received received) {
                receive(received, inputs);
            }

            @Override
            public void onClosed(Inbound.Closed closed) {
                leave(closed.connection(), inputs);
                relay.onClosed(closed.connection());
            }
        };
        gateway.inbox().drain(inbound -> inbound.accept(handler));
        // Only joins and commands use the wall time, and they advance only on a tick that has other inputs or soon
        // after.
        if (!inputs.isEmpty()) {
            inputs.add(0, new Input.WallTime(System.currentTimeMillis()));
        }
    }

    private void open(Inbound.Opened opened, List<Input> inputs) {
        ClientSession session = add(opened.connection());
        var identity = opened.connection().identity();
        if (identity.role().hasAvatar()) {
            var account = new Account(identity.subject(), identity.guest());
            var normalized = GuestNames.normalize(account);
            if (checkJoinQuota(session, account, normalized)) {
                inputs.add(new Input.Join(session.id(), account, normalized, opened.species()));
            }
        } else {
            session.welcomed = true;
            replication.welcome(session.connection, null);
        }
    }

    /** Disconnects a player who has caused too many events to join again yet, and returns false. */
    boolean checkJoinQuota(ClientSession session, Account account, Account normalized) {
        // Check both names, because the tick finds the player under either.
        Refusal overQuota = replication.hostEvents().checkJoin(account);
        overQuota = overQuota != null ? overQuota : replication.hostEvents().checkJoin(normalized);
        if (overQuota != null) {
            disconnect(session, overQuota, Disconnect.FLOODING);
        }
        return overQuota == null;
    }

    void leave(ClientConnection connection, List<Input> inputs) {
        removeSession(connection);
        inputs.add(new Input.Leave(connection.id()));
    }

    /** Creates a connection's session, of which the tick is not told. */
    ClientSession add(ClientConnection connection) {
        var session = new ClientSession(connection);
        byId.put(session.id(), session);
        return session;
    }

    @Nullable
    ClientSession find(long id) {
        return byId.get(id);
    }

    /** Forgets a session that goes on elsewhere, and returns it. Returns null if it has ended. */
    @Nullable
    ClientSession detach(long id) {
        return byId.remove(id);
    }

    /** Replies to a watch request that the tick has not answered. */
    void answerWatch(ClientConnection connection, int requestId, @Nullable Refusal refusal) {
        var response = CommandResponse.immediate(connection.id(), requestId, true, refusal);
        replies.enqueue(connection, requestId, world.tick(), response, List.of(), () -> {});
    }

    void receive(Inbound.Received received, List<Input> inputs) {
        ClientSession session = byId.get(received.connection().id());
        if (session == null) {
            // The session is on another node, or the server has already disconnected it.
            relay.forward(received.connection(), received.message());
            received.finish();
            return;
        }
        if (!session.connection.identity().role().hasAvatar()) {
            var refused = applyListensAndReserveWatch(received);
            int number = session.addPending(new ClientSession.PendingRequest(received, refused));
            var batch = RequestTranslator.toBatch(session.id(), number, received.message(), refused);
            if (received.message().hasHost()) {
                hostBatchListener.accept(batch, received.message().getHost());
            }
            inputs.add(batch);
        } else if (session.welcomed) {
            submitAction(session, received.message(), inputs);
        } else {
            session.hold(received.message());
        }
    }

    private void submitAction(ClientSession session, ClientMessage message, List<Input> inputs) {
        Refusal refusal = replication.hostEvents().tryCharge(Objects.requireNonNull(session.player), message);
        if (refusal == null) {
            inputs.add(RequestTranslator.toPlayerRequest(session.id(), message));
        } else {
            replies.send(session.connection, message.getRequestId(), world.tick(), refusal);
        }
    }

    /**
     * Runs a batch's Listen commands, or reserves room for a watch. Returns the resulting refusals together with the
     * gateway's, by command index.
     */
    private Map<Integer, Refusal> applyListensAndReserveWatch(Inbound.Received received) {
        var refused = new HashMap<Integer, Refusal>();
        received.commandFailures().forEach((index, failure) -> refused.put(index, ProtoMapper.refusal(failure)));
        Subscribe subscribe = received.message().getSubscribe();
        Refusal noRoom = subscribe.hasWatch()
                ? replication.reserveWatch(received.connection(), ProtoMapper.box(subscribe.getWatch()))
                : null;
        if (noRoom != null) {
            refused.put(0, noRoom);
        }
        var commands = received.message().getHost().getCommandsList();
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i).hasListen() && !refused.containsKey(i)) {
                Refusal refusal = replication.listen(
                        received.connection(), commands.get(i).getListen().getAfterSeq());
                if (refusal != null) {
                    refused.put(i, refusal);
                }
            }
        }
        return refused;
    }

    /**
     * Passes a tick's messages to the outbox: welcomes, then frames, then replies. In that order, a client sees a
     * request's effect before its reply.
     */
    void publish(TickOutput output, long savedTick, boolean diskFails) {
        var sessionEvents = handleEvents(output, savedTick, diskFails);
        var responses = new ArrayList<CommandResponse>(output.responses().size());
        output.responses().forEach(response -> applyWatchResponse(response, responses));
        replication.publish(
                new TickOutput(
                        output.tick(),
                        output.spaces(),
                        sessionEvents,
                        responses,
                        output.spaceEvents(),
                        output.loads(),
                        output.messages(),
                        output.checkpoint()),
                savedTick);
        responses.forEach(response -> deliver(response, output.tick()));
        relay.beginMoves(output.sessionEvents());
    }

    /** Names who is told of each host's batch that becomes an input, together with the message that it came in. */
    void onHostBatch(BiConsumer<Input.Batch, HostBatch> listener) {
        hostBatchListener = listener;
    }

    /** Sends a response of the given tick to its client, after the save if it awaits one. */
    void deliver(CommandResponse response, long tick) {
        ClientSession session = byId.get(response.session());
        if (session == null) {
            return;
        }
        // A batch counts against its connection's limits until its reply is sent. A player's request does not, so its
        // waiting reply is counted here.
        boolean retained = response.awaitsSave() && !response.forBatch();
        if (retained) {
            session.connection.retain(0);
        }
        pendingReplies.deliver(tick, response, due -> {
            if (retained) {
                session.connection.release(0);
            }
            reply(session, due, tick);
        });
    }

    /**
     * Handles the tick's session events and sends the welcomes that are due. Returns the signals that can be sent now.
     */
    private List<SessionEvent> handleEvents(TickOutput output, long savedTick, boolean diskFails) {
        var signals = new ArrayList<SessionEvent>();
        var handler = new SessionEventHandler(output.tick(), signals);
        output.sessionEvents().forEach(event -> event.accept(handler));
        for (var welcome : welcomes.takeUpTo(savedTick)) {
            ClientSession session = welcome.session();
            replication.welcome(session.connection, welcome.player());
            replication.hostEvents().chargeJoin(welcome.player());
            signals.addAll(welcome.signals());
            startPlaying(session, welcome.player());
        }
        long signalLimit = replication.limits().waitingSignalBytes();
        while (welcomes.signalBytes() > signalLimit) {
            disconnect(
                    welcomes.withMostSignals(),
                    Refusal.limit("The signals that wait for a Welcome are over the limit of " + (signalLimit >> 20)
                            + " MiB."));
        }
        if (diskFails) {
            welcomes.takeUpTo(Long.MAX_VALUE).forEach(welcome -> disconnect(welcome.session(), NEW_PLAYER_NOT_SAVED));
        }
        return signals;
    }

    private void startPlaying(ClientSession session, Player player) {
        session.welcomed = true;
        session.player = player;
        session.takeHeld().forEach(message -> submitAction(session, message, released));
    }

    /**
     * The tick handles a watcher's {@code Subscribe} as a batch of one command. This method starts or ends the watch
     * accordingly, and converts the batch response to a plain request's. Other responses are added to {@code due}
     * unchanged. A watch of another node's space is left to the relay.
     */
    private void applyWatchResponse(CommandResponse response, List<CommandResponse> due) {
        ClientSession session = response.forBatch() ? byId.get(response.session()) : null;
        if (session == null || !session.pendingMessage(response.requestId()).hasSubscribe()) {
            due.add(response);
            return;
        }
        ClientMessage request = session.pendingMessage(response.requestId());
        if (response.remainder() != null) {
            replication.unwatch(session.connection);
            replication.releaseUnusedWatchRegions(session.connection);
            session.removePending(response.requestId());
            relay.watchElsewhere(
                    session.connection, request, response.remainder().node());
            return;
        }
        Subscribe subscribe = request.getSubscribe();
        Refusal refusal = response.results().get(0).refusal();
        var space = world.spaces().find(subscribe.getSpace());
        if (!subscribe.hasWatch()) {
            replication.unwatch(session.connection);
        } else if (refusal == null && space == null) {
            refusal = world.spaces().notFound(subscribe.getSpace()); // The space was deleted later in the same tick.
        } else if (refusal == null && space != null) {
            replication.watch(
                    session.connection, space, ProtoMapper.box(subscribe.getWatch()), subscribe.getTerrainRadius());
        }
        replication.releaseUnusedWatchRegions(session.connection);
        relay.onWatchAnswered(session.connection, subscribe, refusal == null);
        due.add(CommandResponse.immediate(response.session(), response.requestId(), true, refusal));
    }

    private void reply(ClientSession session, CommandResponse response, long tick) {
        if (!byId.containsKey(session.id())) {
            return; // The client left while the response was waiting for the save.
        } else if (!response.forBatch()) {
            replies.send(session.connection, response.requestId(), tick, response.refusal());
            return;
        }
        if (replication.hostEvents().holdReply(session.id(), () -> reply(session, response, tick))) {
            return;
        }
        var request = session.removePending(response.requestId());

        replies.enqueue(
                session.connection,
                request.message().getRequestId(),
                tick,
                response,
                request.withListenResults(response.results()),
                request.received()::finish);
    }

    private void disconnect(ClientSession session, Refusal why) {
        disconnect(session, why, Disconnect.of(ProtoMapper.failure(why)));
    }

    private void disconnect(ClientSession session, Refusal why, Disconnect reason) {
        removeSession(session.connection);
        goodbyes.add(() -> session.connection.close(ProtoMapper.failure(why), reason));
    }

    private void removeSession(ClientConnection connection) {
        ClientSession session = byId.remove(connection.id());
        if (session != null) {
            session.releaseAll();
            welcomes.remove(session);
            replication.remove(connection);
        }
    }

    /** Sends the buffered messages, and then closes the connections that were marked for disconnection. */
    void flush() {
        replies.writeDue();
        gateway.outbox().flush();
        goodbyes.forEach(Runnable::run);
        goodbyes.clear();
        relay.flush();
    }

    /** Handles one tick's session events, and collects the signals that can be sent now. */
    private final class SessionEventHandler implements SessionEvent.Visitor {
        private final long tick;
        private final List<SessionEvent> signals;

        SessionEventHandler(long tick, List<SessionEvent> signals) {
            this.tick = tick;
            this.signals = signals;
        }

        @Override
        public void onWelcomed(SessionEvent.Welcomed welcomed) {
            ClientSession session = byId.get(welcomed.session());
            if (session != null) {
                welcomes.defer(session, welcomed, tick);
            }
        }

        @Override
        public void onArrived(SessionEvent.Arrived arrived) {
            ClientSession session = byId.get(arrived.session());
            if (session != null) {
                replication.takeOver(session.connection, arrived.player(), session.catalogHash);
                startPlaying(session, arrived.player());
            }
        }

        @Override
        public void onMoved(SessionEvent.Moved moved) {
            // The move begins once the tick's signals and responses have been handled.
        }

        @Override
        public void onDisconnected(SessionEvent.Disconnected disconnected) {
            ClientSession session = byId.get(disconnected.session());
            if (session != null) {
                disconnect(session, disconnected.why());
            }
        }

        @Override
        public void onSignaled(SessionEvent.Signaled signaled) {
            if (!welcomes.holdIfPending(signaled)) {
                signals.add(signaled);
            }
        }
    }
}
