package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Lookahead;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Spaces;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The first phase of a tick. It applies the tick's inputs, runs the host batches and player requests that the
 * {@link InputScheduler} lets through, and collects their responses.
 */
public final class Commands {
    private static final int MAX_BATCH_RESULT_BYTES = 4 << 20;
    private static final int MAX_UNSAVED_BATCH_BYTES = 16 << 20;
    private static final int MAX_UNSAVED_REQUEST_BYTES = 8 << 20;
    /** Results take about this many times their size on the wire while they wait for the disk. */
    private static final int RESULT_HEAP_FACTOR = 5;

    private static final Result RESULTS_TOO_LARGE =
            Result.of(Refusal.limit("The results of a batch are limited to 4 MiB, so this command did not run."));

    /** A request or a batch that has run, but whose results may not all be known yet. */
    private record Pending(int requestId, boolean isBatch, String key, Errand errand, List<Verdict> verdicts) {}

    private final Commons commons;
    private final Spaces spaces;
    private final Players players;
    private final Budget budget;
    private final CommandContext context;
    private final InputScheduler scheduler;
    private final SaveBacklog batchBacklog;
    /** Players have a separate backlog, so that they never wait for a host's changes to be saved. */
    private final SaveBacklog requestBacklog;

    private final BatchKeys keys;
    private final BatchRetries retries;
    private final RecordAdmission admission;
    private final List<Pending> pending = new ArrayList<>();
    private final Set<Long> keyHashesOfThisTick = new HashSet<>();
    private final Lookahead<Input> lookahead = new Lookahead<>(this::glance);
    private List<Answer> answers = new ArrayList<>();

    public Commands(Commons commons, Spaces spaces, Players players, Budget budget) {
        this.commons = commons;
        this.spaces = spaces;
        this.players = players;
        this.budget = budget;
        var clock = commons.clock();
        context = new CommandContext(
                commons,
                spaces,
                players,
                new Watches(commons.terrainStreams()),
                budget,
                new HostMemory(commons, spaces, players, budget),
                new StagedFills(),
                new SteeredSpaces(spaces));
        scheduler = new InputScheduler(clock, budget, this::tryRun);
        batchBacklog = new SaveBacklog(clock, commons.journal(), MAX_UNSAVED_BATCH_BYTES);
        requestBacklog = new SaveBacklog(clock, commons.journal(), MAX_UNSAVED_REQUEST_BYTES);
        keys = new BatchKeys(clock, commons.journal(), batchBacklog);
        retries = new BatchRetries(commons, keys, budget);
        admission = new RecordAdmission(context.memory(), spaces, players.roster(), commons.loads());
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
        context.memory().beginTick();
        lookahead.forEach(inputs, this::apply);
        scheduler.runWaiting();
        context.fills().apply();
        retries.requestLoads();
        admission.retryPostponed();
    }

    private long glance(Input input) {
        var visit = input instanceof Input.Request request ? players.roster().visitOfSession(request.session()) : null;
        return visit == null ? 0 : visit.glance();
    }

    private void apply(Input input) {
        if (input instanceof Input.Request request) {
            var refusal = scheduler.submit(request);
            if (refusal != null) {
                answer(new Answer(request.session(), request.requestId(), false, refusal, List.of(), false));
            }
        } else if (input instanceof Input.Batch batch) {
            scheduler.submit(batch);
        } else if (input instanceof Input.Leave leave) {
            scheduler.submit(leave);
        } else {
            context.fills().apply();
            applyAtOnce(input);
        }
    }

    private void applyAtOnce(Input input) {
        if (input instanceof Input.ColumnLoaded loaded) {
            deliver(loaded);
        } else if (input instanceof Input.Join join) {
            players.joins().join(join.session(), join.account(), join.normalized(), join.species());
        } else if (input instanceof Input.SpaceLoaded loaded) {
            admission.admit(loaded);
        } else if (input instanceof Input.PlayerLoaded loaded) {
            admission.admit(loaded);
        } else if (input instanceof Input.BatchLoaded loaded) {
            var answer = retries.onLoaded(loaded);
            batchBacklog.add(answer.awaitsSave() ? (long) RESULT_HEAP_FACTOR * wireBytes(answer.results()) : 0);
            answer(answer);
        } else if (input instanceof Input.DiskSaved saved) {
            commons.journal().noteSaved(saved.tick());
            commons.ids().noteSaved(saved.tick());
        } else {
            commons.journal().noteDiskFailure();
        }
    }

    private void deliver(Input.ColumnLoaded loaded) {
        var load = loaded.load();
        var space = spaces.find(load.space());
        if (space != null) {
            space.parts()
                    .terrain()
                    .arrive(load.columnX(), load.columnZ(), load.ticket(), loaded.column(), loaded.editedMask());
        } else {
            commons.columns().onAnswer(load.ticket());
        }
    }

    private boolean tryRun(Input input, long blockedTicks) {
        if (input instanceof Input.Batch batch) {
            return !batchBacklog.mustWait() && tryBatch(batch, blockedTicks);
        }
        context.fills().apply();
        if (input instanceof Input.Request request) {
            if (request.act().isBudgeted() && requestBacklog.mustWait()) {
                return false;
            }
            act(request);
        } else {
            leave(((Input.Leave) input).session());
        }
        return true;
    }

