package dev.teem.server.runtime;

import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Subscribe;
import dev.teem.server.auth.GuestNames;
import dev.teem.server.core.Changes;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.Notice;
import dev.teem.server.net.Connection;
import dev.teem.server.net.Disconnect;
import dev.teem.server.net.Gateway;
import dev.teem.server.net.Inbound;
import dev.teem.server.replication.Replication;
import dev.teem.server.replication.Wire;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Links the client connections to the tick. Before a tick, it turns connects, messages and disconnects into the tick's
 * inputs. Afterwards, it turns the tick's output into messages for the clients. Tick thread only.
 */
final class Sessions {
    private static final Refusal NEWCOMER_NOT_SAVED =
            Refusal.unavailable("The server cannot save a new player at the moment.");

    private final World world;
    private final Gateway gateway;
    private final Replication replication;
    private final Unsaved unsaved;
    private final Replies replies;
    private final Long2ObjectOpenHashMap<Session> byId = new Long2ObjectOpenHashMap<>();

    private final Welcomes welcomes = new Welcomes();

    /**
     * Inputs for the next tick, made from messages that were held until their senders were welcomed in the last tick.
     */
    private final List<Input> released = new ArrayList<>();

    /**
     * Deferred disconnects. Closing a connection sends its {@code Goodbye} at once, so it waits until the tick has
     * ended without a fault.
     */
    private final List<Runnable> goodbyes = new ArrayList<>();

    Sessions(World world, Gateway gateway, Replication replication, Unsaved unsaved) {
        this.world = world;
        this.gateway = gateway;
        this.replication = replication;
        this.unsaved = unsaved;
        replies = new Replies(gateway.outbox());
    }

    void drainTo(List<Input> inputs) {
        inputs.addAll(released);
        released.clear();
        gateway.inbox().drain(news -> {
            if (news instanceof Inbound.Received received) {
                receive(received, inputs);
            } else if (news instanceof Inbound.Opened opened) {
                open(opened, inputs);
            } else {
                forget(news.connection());
                inputs.add(new Input.Leave(news.connection().id()));
            }
        });
    }

    private void open(Inbound.Opened opened, List<Input> inputs) {
        var session = new Session(opened.connection());
        var identity = opened.connection().identity();
        byId.put(session.id(), session);
        if (identity.role().hasBody()) {
            var account = new Account(identity.subject(), identity.guest());
            var normalized = identity.guest() ? new Account(GuestNames.normalize(identity.subject()), true) : account;
            // Check both names, because the tick finds the player under either.
            Refusal overQuota = replication.hostEvents().checkJoin(account);
            overQuota = overQuota != null ? overQuota : replication.hostEvents().checkJoin(normalized);
            if (overQuota == null) {
                inputs.add(new Input.Join(session.id(), account, normalized, opened.species()));
            } else {
                dismiss(session, overQuota, Disconnect.FLOODING);
            }
        } else {
            session.welcomed = true;
            replication.welcome(session.connection, null);
        }
    }

    private void receive(Inbound.Received received, List<Input> inputs) {
        Session session = byId.get(received.connection().id());
        if (session == null) {
            received.finish();
            return; // The server has already disconnected this session.
        }
        if (!session.connection.identity().role().hasBody()) {
            var refused = settle(received);
            int number = session.open(new Session.Request(received, refused));
            inputs.add(new Petition(session.id(), number, false, received.message(), refused).input());
        } else if (session.welcomed) {
            act(session, received.message(), inputs);
        } else {
            session.hold(received.message());
        }
    }

    private void act(Session session, ClientMessage message, List<Input> inputs) {
        Refusal refusal = replication.hostEvents().admit(Objects.requireNonNull(session.player), message);
        if (refusal == null) {
            inputs.add(new Petition(session.id(), message.getRequestId(), true, message, Map.of()).input());
        } else {
            replies.send(session.connection, message.getRequestId(), world.tick(), refusal);
        }
    }

    /**
     * Runs a batch's Listen commands, or reserves room for a watch. Returns the resulting refusals together with the
     * gateway's, by command index.
     */
    private Map<Integer, Refusal> settle(Inbound.Received received) {
        var refused = new HashMap<Integer, Refusal>();
        received.commandFailures().forEach((index, failure) -> refused.put(index, refusalOf(failure)));
        Subscribe subscribe = received.message().getSubscribe();
        Refusal noRoom = subscribe.hasWatch()
                ? replication.reserveWatch(received.connection(), Wire.box(subscribe.getWatch()))
                : null;
        if (noRoom != null) {
            refused.put(0, noRoom);
        }
        var commands = received.message().getHost().getCommandsList();
        for (int i = 0; i < commands.size(); i++) {
            if (commands.get(i).hasListen()) {
                Refusal refusal = replication.listen(
                        received.connection(), commands.get(i).getListen().getAfterSeq());
                if (refusal != null) {
                    refused.put(i, refusal);
                }
            }
        }
        return refused;
    }

    private static Refusal refusalOf(Failure failure) {
        var code = switch (failure.getCode()) {
            case CODE_MALFORMED -> Refusal.Code.MALFORMED;
            case CODE_UNSUPPORTED -> Refusal.Code.UNSUPPORTED;
            case CODE_LIMIT -> Refusal.Code.LIMIT;
            default -> Refusal.Code.REFUSED;
        };
        return new Refusal(code, failure.getMessage());
    }

