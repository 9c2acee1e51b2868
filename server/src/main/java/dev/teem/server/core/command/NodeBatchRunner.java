package dev.teem.server.core.command;

import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.ownership.Unit;
import dev.teem.server.core.ownership.UnitHolder;
import dev.teem.server.core.space.WorldServices;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs batches on a node of a cluster. A batch with a {@link BatchRoute} runs as far as its targets are here, and its
 * response names the {@link BatchRemainder}. Any other batch runs whole or not at all.
 */
final class NodeBatchRunner {
    private static final int MAX_WAIT_SECONDS = 30;
    /** How long after its arrival a batch stops waiting for an id that may be on a node which does not answer. */
    private static final int MAX_UNCERTAIN_SECONDS = 5;
    /** How long after its arrival a batch stops waiting while nothing can be saved. */
    private static final int MAX_FAILING_SECONDS = 1;

    private static final Refusal ELSEWHERE = Refusal.unavailable("The target is on another node of the cluster.");
    private static final Refusal UNREACHABLE =
            Refusal.unavailable("A target of this batch cannot be reached at the moment.");
    private static final Refusal PROGRESS_LOST =
            Refusal.unavailable("The key of this batch expired while the batch was running.");

    private final CommandServices services;
    private final WorldServices worldServices;
    private final Clock clock;
    private final BatchRunner runner;
    private final SaveBacklog backlog;
    private final ResponseCollector responses;
    private final SharedBatchKeys keys;
    private final BatchKeyExpiry expiry;
    /** See {@link BatchRoute#isExpectedWhole}. */
    private final Long2IntOpenHashMap stoppedEpochBySession = new Long2IntOpenHashMap();

    NodeBatchRunner(CommandServices services, BatchRunner runner, SaveBacklog backlog, ResponseCollector responses) {
        this.services = services;
        this.worldServices = services.worldServices();
        this.clock = worldServices.clock();
        this.runner = runner;
        this.backlog = backlog;
        this.responses = responses;
        keys = new SharedBatchKeys(worldServices, services.keys());
        expiry = new BatchKeyExpiry(worldServices);
        worldServices.node().ownership().register(Unit.Kind.WORLD_DATA, UnitHolder.NOTHING_IN_MEMORY);
    }

    /** Runs, returns, replays or refuses a batch. Returns false if the batch has to wait. */
    boolean tryRun(Input.Batch batch, long blockedTicks) {
        var route = batch.route();
        var context = new CommandContext(batch.session(), services, blockedTicks, arrivalTickOf(batch, blockedTicks));
        context.charge(CommandCosts.COMMAND);
        if (route != null && route.epoch() <= stoppedEpochBySession.get(batch.session())) {
            responses.add(unfinished(batch, List.of(), false, new BatchRemainder(route.first(), Ownership.NO_NODE)));
            return true;
        }
        worldServices.records().unpin(batch.session()); // What the batch needs may have changed while it waited.
        boolean finished = !backlog.mustWait() && (tryStart(batch, context) || refuseIfOverdue(batch, context));
        if (finished) {
            worldServices.records().release(batch.session());
        }
        return finished;
    }

    private long arrivalTickOf(Input.Batch batch, long blockedTicks) {
        return batch.route() == null
                ? clock.now() - blockedTicks
                : batch.route().arrivalTick();
    }

    private static int firstOf(Input.Batch batch) {
        return batch.route() == null ? 0 : batch.route().first();
    }

    @SuppressWarnings("OptionalAssignedToNull") // Null means that the key has not been read yet.
    private boolean tryStart(Input.Batch batch, CommandContext context) {
        if (batch.key().isEmpty()) {
            return tryRunPiece(batch, 0, null, context);
        }
        var saveRefusal = worldServices.dirtyTracker().saveRefusal();
        if (saveRefusal != null) {
            return refuse(batch, saveRefusal);
        }
        var saved = keys.request(batch.key(), context);
        if (saved == null) {
            prefetchCommands(batch, context);
            return false;
        }
        var earlier = saved.orElse(null);
        int total = firstOf(batch) + batch.commands().size();
        if (earlier != null && !earlier.key().equals(batch.key())) {
            return refuse(batch, BatchRetries.SAME_HASH);
        } else if (earlier != null
                && (batch.atomic() || earlier.results().size() != total || !keys.mayContinue(earlier))) {
            replay(batch, earlier, context);
            return true;
        }
        int start = (earlier == null ? 0 : earlier.resultsSoFar().size()) - firstOf(batch);
        return start < 0 ? refuse(batch, PROGRESS_LOST) : tryRunPiece(batch, start, earlier, context);
    }

    /** The first batch may not be committed yet, so the response waits for a commit. */
    private void replay(Input.Batch batch, SavedBatch saved, CommandContext context) {
        int bytes = Result.wireBytes(saved.results());
        context.charge(bytes / CommandCosts.BYTES_PER_STEP);
        backlog.add((long) BatchRunner.RESULT_HEAP_FACTOR * bytes);
        runner.counts().add(BatchCounts.Outcome.REPLAYED);
        responses.add(new CommandResponse(batch.session(), batch.requestId(), true, null, saved.results(), true, true));
    }

