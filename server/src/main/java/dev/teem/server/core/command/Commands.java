package dev.teem.server.core.command;

import dev.teem.server.core.base.Lookahead;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Spaces;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Applies a tick's inputs in order, holds the batches that wait for the disk or for terrain, and collects the answers. */
public final class Commands {
    /** A request or a batch that has run, and whose verdicts may still be open. */
    private record Pending(int requestId, boolean isBatch, String key, Errand errand, List<Verdict> verdicts) {}

    private final Commons commons;
    private final Spaces spaces;
    private final Players players;
    private final Watches watches;
    private final BatchKeys keys;

    /** For each session, its batches in order, and last of all its leaving. */
    private final Long2ObjectLinkedOpenHashMap<ArrayDeque<Input>> waiting = new Long2ObjectLinkedOpenHashMap<>();

    private final List<Pending> pending = new ArrayList<>();
    private final Set<String> keysOfThisTick = new HashSet<>();
    private final Lookahead<Input> lookahead = new Lookahead<>(this::glance);
    private List<Answer> answers = new ArrayList<>();

    public Commands(Commons commons, Spaces spaces, Players players) {
        this.commons = commons;
        this.spaces = spaces;
        this.players = players;
        this.watches = new Watches(commons.terrainStreams());
        this.keys = new BatchKeys(commons.clock(), commons.journal());
    }

    public BatchKeys keys() {
        return keys;
    }

    public void apply(List<Input> inputs) {
        keys.expire();
        lookahead.forEach(inputs, this::apply);
        waiting.values().removeIf(this::resume);
    }

    private long glance(Input input) {
        var visit = input instanceof Input.Request request ? players.roster().visitOfSession(request.session()) : null;
        return visit == null ? 0 : visit.glance();
    }

    private void apply(Input input) {
        if (input instanceof Input.Request request) {
            act(request);
        } else if (input instanceof Input.ColumnLoaded loaded) {
            deliver(loaded);
        } else if (input instanceof Input.Batch batch) {
            enqueue(batch.session(), batch);
        } else if (input instanceof Input.Join join) {
            players.joins().join(join.session(), join.account(), join.normalized(), join.species());
        } else if (input instanceof Input.Leave leave) {
            enqueue(leave.session(), leave);
        } else if (input instanceof Input.SpaceLoaded loaded) {
            spaces.arrive(loaded.records());
        } else if (input instanceof Input.PlayerLoaded loaded) {
            players.roster().arrive(loaded.load(), loaded.player());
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

    private void act(Input.Request request) {
        var errand = errandOf(request.session());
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
        if (request.requestId() != 0) {
            pending.add(new Pending(request.requestId(), false, "", errand, List.of(verdict)));
        }
    }

    private void enqueue(long session, Input input) {
        var earlier = waiting.get(session);
        if (earlier != null) {
            earlier.add(input);
        } else if (!finish(input)) {
            waiting.put(session, new ArrayDeque<>(List.of(input)));
        }
    }

    /** Says whether nothing is left waiting. */
    private boolean resume(ArrayDeque<Input> inputs) {
        while (!inputs.isEmpty() && finish(inputs.element())) {
            inputs.remove();
        }
        return inputs.isEmpty();
    }

    /** Carries out a batch or a leaving, unless it has to wait. */
    private boolean finish(Input input) {
        if (input instanceof Input.Leave leave) {
            players.joins().leave(leave.session());
            watches.end(leave.session());
            // A space with a steered creature is always awake.
            spaces.awake().forEach(space -> space.parts().minds().stopSteering(leave.session()));
            return true;
        }
        var batch = (Input.Batch) input;
        var errand = errandOf(batch.session());
        if (!batch.key().isEmpty() && answerByKey(batch)) {
            return true;
        }
        // A twin of this tick has no results yet.
        boolean ready = !keysOfThisTick.contains(batch.key());
        for (var command : batch.commands()) {
            ready &= command.prepare(errand);
        }
        if (ready) {
            run(batch, errand);
        }
        return ready;
    }

    /** Answers a retry with the first results, or refuses a new key that could not be kept. Says whether it did. */
    private boolean answerByKey(Input.Batch batch) {
        var first = keys.find(batch.key());
        boolean unsaved = first != null && first.tick() > commons.journal().savedTick();
        var refusal = first == null
                ? keys.refusalOfNewKey()
                : unsaved ? commons.journal().refusalToSave() : null;
        if (refusal != null) {
            answer(new Answer(batch.session(), batch.requestId(), true, refusal, List.of(), false));
        } else if (first != null) {
            answer(new Answer(batch.session(), batch.requestId(), true, null, first.results(), unsaved));
        }
        return refusal != null || first != null;
    }

    private void run(Input.Batch batch, Errand errand) {
        var verdicts = new ArrayList<Verdict>(batch.commands().size());
        if (!batch.key().isEmpty()) {
            keysOfThisTick.add(batch.key());
            errand.awaitsSave = true;
        }
        for (var command : batch.commands()) {
            try {
                verdicts.add(command.run(errand));
            } catch (Refused refused) {
                verdicts.add(Result.of(refused.refusal()));
            }
        }
        pending.add(new Pending(batch.requestId(), true, batch.key(), errand, verdicts));
    }

    /** Ends a tick: the answers whose verdicts are all in. */
    public List<Answer> takeAnswers() {
        pending.removeIf(this::conclude);
        keysOfThisTick.clear();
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
            keys.remember(run.key, List.copyOf(results));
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

    private void answer(Answer answer) {
        if (answer.awaitsSave()) {
            commons.journal().wantCheckpoint();
        }
        answers.add(answer);
    }

    private Errand errandOf(long session) {
        return new Errand(session, commons, spaces, players, watches);
    }
}
