package dev.teem.server.cluster.batch;

import static java.util.Objects.requireNonNull;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.BatchRemainder;
import dev.teem.server.core.command.BatchRoute;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.ownership.Ownership;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The unfinished batches of one host that is connected to this node. It sends each piece to its node, in order. */
final class HostQueue {
    /** Where a queue's messages and responses go. */
    interface Outlet {
        void send(long node, BatchMessage message);

        /** Gives this node's next tick a request that is not routed. */
        void runHere(Input.Batch batch);

        void reply(CommandResponse response, long tick);
    }

    /** The targets of this many waiting commands are searched for ahead of their turn. */
    private static final int LOOKAHEAD_COMMANDS = 1024;
    /** With this many bytes of results of unfinished batches, no other batch begins. */
    private static final int MAX_PARTIAL_RESULT_BYTES = 4 << 20;

    private static final int MAX_STALLED_SECONDS = 30;
    private static final Refusal NODE_LOST =
            Refusal.unavailable("The node that had this batch was lost. The batch may have run, or a part of it.");
    private static final Refusal STALLED =
            Refusal.unavailable("No node could run the rest of this batch. A part of it may have run.");

    private final long connection;
    private final Clock clock;
    private final DestinationGuesser destinations;
    private final Outlet outlet;
    private final Set<QueuedBatch> batches = new LinkedHashSet<>();
    private final Map<Integer, QueuedBatch> sentByAttempt = new LinkedHashMap<>();
    private final Map<Long, BatchStream> streams = new LinkedHashMap<>();

    private int lastAttempt;
    private long heapBytes;
    private long partialResultBytes;
    private boolean paused;

    HostQueue(long connection, Clock clock, DestinationGuesser destinations, Outlet outlet) {
        this.connection = connection;
        this.clock = clock;
        this.destinations = destinations;
        this.outlet = outlet;
    }

    boolean isEmpty() {
        return batches.isEmpty();
    }

    long heapBytes() {
        return heapBytes;
    }

    void add(QueuedBatch batch) {
        batches.add(batch);
        heapBytes += batch.heapBytes;
    }

    /** Sends every batch whose turn has come. */
    void dispatch() {
        if (paused || batches.size() == sentByAttempt.size()) {
            return;
        }
        var order = new BatchOrder();
        int lookahead = LOOKAHEAD_COMMANDS;
        for (QueuedBatch batch : List.copyOf(batches)) {
            long allowed = batch.stream == null ? order.allowedNode(batch.subjects) : BatchOrder.NONE;
            if (batch.portable == null && allowed == BatchOrder.ANY) {
                remove(batch);
                outlet.runHere(batch.input);
                continue;
            } else if (batch.portable != null && allowed != BatchOrder.NONE) {
                trySend(batch, batch.portable, allowed);
            } else if (batch.stream == null && lookahead > 0) {
                var commands = batch.nextCommands(Math.min(lookahead, DestinationGuesser.MAX_COMMANDS));
                commands.forEach(destinations::locate);
                lookahead -= commands.size();
            }
            order.add(batch.subjects, batch.nodeToFollow());
            if (lookahead == 0 && order.blocksEverything()) {
                return;
            }
        }
    }

    private void trySend(QueuedBatch batch, PortableBatch portable, long allowed) {
        if (batch.route == null
                && partialResultBytes >= MAX_PARTIAL_RESULT_BYTES
                && batch != batches.iterator().next()) {
            return;
        }
        DestinationGuesser.Guess guess = destinations.guess(batch);
        if (guess == null) {
            return;
        }
        long node = guess.node() != BatchOrder.ANY ? guess.node() : allowed;
        node = node != BatchOrder.ANY ? node : destinations.self();
        if ((allowed != BatchOrder.ANY && allowed != node) || !destinations.isUsable(node)) {
            return;
        }
        BatchStream stream = streams.computeIfAbsent(node, BatchStream::new);
        if (stream.hasRoom()) {
            stream.add(batch);
            batch.stream = stream;
            batch.route = new BatchRoute(batch.next, batch.resultBytes, stream.epoch, guess.isWhole(), 0);
            sentByAttempt.put(++lastAttempt, batch);
            outlet.send(node, new BatchMessage.Run(connection, lastAttempt, batch.route, portable.from(batch.next)));
        }
    }