    /** The batch's commands before {@code start} have run already, and their results are in {@code earlier}. */
    private boolean tryRunPiece(Input.Batch batch, int start, @Nullable SavedBatch earlier, CommandContext context) {
        if (batch.atomic() && runner.failIfInvalid(batch)) {
            return true;
        }
        var commands = batch.commands().subList(start, batch.commands().size());
        var planner = new BatchPiecePlanner(context);
        var plan = batch.atomic() ? planner.planAtomic(commands) : planner.plan(commands);
        if (plan instanceof BatchPiecePlanner.Refuse refusal) {
            return refuse(batch, refusal.why());
        } else if (plan instanceof BatchPiecePlanner.Wait waiting) {
            return waiting.isUncertain()
                    && clock.hasPassed(context.arrivalTick(), MAX_UNCERTAIN_SECONDS)
                    && refuse(batch, UNREACHABLE);
        }
        var run = (BatchPiecePlanner.Run) plan;
        if (run.commands() < commands.size() && (run.commands() == 0 || batch.route() == null)) {
            stopIfExpectedWhole(batch);
            commands.get(run.commands()).onTargetElsewhere(context);
            responses.add(
                    unfinished(batch, List.of(), false, new BatchRemainder(firstOf(batch) + start, run.nextNode())));
        } else {
            runPiece(batch, start, run, earlier, context);
        }
        return true;
    }

    private void runPiece(
            Input.Batch batch,
            int start,
            BatchPiecePlanner.Run run,
            @Nullable SavedBatch earlier,
            CommandContext context) {
        boolean hasKey = !batch.key().isEmpty();
        int earlierBytes = batch.route() == null ? 0 : batch.route().resultBytes();
        if (hasKey) {
            earlierBytes = earlier == null ? 0 : Result.wireBytes(earlier.resultsSoFar());
            context.setAwaitsSave(true);
            context.addUnsavedBytes(SaveBacklog.CHANGE_BYTES + 2L * batch.key().length() + earlierBytes);
        }
        var results = runner.runCommands(
                batch, batch.commands().subList(start, start + run.commands()), earlierBytes, context);
        if (results == null) {
            return;
        }
        int end = start + results.size();
        int remaining = batch.commands().size() - end;
        long nextNode = results.size() < run.commands() ? context.targetMovedTo() : run.nextNode();
        if (remaining > 0) {
            stopIfExpectedWhole(batch);
        } else {
            runner.counts().add(BatchCounts.Outcome.RAN);
        }
        if (hasKey) {
            keys.markRunning(batch.key());
        }
        responses.addPending(hasKey, results, known -> {
            var all = hasKey ? keys.save(batch.key(), earlier, known, remaining) : known;
            if (remaining == 0) {
                return new CommandResponse(batch.session(), batch.requestId(), true, null, all, context.awaitsSave());
            }
            var remainder = new BatchRemainder(firstOf(batch) + end, nextNode);
            return unfinished(batch, hasKey ? List.of() : known, context.awaitsSave(), remainder);
        });
    }

    private void stopIfExpectedWhole(Input.Batch batch) {
        if (batch.route() != null && batch.route().isExpectedWhole()) {
            stoppedEpochBySession.put(batch.session(), batch.route().epoch());
        }
    }

    /** A batch without a route is also refused, for the sake of a caller who does not look at the remainder. */
    private static CommandResponse unfinished(
            Input.Batch batch, List<Result> results, boolean awaitsSave, BatchRemainder remainder) {
        boolean isRouted = batch.route() != null;
        return new CommandResponse(
                batch.session(),
                batch.requestId(),
                true,
                isRouted ? null : ELSEWHERE,
                isRouted ? results : Collections.nCopies(batch.commands().size(), Result.of(ELSEWHERE)),
                awaitsSave,
                false,
                remainder);
    }

    /** No unit can be acquired while the database is away. */
    private boolean refuseIfOverdue(Input.Batch batch, CommandContext context) {
        var saveRefusal = worldServices.dirtyTracker().saveRefusal();
        if (saveRefusal != null && clock.hasPassed(context.arrivalTick(), MAX_FAILING_SECONDS)) {
            return refuse(batch, saveRefusal);
        }
        return context.blockedTicks() >= clock.secondsToTicks(MAX_WAIT_SECONDS) && refuse(batch, UNREACHABLE);
    }

    /** Returns true, because the batch is finished. The server's own callers expect a result for each command. */
    private boolean refuse(Input.Batch batch, Refusal why) {
        List<Result> results =
                batch.route() == null ? Collections.nCopies(batch.commands().size(), Result.of(why)) : List.of();
        responses.add(new CommandResponse(batch.session(), batch.requestId(), true, why, results, false));
        return true;
    }

    /**
     * Starts what batches will need, while an earlier batch of their session is blocked. They share a context, and so
     * its limit on reads.
     */
    void prefetch(long session, List<Input.Batch> batches) {
        var context = new CommandContext(session, services, 0);
        for (var batch : batches) {
            if (!batch.key().isEmpty()) {
                keys.prefetch(batch.key(), arrivalTickOf(batch, 0));
            }
            prefetchCommands(batch, context);
        }
    }

    private void prefetchCommands(Input.Batch batch, CommandContext context) {
        for (var command :
                batch.commands().subList(0, Math.min(batch.commands().size(), BatchPiecePlanner.LOOKAHEAD_COMMANDS))) {
            var target = command.target();
            if (target == null || batch.route() == null) {
                command.prefetch(context);
                continue;
            }
            var location = services.requireNode()
                    .locator()
                    .request(target, batch.route().arrivalTick());
            if (!location.isFound()
                    || location.node() == worldServices.node().peers().self()) {
                context.targets().prefetchPlayer(target.id());
                command.prefetch(context);
            }
        }
    }

    void onSessionClosed(long session) {
        stoppedEpochBySession.remove(session);
    }

    /** Runs after a tick's inputs. */
    void finishInputs() {
        expiry.advance();
        services.requireNode().finishInputs();
    }
}