    private void act(Input.Request request) {
        var errand = new Errand(request.session(), context, 0);
        var visit = players.roster().visitOfSession(request.session());
        Verdict verdict;
        try {
            if (visit == null) {
                throw new Refused("The player is not in the world.");
            }
            verdict = request.act().run(visit, errand);
        } catch (Refused refused) {
            verdict = Result.of(refused.refusal());
            errand.awaitsSave = false;
        }
        if (request.act().isBudgeted()) {
            errand.charge(Costs.COMMAND);
            requestBacklog.add(errand.awaitsSave ? errand.unsavedBytes : 0);
        }
        if (request.requestId() != 0) {
            pending.add(new Pending(request.requestId(), false, "", errand, List.of(verdict)));
        }
    }

    private void leave(long session) {
        players.joins().leave(session);
        context.watches().end(session);
        retries.forget(session);
        budget.spend(Costs.COMMAND * context.steered().release(session));
    }

    /** Runs a batch, refuses it, or queues it as a retry. Returns false if the batch has to wait. */
    private boolean tryBatch(Input.Batch batch, long blockedTicks) {
        var errand = new Errand(batch.session(), context, blockedTicks);
        errand.charge(Costs.COMMAND);
        if (batch.key().isEmpty()) {
            return prepareAndRun(batch, errand);
        }
        long hash = SavedBatchKey.hashOf(batch.key());
        // If a batch with the same key ran earlier in this tick, wait a tick for its results.
        if (keyHashesOfThisTick.contains(hash) || keys.isOverdue(hash)) {
            return false;
        } else if (keys.contains(hash)) {
            retries.add(batch, hash);
            return true;
        }
        var refusal = keys.refusalOfNewKey();
        if (refusal != null) {
            answer(new Answer(batch.session(), batch.requestId(), true, refusal, List.of(), false));
            return true;
        }
        errand.awaitsSave = true;
        errand.unsavedBytes += SaveBacklog.CHANGE_BYTES + 2L * batch.key().length();
        return prepareAndRun(batch, errand) && keyHashesOfThisTick.add(hash);
    }

    private boolean prepareAndRun(Input.Batch batch, Errand errand) {
        boolean ready = true;
        for (var command : batch.commands()) {
            errand.charge(Costs.PREPARE);
            ready &= command.prepare(errand);
        }
        if (ready) {
            run(batch, errand);
        }
        return ready;
    }

    private void run(Input.Batch batch, Errand errand) {
        var verdicts = new ArrayList<Verdict>(batch.commands().size());
        int resultBytes = 0;
        for (var command : batch.commands()) {
            var verdict = resultBytes < MAX_BATCH_RESULT_BYTES ? run(command, errand) : RESULTS_TOO_LARGE;
            resultBytes += (verdict instanceof Result known ? known : Result.DONE).wireBytes();
            verdicts.add(verdict);
        }
        errand.charge(resultBytes / Costs.BYTES_PER_STEP);
        if (errand.awaitsSave) {
            batchBacklog.add(errand.unsavedBytes + (long) RESULT_HEAP_FACTOR * resultBytes);
        }
        pending.add(new Pending(batch.requestId(), true, batch.key(), errand, verdicts));
    }

    private Verdict run(Command command, Errand errand) {
        if (!(command instanceof Fill)) {
            context.fills().apply();
        }
        long raysBefore = commons.rays().total();
        long pathNodesBefore = commons.pathNodes().total();
        try {
            errand.requireSteps(Costs.COMMAND);
            return command.run(errand);
        } catch (Refused refused) {
            return Result.of(refused.refusal());
        } finally {
            errand.charge(Costs.RAY * (commons.rays().total() - raysBefore)
                    + commons.pathNodes().total()
                    - pathNodesBefore);
        }
    }

    /** Returns the responses whose results are all known. Call it at the end of each tick. */
    public List<Answer> takeAnswers() {
        pending.removeIf(this::conclude);
        keyHashesOfThisTick.clear();
        var taken = answers;
        answers = new ArrayList<>();
        return taken;
    }

    private boolean conclude(Pending run) {
        var results = new ArrayList<Result>(run.verdicts.size());
        for (var verdict : run.verdicts) {
            var result = verdict.result();
            if (result == null) {
                return false;
            }
            results.add(result);
        }
        if (!run.key.isEmpty()) {
            keys.remember(run.key, List.copyOf(results), wireBytes(results));
        }
        var refusal = run.isBatch ? null : results.get(0).refusal();
        answer(new Answer(
                run.errand.session,
                run.requestId,
                run.isBatch,
                refusal,
                run.isBatch ? results : List.of(),
                run.errand.awaitsSave));
        return true;
    }

    private static int wireBytes(List<Result> results) {
        return results.stream().mapToInt(Result::wireBytes).sum();
    }

    private void answer(Answer answer) {
        if (answer.awaitsSave()) {
            commons.journal().wantCheckpoint();
        }
        answers.add(answer);
    }
}