    void onAnswer(CommandResponse response, long tick) {
        QueuedBatch batch = sentByAttempt.remove(response.requestId());
        if (batch == null) {
            return; // It was refused when its link went down.
        }
        BatchStream stream = takeBack(batch);
        BatchRemainder remainder = response.remainder();
        if (remainder == null) {
            stream.onProgress();
            finish(batch, response.refusal(), response.results(), response.replayed(), tick);
            return;
        }
        BatchRoute route = requireNonNull(batch.route);
        boolean wasSkipped = remainder.node() == Ownership.NO_NODE;
        if (route.epoch() == stream.epoch && (wasSkipped || route.isExpectedWhole())) {
            stream.restart();
        } else if (remainder.next() > batch.next) {
            stream.onProgress();
        }
        if (!wasSkipped) {
            advance(batch, remainder, response.results());
        }
    }

    private void advance(QueuedBatch batch, BatchRemainder remainder, List<Result> results) {
        if (remainder.next() > batch.next || batch.stalledSinceTick < 0) {
            batch.stalledSinceTick = clock.now();
        }
        int bytes = Result.wireBytes(results);
        batch.results.addAll(results);
        batch.resultBytes += bytes;
        partialResultBytes += bytes;
        batch.next = remainder.next();
        batch.namedNode = remainder.node();
        if (clock.hasPassed(batch.stalledSinceTick, MAX_STALLED_SECONDS)) {
            finish(batch, STALLED, List.of(), false, clock.now());
        }
    }

    private static BatchStream takeBack(QueuedBatch batch) {
        BatchStream stream = requireNonNull(batch.stream);
        stream.remove(batch);
        batch.stream = null;
        return stream;
    }

    private void finish(QueuedBatch batch, @Nullable Refusal refusal, List<Result> last, boolean replayed, long tick) {
        remove(batch);
        List<Result> results = last;
        if (refusal == null && !batch.results.isEmpty()) {
            batch.results.addAll(last);
            results = batch.results;
        }
        outlet.reply(
                new CommandResponse(connection, batch.input.requestId(), true, refusal, results, false, replayed),
                tick);
    }

    private void remove(QueuedBatch batch) {
        batches.remove(batch);
        heapBytes -= batch.heapBytes;
        partialResultBytes -= batch.resultBytes;
    }

    /** Refuses the batches that were on a node. They are never sent again, since they may have run. */
    void onLinkDown(long node) {
        takeBackFrom(node).forEach(batch -> finish(batch, NODE_LOST, List.of(), false, clock.now()));
    }

    /** Returns the batches that were on a node, which now wait here again. */
    List<QueuedBatch> takeBackFrom(long node) {
        var taken = new ArrayList<QueuedBatch>();
        sentByAttempt.values().removeIf(batch -> requireNonNull(batch.stream).node == node && taken.add(batch));
        taken.forEach(HostQueue::takeBack);
        BatchStream stream = streams.get(node);
        if (stream != null) {
            stream.restart();
        }
        return taken;
    }

    void setPaused(boolean pause) {
        if (paused != pause) {
            paused = pause;
            sendToAll(new BatchMessage.Pause(connection, pause));
        }
    }

    /** Drops the requests that are not routed. They would reach the tick after their connection's end. */
    void onClosed() {
        setPaused(false);
        List.copyOf(batches).stream().filter(batch -> batch.portable == null).forEach(this::remove);
    }

    /** Drops the batches of a closed connection that no node has at the moment. */
    void dropWaiting() {
        List.copyOf(batches).stream().filter(batch -> batch.stream == null).forEach(this::remove);
    }

    /** Ends the connection's sessions on all nodes. */
    void leave() {
        sendToAll(new BatchMessage.Leave(connection));
    }

    private void sendToAll(BatchMessage message) {
        streams.keySet().stream().filter(destinations::isUsable).forEach(node -> outlet.send(node, message));
    }
}
