package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The first phase of a tick. It applies the tick's inputs, runs the host batches and player requests that the
 * {@link InputScheduler} lets through, and collects their responses.
 */
public final class CommandProcessor {
    private static final int MAX_BATCH_RESULT_BYTES = 4 << 20;
    private static final int MAX_UNSAVED_BATCH_BYTES = 16 << 20;
    private static final int MAX_UNSAVED_REQUEST_BYTES = 8 << 20;
    /** Results take about this many times their size on the wire while they wait for the disk. */
    private static final int RESULT_HEAP_FACTOR = 5;

    private static final Result RESULTS_TOO_LARGE =
            Result.of(Refusal.limit("The results of a batch are limited to 4 MiB, so this command did not run."));

    /** A request or a batch that has run, but whose results may not all be known yet. */
    private record PendingResponse(
            int requestId, boolean isBatch, String key, CommandContext context, List<PendingResult> pendingResults) {}

    private final WorldServices worldServices;
    private final Spaces spaces;
    private final Players players;
    private final Budget budget;
    private final CommandServices services;
    private final InputScheduler scheduler;
    private final SaveBacklog batchBacklog;
    /** Players have a separate backlog, so that they never wait for a host's changes to be saved. */
    private final SaveBacklog requestBacklog;

    private final BatchKeys keys;
    private final BatchRetries retries;
    private final RecordAdmission admission;
    private final List<PendingResponse> pending = new ArrayList<>();
    private final Set<Long> keyHashesOfThisTick = new HashSet<>();
    private final Prefetcher<Input> prefetcher = new Prefetcher<>(this::prefetch);
    private List<CommandResponse> responses = new ArrayList<>();

    public CommandProcessor(WorldServices worldServices, Spaces spaces, Players players, Budget budget) {
        this.worldServices = worldServices;
        this.spaces = spaces;
        this.players = players;
        this.budget = budget;
        var clock = worldServices.clock();
        services = new CommandServices(
                worldServices,
                spaces,
                players,
                new ObserverRegistry(worldServices.terrainStreams()),
                budget,
                new HostMemory(worldServices, spaces, players, budget),
                new StagedFills(),
                new SteeredSpaces(spaces));
        scheduler = new InputScheduler(clock, budget, this::tryRun);
        batchBacklog = new SaveBacklog(clock, worldServices.dirtyTracker(), MAX_UNSAVED_BATCH_BYTES);
        requestBacklog = new SaveBacklog(clock, worldServices.dirtyTracker(), MAX_UNSAVED_REQUEST_BYTES);
        keys = new BatchKeys(clock, worldServices.dirtyTracker(), batchBacklog);
        retries = new BatchRetries(worldServices, keys, budget);
        admission = new RecordAdmission(services.memory(), spaces, players.playerCache(), worldServices.loads());
    }

    public BatchKeys keys() {
        return keys;
    }

    /** Returns the budget that limits the work of batches and of costly player actions. */
    public Budget budget() {
        return budget;
    }

    public void apply(List<Input> inputs) {
        keys.expire();
        scheduler.beginTick();
        services.memory().beginTick();
        prefetcher.forEach(inputs, this::apply);
        scheduler.runWaiting();
        services.fills().apply();
        retries.requestLoads();
        admission.retryPostponed();
    }

    private long prefetch(Input input) {
        var onlinePlayer = input instanceof Input.Request request
                ? players.playerCache().findOnlineBySession(request.session())
                : null;
        return onlinePlayer == null ? 0 : onlinePlayer.prefetch();
    }

    private void apply(Input input) {
        if (input instanceof Input.Request request) {
            var refusal = scheduler.submit(request);
            if (refusal != null) {
                respond(new CommandResponse(request.session(), request.requestId(), false, refusal, List.of(), false));
            }
        } else if (input instanceof Input.Batch batch) {
            scheduler.submit(batch);
        } else if (input instanceof Input.Leave leave) {
            scheduler.submit(leave);
        } else {
            services.fills().apply();
            applyImmediately(input);
        }
    }

    private void applyImmediately(Input input) {
        if (input instanceof Input.ColumnLoaded loaded) {
            onColumnLoaded(loaded);
        } else if (input instanceof Input.Join join) {
            players.joins().join(join.session(), join.account(), join.normalized(), join.species());
        } else if (input instanceof Input.SpaceLoaded loaded) {
            admission.admit(loaded);
        } else if (input instanceof Input.PlayerLoaded loaded) {
            admission.admit(loaded);
        } else if (input instanceof Input.BatchLoaded loaded) {
            var response = retries.onLoaded(loaded);
            batchBacklog.add(response.awaitsSave() ? (long) RESULT_HEAP_FACTOR * wireBytes(response.results()) : 0);
            respond(response);
        } else if (input instanceof Input.DiskSaved saved) {
            worldServices.dirtyTracker().onSaved(saved.tick());
            worldServices.ids().onSaved(saved.tick());
        } else {
            worldServices.dirtyTracker().onDiskFailure();
        }
    }

    private void onColumnLoaded(Input.ColumnLoaded loaded) {
        var load = loaded.load();
        var space = spaces.find(load.space());
        if (space != null) {
            space.systems()
                    .terrain()
                    .onColumnLoaded(
                            load.columnX(), load.columnZ(), load.loadId(), loaded.column(), loaded.editedMask());
        } else {
            worldServices.columnScheduler().onLoadFinished(load.loadId());
        }
    }

