package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.ownership.Ownership;
import dev.teem.server.core.space.WorldServices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs batches: the lists of commands that hosts (the studio's game logic) and the console send, each of which runs in
 * order on one tick. A batch with an idempotency key runs only once, however often it is sent. An atomic batch
 * runs in a {@link Transaction}, which is rolled back at the first failure.
 */
final class BatchRunner {
    static final int MAX_BATCH_RESULT_BYTES = 4 << 20;
    /** Results take about this many times their size on the wire while they wait for the disk. */
    static final int RESULT_HEAP_FACTOR = 5;

    private static final Result RESULTS_TOO_LARGE = Result.of(Refusal.limit("The results of a batch are limited to "
            + (MAX_BATCH_RESULT_BYTES >> 20) + " MiB, so this command did not run."));

    private final CommandServices services;
    private final WorldServices worldServices;
    private final SaveBacklog backlog;
    private final BatchKeys keys;
    private final BatchRetries retries;
    private final ResponseCollector responses;
    private final Set<Long> keyHashesOfThisTick = new HashSet<>();
    private final BatchCounts counts = new BatchCounts();

    BatchRunner(
            CommandServices services,
            SaveBacklog backlog,
            BatchKeys keys,
            BatchRetries retries,
            ResponseCollector responses) {
        this.services = services;
        this.worldServices = services.worldServices();
        this.backlog = backlog;
        this.keys = keys;
        this.retries = retries;
        this.responses = responses;
    }

    BatchCounts counts() {
        return counts;
    }

    /** Runs a batch, refuses it, or queues it as a retry. Returns false if the batch has to wait. */
    boolean tryRun(Input.Batch batch, long blockedTicks) {
        boolean finished = !backlog.mustWait() && tryStart(batch, blockedTicks);
        if (finished) {
            worldServices.records().release(batch.session());
        }
        return finished;
    }

    private boolean tryStart(Input.Batch batch, long blockedTicks) {
        var context = new CommandContext(batch.session(), services, blockedTicks);
        context.charge(CommandCosts.COMMAND);
        if (batch.key().isEmpty()) {
            return prepareAndRun(batch, context);
        }
        long hash = SavedBatchKey.hashOf(batch.key());
        // If a batch with the same key ran earlier in this tick, wait a tick for its results.
        if (keyHashesOfThisTick.contains(hash) || keys.isOverdue(hash)) {
            return false;
        } else if (keys.contains(hash)) {
            retries.add(batch, hash);
            return true;
        }
        var refusal = keys.newKeyRefusal();
        if (refusal != null) {
            responses.add(CommandResponse.immediate(batch.session(), batch.requestId(), true, refusal));
            return true;
        }
        context.setAwaitsSave(true);
        context.addUnsavedBytes(SaveBacklog.CHANGE_BYTES + 2L * batch.key().length());
        return prepareAndRun(batch, context);
    }

    private boolean prepareAndRun(Input.Batch batch, CommandContext context) {
        if (batch.atomic() && failIfInvalid(batch)) {
            return true;
        }
        worldServices.records().unpin(batch.session()); // What the batch needs may have changed while it waited.
        boolean ready = true;
        for (var command : batch.commands()) {
            context.charge(CommandCosts.PREPARE);
            ready &= command.prepare(context);
        }
        if (ready) {
            run(batch, context);
        }
        return ready;
    }

    /** Fails an atomic batch, before anything is read for it, if one of its commands was refused on its way in. */
    boolean failIfInvalid(Input.Batch batch) {
        for (int i = 0; i < batch.commands().size(); i++) {
            if (batch.commands().get(i) instanceof Command.Precomputed known
                    && known.result().refusal() != null) {
                fail(batch, i, known.result().refusal());
                return true;
            }
        }
        return false;
    }

    private void run(Input.Batch batch, CommandContext context) {
        var pendingResults = runCommands(batch, batch.commands(), 0, context);
        if (pendingResults == null) {
            return;
        }
        if (!batch.key().isEmpty()) {
            keyHashesOfThisTick.add(SavedBatchKey.hashOf(batch.key()));
        }
        counts.add(BatchCounts.Outcome.RAN);
        responses.addPending(batch, context, pendingResults);
    }

    /**
     * Runs some of a batch's commands, which are prepared. A routed batch stops early after a command that sends its
     * target to another node.
     *
     * @param earlierBytes the size of the results of the batch's earlier pieces
     * @return the results, or null if the batch was atomic, has failed and has been answered
     */
    @Nullable
    List<PendingResult> runCommands(
            Input.Batch batch, List<Command> commands, int earlierBytes, CommandContext context) {
        var transaction = batch.atomic() ? context.beginAtomic() : null;
        var pendingResults = new ArrayList<PendingResult>(commands.size());
        int resultBytes = 0;
        for (var command : commands) {
            if (batch.route() != null && context.targetMovedTo() != Ownership.NO_NODE) {
                break;
            }
            var pendingResult =
                    earlierBytes + resultBytes < MAX_BATCH_RESULT_BYTES ? run(command, context) : RESULTS_TOO_LARGE;
            var result = pendingResult instanceof Result known ? known : Result.DONE;
            if (transaction != null && result.refusal() != null) {
                transaction.rollBack();
                fail(batch, pendingResults.size(), result.refusal());
                return null;
            }
            resultBytes += result.wireBytes();
            pendingResults.add(pendingResult);
        }
        if (transaction != null) {
            transaction.commit();
        }
        context.charge(resultBytes / CommandCosts.BYTES_PER_STEP);
        if (context.awaitsSave()) {
            backlog.add(context.unsavedBytes() + (long) RESULT_HEAP_FACTOR * resultBytes);
        }
        return pendingResults;
    }

    /** Answers an atomic batch that has changed nothing. Only the command at fault has a result, and the key stays free. */
    private void fail(Input.Batch batch, int faultIndex, Refusal fault) {
        var results = new ArrayList<>(Collections.nCopies(batch.commands().size(), Result.DONE));
        results.set(faultIndex, Result.of(fault));
        services.budget().spend(results.size() / CommandCosts.ENTRIES_PER_STEP);
        var refusal = new Refusal(
                fault.code(),
                "The atomic batch changed nothing, because its command at index " + faultIndex + " failed: "
                        + fault.message());
        counts.add(BatchCounts.Outcome.ROLLED_BACK);
        responses.add(new CommandResponse(batch.session(), batch.requestId(), true, refusal, results, false));
    }

    private PendingResult run(Command command, CommandContext context) {
        if (!command.stagesFills()) {
            services.fills().apply();
        }
        long raysBefore = worldServices.rayBudget().total();
        long pathNodesBefore = worldServices.pathNodeBudget().total();
        try {
            context.requireSteps(CommandCosts.COMMAND);
            return command.run(context);
        } catch (RefusalException exception) {
            return Result.of(exception.refusal());
        } finally {
            context.charge(CommandCosts.RAY * (worldServices.rayBudget().total() - raysBefore)
                    + worldServices.pathNodeBudget().total()
                    - pathNodesBefore);
        }
    }

    /** Answers a retried batch with the results that were read from disk. */
    void onResultsLoaded(Input.BatchLoaded loaded) {
        var response = retries.onLoaded(loaded);
        if (response == null) {
            return;
        }
        if (response.replayed()) {
            counts.add(BatchCounts.Outcome.REPLAYED);
        }
        backlog.add(response.awaitsSave() ? (long) RESULT_HEAP_FACTOR * Result.wireBytes(response.results()) : 0);
        responses.add(response);
    }

    void endTick() {
        keyHashesOfThisTick.clear();
    }
}