    /**
     * Buffers all of a tick's messages to clients: welcomes, then frames, then replies. In that order, a client sees a
     * request's effect before its reply.
     */
    void publish(Changes changes, long savedTick, boolean diskFails) {
        var notices = hear(changes, savedTick, diskFails);
        var answers = new ArrayList<>(changes.answers());
        answers.replaceAll(this::redirectWatcher);
        replication.publish(
                new Changes(
                        changes.tick(),
                        changes.spaces(),
                        notices,
                        answers,
                        changes.events(),
                        changes.loads(),
                        changes.checkpoint()),
                savedTick);
        answers.forEach(answer -> deliver(answer, changes.tick()));
    }

    private void deliver(Answer answer, long tick) {
        Session session = byId.get(answer.session());
        if (session == null) {
            return;
        }
        // A batch counts against its connection's limits until its reply is sent. A player's request does not, so its
        // waiting reply is counted here.
        boolean retained = answer.awaitsSave() && !answer.toBatch();
        if (retained) {
            session.connection.retain(0);
        }
        unsaved.deliver(tick, answer, due -> {
            if (retained) {
                session.connection.release(0);
            }
            reply(session, due, tick);
        });
    }

    /**
     * Handles the tick's session events and sends the welcomes that are due. Returns the signals that can be sent now.
     */
    private List<Notice> hear(Changes changes, long savedTick, boolean diskFails) {
        var signals = new ArrayList<Notice>();
        for (Notice notice : changes.notices()) {
            if (notice instanceof Notice.Welcomed welcomed && byId.containsKey(welcomed.session())) {
                welcomes.owe(byId.get(welcomed.session()), welcomed, changes.tick());
            } else if (notice instanceof Notice.Dismissed dismissed && byId.containsKey(dismissed.session())) {
                dismiss(byId.get(dismissed.session()), dismissed.why());
            } else if (notice instanceof Notice.Signaled signaled && !welcomes.holds(signaled)) {
                signals.add(signaled);
            }
        }
        for (var welcome : welcomes.takeUpTo(savedTick)) {
            Session session = welcome.session();
            session.welcomed = true;
            replication.welcome(session.connection, welcome.player());
            session.player = welcome.player();
            replication.hostEvents().chargeJoin(welcome.player());
            signals.addAll(welcome.signals());
            session.takeHeld().forEach(message -> act(session, message, released));
        }
        long signalLimit = replication.limits().waitingSignalBytes();
        while (welcomes.signalBytes() > signalLimit) {
            dismiss(
                    welcomes.withMostSignals(),
                    Refusal.limit("The signals that wait for a Welcome are over the limit of " + (signalLimit >> 20)
                            + " MiB."));
        }
        if (diskFails) {
            welcomes.takeUpTo(Long.MAX_VALUE).forEach(welcome -> dismiss(welcome.session(), NEWCOMER_NOT_SAVED));
        }
        return signals;
    }

    /**
     * The tick handles a watcher's {@code Subscribe} as a batch of one command. This method starts or ends the watch
     * accordingly, and converts the batch response to a plain request's. Other responses are returned unchanged.
     */
    private Answer redirectWatcher(Answer answer) {
        Session session = answer.toBatch() ? byId.get(answer.session()) : null;
        if (session == null || !session.request(answer.requestId()).hasSubscribe()) {
            return answer;
        }
        Subscribe subscribe = session.request(answer.requestId()).getSubscribe();
        Refusal refusal = answer.results().get(0).refusal();
        var space = world.spaces().find(subscribe.getSpace());
        if (!subscribe.hasWatch()) {
            replication.unwatch(session.connection);
        } else if (refusal == null && space == null) {
            refusal = world.spaces().notFound(subscribe.getSpace()); // The space was deleted later in the same tick.
        } else if (refusal == null && space != null) {
            replication.watch(session.connection, space, Wire.box(subscribe.getWatch()), subscribe.getTerrainRadius());
        }
        replication.settleWatch(session.connection);
        return new Answer(answer.session(), answer.requestId(), true, refusal, List.of(), false);
    }

    private void reply(Session session, Answer answer, long tick) {
        if (!byId.containsKey(session.id())) {
            return; // The client left while the response was waiting for the save.
        } else if (!answer.toBatch()) {
            replies.send(session.connection, answer.requestId(), tick, answer.refusal());
            return;
        }
        var request = session.close(answer.requestId());

        replies.enqueue(
                session.connection,
                request.message().getRequestId(),
                tick,
                answer.refusal(),
                request.withOwnListens(answer.results()),
                request.received()::finish);
    }

    private void dismiss(Session session, Refusal why) {
        dismiss(session, why, Disconnect.of(Wire.failure(why)));
    }

    private void dismiss(Session session, Refusal why, Disconnect reason) {
        forget(session.connection);
        goodbyes.add(() -> session.connection.close(Wire.failure(why), reason));
    }

    private void forget(Connection connection) {
        Session session = byId.remove(connection.id());
        if (session != null) {
            session.abandon();
            welcomes.forget(session);
            replication.remove(connection);
        }
    }

    /** Sends the buffered messages, and then closes the connections that were marked for disconnection. */
    void flush() {
        replies.writeDue();
        gateway.outbox().flush();
        goodbyes.forEach(Runnable::run);
        goodbyes.clear();
    }
}
