package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.base.Prefetcher;
import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.cluster.TargetLocation;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The first phase of a tick. It hands each input to the system that it concerns. Batches of commands from hosts (the
 * studio's game logic) and player requests wait for their turn in the {@link InputScheduler}, and then go to the
 * {@link BatchRunner} or the {@link ActionRunner}.
 */
public final class CommandProcessor {
    private static final int MAX_UNSAVED_BATCH_BYTES = 16 << 20;

    private final WorldServices worldServices;
    private final Spaces spaces;
    private final Players players;
    private final Budget budget;
    private final CommandServices services;
    private final InputScheduler scheduler;
    private final BatchKeys keys;
    private final BatchRetries retries;
    private final LoadedRecordLimiter admission;
    private final ResponseCollector responses;
    private final ActionRunner actions;
    private final BatchRunner batches;
    /** Null for a world in one process. */
    private final @Nullable NodeBatchRunner nodeBatches;

    private final Dispatcher dispatcher = new Dispatcher();
    private final Prefetcher<Input> prefetcher = new Prefetcher<>(this::prefetch);

    public CommandProcessor(WorldServices worldServices, Spaces spaces, Players players, Budget budget) {
        this.worldServices = worldServices;
        this.spaces = spaces;
        this.players = players;
        this.budget = budget;
        var clock = worldServices.clock();
        var batchBacklog = new SaveBacklog(clock, worldServices.dirtyTracker(), MAX_UNSAVED_BATCH_BYTES);
        keys = new BatchKeys(clock, worldServices.dirtyTracker(), batchBacklog);
        services = new CommandServices(
                worldServices,
                spaces,
                players,
                new ObserverRegistry(worldServices.terrainStreams()),
                budget,
                new HostMemoryLimiter(worldServices, spaces, players, budget),
                new StagedFills(),
                new SteeredSpaces(spaces),
                keys,
                worldServices.node().ownership().isShared()
                        ? NodeCommandServices.create(worldServices, spaces, players)
                        : null);
        scheduler = new InputScheduler(clock, budget, new QueuedInputRunner());
        retries = new BatchRetries(worldServices, keys, budget);
        responses = new ResponseCollector(worldServices.dirtyTracker(), keys);
        actions = new ActionRunner(services, responses);
        batches = new BatchRunner(services, batchBacklog, keys, retries, responses);
        nodeBatches = services.node() == null ? null : new NodeBatchRunner(services, batches, batchBacklog, responses);
        admission = new LoadedRecordLimiter(services.memory(), spaces, players.playerCache(), worldServices.loads());
        var memory = services.memory();
        players.limitHostLoads(() -> memory.mayLoad() ? null : memory.refusal());
    }

    public BatchCounts batchCounts() {
        return batches.counts();
    }

    /** Returns where in its cluster a node has lately found a target. It changes nothing. */
    public TargetLocation hintFor(BatchTarget target) {
        return services.requireNode().locator().hint(target);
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
        if (nodeBatches != null) {
            nodeBatches.finishInputs();
        }
    }

    /** Reads a player's state ahead of the player's request, so that it is in the processor's cache. */
    private long prefetch(Input input) {
        var onlinePlayer = input instanceof Input.Request request
                ? players.playerCache().findOnlineBySession(request.session())
                : null;
        return onlinePlayer == null ? 0 : onlinePlayer.prefetch();
    }

    private void apply(Input input) {
        if (!input.isQueued()) {
            services.fills().apply();
        }
        input.accept(dispatcher);
    }

    /** Returns the responses whose results are all known. Call it at the end of each tick. */
    public List<CommandResponse> takeResponses() {
        batches.endTick();
        players.takeResumedTravels().forEach(actions::resume);
        players.finishMoves().forEach(session -> scheduler.takeRequests(session).forEach(actions::refuseAsMoved));
        worldServices.records().evictIdle();
        return responses.takeCompleted();
    }

    /** Hands each input to the scheduler, or to the system that it concerns. */
    private final class Dispatcher implements Input.Visitor {
        @Override
        public void onRequest(Input.Request request) {
            var refusal = scheduler.submit(request);
            if (refusal != null) {
                responses.add(CommandResponse.immediate(request.session(), request.requestId(), false, refusal));
            }
        }

        @Override
        public void onBatch(Input.Batch batch) {
            scheduler.submit(batch);
        }

        @Override
        public void onLeave(Input.Leave leave) {
            scheduler.submit(leave);
        }

        @Override
        public void onJoin(Input.Join join) {
            players.joins().join(join.session(), join.account(), join.normalized(), join.species());
        }

        @Override
        public void onResumed(Input.Resumed resumed) {
            players.resume(resumed.session(), resumed.resume());
        }

        @Override
        public void onSpaceLoaded(Input.SpaceLoaded loaded) {
            admission.admit(loaded);
        }

        @Override
        public void onPlayerLoaded(Input.PlayerLoaded loaded) {
            admission.admit(loaded);
        }

        @Override
        public void onBatchLoaded(Input.BatchLoaded loaded) {
            batches.onResultsLoaded(loaded);
        }

        @Override
        public void onRecordLoaded(Input.RecordLoaded loaded) {
            worldServices.records().onLoaded(loaded.load(), loaded.answer());
        }

        @Override
        public void onRepliesUnread(Input.RepliesUnread unread) {
            scheduler.setPaused(unread.session(), unread.paused());
            if (unread.paused()) {
                worldServices.records().release(unread.session()); // Other connections must not wait for this one.
            }
        }

        @Override
        public void onFromCluster(Input.FromCluster news) {
            worldServices.node().apply(news.input());
        }

        @Override
        public void onDiskSaved(Input.DiskSaved saved) {
            worldServices.dirtyTracker().onSaved(saved.tick());
            worldServices.ids().onSaved(saved.tick());
        }

        @Override
        public void onDiskFailed(Input.DiskFailed failed) {
            worldServices.dirtyTracker().onDiskFailure();
        }

        @Override
        public void onWallTime(Input.WallTime time) {
            players.bans().setWallMillis(time.millis());
        }

        @Override
        public void onNavTileLoaded(Input.NavTileLoaded loaded) {
            worldServices.navMeshes().onTileLoaded(loaded.load(), loaded.tile());
        }

        @Override
        public void onColumnLoaded(Input.ColumnLoaded loaded) {
            var load = loaded.load();
            var space = spaces.find(load.space());
            var voxels = space == null ? null : space.systems().terrain().voxels();
            if (voxels != null) {
                voxels.onColumnLoaded(
                        load.columnX(), load.columnZ(), load.loadId(), loaded.column(), loaded.editedMask());
            } else {
                worldServices.columnScheduler().onLoadFinished(load.loadId());
            }
        }
    }

    /** Carries out the inputs whose turn has come in the scheduler. */
    private final class QueuedInputRunner implements Input.Queued.Runner {
        @Override
        public boolean tryRun(Input.Request request) {
            return actions.tryRun(request);
        }

        @Override
        public boolean tryRun(Input.Batch batch, long blockedTicks) {
            return nodeBatches == null ? batches.tryRun(batch, blockedTicks) : nodeBatches.tryRun(batch, blockedTicks);
        }

        @Override
        public void prefetch(long session, List<Input.Batch> waiting) {
            if (nodeBatches != null) {
                nodeBatches.prefetch(session, waiting);
                return;
            }
            var context = new CommandContext(session, services, 0);
            waiting.forEach(batch -> batch.commands().forEach(command -> command.prefetch(context)));
        }

        @Override
        public void onClosed(Input.Leave leave) {
            long session = leave.session();
            services.fills().apply();
            players.leave(session);
            services.observers().end(session);
            retries.onSessionClosed(session);
            if (nodeBatches != null) {
                nodeBatches.onSessionClosed(session);
            }
            worldServices.records().release(session);
            budget.spend(CommandCosts.COMMAND * services.steeredSpaces().release(session));
        }
    }
}