    private boolean tryRun(Input input, long blockedTicks) {
        if (input instanceof Input.Batch batch) {
            return !batchBacklog.mustWait() && tryBatch(batch, blockedTicks);
        }
        services.fills().apply();
        if (input instanceof Input.Request request) {
            if (request.action().isBudgeted() && requestBacklog.mustWait()) {
                return false;
            }
            runAction(request);
        } else {
            onSessionClosed(((Input.Leave) input).session());
        }
        return true;
    }

    private void runAction(Input.Request request) {
        var context = new CommandContext(request.session(), services, 0);
        var onlinePlayer = players.playerCache().findOnlineBySession(request.session());
        PendingResult pendingResult;
        try {
            if (onlinePlayer == null) {
                throw new RefusalException("The player is not in the world.");
            }
            pendingResult = request.action().run(onlinePlayer, context);
        } catch (RefusalException exception) {
            pendingResult = Result.of(exception.refusal());
            context.awaitsSave = false;
        }
        if (request.action().isBudgeted()) {
            context.charge(Costs.COMMAND);
            requestBacklog.add(context.awaitsSave ? context.unsavedBytes : 0);
        }
        if (request.requestId() != 0) {
            pending.add(new PendingResponse(request.requestId(), false, "", context, List.of(pendingResult)));
        }
    }

    private void onSessionClosed(long session) {
        players.joins().leave(session);
        services.observers().end(session);
        retries.onSessionClosed(session);
        budget.spend(Costs.COMMAND * services.steeredSpaces().release(session));
    }

    /** Runs a batch, refuses it, or queues it as a retry. Returns false if the batch has to wait. */
    private boolean tryBatch(Input.Batch batch, long blockedTicks) {
        var context = new CommandContext(batch.session(), services, blockedTicks);
        context.charge(Costs.COMMAND);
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
            respond(new CommandResponse(batch.session(), batch.requestId(), true, refusal, List.of(), false));
            return true;
        }
        context.awaitsSave = true;
        context.unsavedBytes += SaveBacklog.CHANGE_BYTES + 2L * batch.key().length();
        return prepareAndRun(batch, context) && keyHashesOfThisTick.add(hash);
    }

    private boolean prepareAndRun(Input.Batch batch, CommandContext context) {
        boolean ready = true;
        for (var command : batch.commands()) {
            context.charge(Costs.PREPARE);
            ready &= command.prepare(context);
        }
        if (ready) {
            run(batch, context);
        }
        return ready;
    }

    private void run(Input.Batch batch, CommandContext context) {
        var pendingResults = new ArrayList<PendingResult>(batch.commands().size());
        int resultBytes = 0;
        for (var command : batch.commands()) {
            var pendingResult = resultBytes < MAX_BATCH_RESULT_BYTES ? run(command, context) : RESULTS_TOO_LARGE;
            resultBytes += (pendingResult instanceof Result known ? known : Result.DONE).wireBytes();
            pendingResults.add(pendingResult);
        }
        context.charge(resultBytes / Costs.BYTES_PER_STEP);
        if (context.awaitsSave) {
            batchBacklog.add(context.unsavedBytes + (long) RESULT_HEAP_FACTOR * resultBytes);
        }
        pending.add(new PendingResponse(batch.requestId(), true, batch.key(), context, pendingResults));
    }

    private PendingResult run(Command command, CommandContext context) {
        if (!command.stagesFills()) {
            services.fills().apply();
        }
        long raysBefore = worldServices.rayBudget().total();
        long pathNodesBefore = worldServices.pathNodeBudget().total();
        try {
            context.requireSteps(Costs.COMMAND);
            return command.run(context);
        } catch (RefusalException exception) {
            return Result.of(exception.refusal());
        } finally {
            context.charge(Costs.RAY * (worldServices.rayBudget().total() - raysBefore)
                    + worldServices.pathNodeBudget().total()
                    - pathNodesBefore);
        }
    }

    /** Returns the responses whose results are all known. Call it at the end of each tick. */
    public List<CommandResponse> takeResponses() {
        pending.removeIf(this::tryComplete);
        keyHashesOfThisTick.clear();
        var taken = responses;
        responses = new ArrayList<>();
        return taken;
    }

    private boolean tryComplete(PendingResponse run) {
        var results = new ArrayList<Result>(run.pendingResults.size());
        for (var pendingResult : run.pendingResults) {
            var result = pendingResult.result();
            if (result == null) {
                return false;
            }
            results.add(result);
        }
        if (!run.key.isEmpty()) {
            keys.remember(run.key, List.copyOf(results), wireBytes(results));
        }
        var refusal = run.isBatch ? null : results.get(0).refusal();
        respond(new CommandResponse(
                run.context.session,
                run.requestId,
                run.isBatch,
                refusal,
                run.isBatch ? results : List.of(),
                run.context.awaitsSave));
        return true;
    }

    private static int wireBytes(List<Result> results) {
        return results.stream().mapToInt(Result::wireBytes).sum();
    }

    private void respond(CommandResponse response) {
        if (response.awaitsSave()) {
            worldServices.dirtyTracker().requestCheckpoint();
        }
        responses.add(response);
    }
}
