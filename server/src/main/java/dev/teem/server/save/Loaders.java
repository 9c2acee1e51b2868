package dev.teem.server.save;

import dev.teem.server.core.Checkpoint;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.base.RecordLoad;
import dev.teem.server.core.cluster.CreatureLoad;
import dev.teem.server.core.cluster.SettingsLoad;
import dev.teem.server.core.cluster.SpaceTimersLoad;
import dev.teem.server.core.command.BatchProgress;
import dev.teem.server.core.command.BatchProgressLoad;
import dev.teem.server.core.command.ExpiredKeysLoad;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.SavedBatchLoad;
import dev.teem.server.core.data.DataSummary;
import dev.teem.server.core.data.DataSummaryLoad;
import dev.teem.server.core.data.DataValueLoad;
import dev.teem.server.core.navmesh.NavTileLoad;
import dev.teem.server.core.player.BanLoad;
import dev.teem.server.core.player.HoldingsLoad;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.player.PlayerSummaryLoad;
import dev.teem.server.core.space.InstanceNamesLoad;
import dev.teem.server.core.space.SpaceLoad;
import dev.teem.server.core.terrain.ColumnLoad;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.server.core.universe.SystemsLoad;
import dev.teem.server.navbake.NavTileSource;
import dev.teem.storage.StorageException;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves the tick's requests for saved records and terrain on background threads, and posts the results to the
 * {@link Mailbox}. Columns and navmesh tiles have their own threads, so that a player's join never waits behind them.
 */
final class Loaders {
    private static final Logger LOG = LoggerFactory.getLogger(Loaders.class);

    private static final int RECORD_THREADS = 2;

    /** A thread that reads from a database mostly waits. */
    private static final int REMOTE_RECORD_THREADS = 4;

    private static final int MAX_COLUMN_THREADS = 4;
    private static final long RETRY_MILLIS = 100;

    /**
     * How often to retry a read of a data folder that fails while writes work. While writes fail too, reads are retried
     * without limit. So are the reads of a database, which may refuse new connections while it serves the old ones.
     */
    private static final int MAX_RETRIES = 20;

    /**
     * How each kind of load is served. A test checks that no kind is missing. {@link WorldPersistence} serves batch
     * loads itself, and {@link ColumnLoader} serves columns.
     */
    private static final Map<Class<?>, BiFunction<Loaders, LoadRequest, Input>> BY_TYPE = Map.ofEntries(
            entry(NavTileLoad.class, (loaders, load) -> loaders.navTiles.load(load)),
            recordEntry(BanLoad.class, (reader, load) -> new PlayerRecords(reader).ban(load.account())),
            recordEntry(HoldingsLoad.class, (reader, load) -> new PlayerRecords(reader).holdings(load)),
            recordEntry(PlayerSummaryLoad.class, (reader, load) -> new PlayerRecords(reader).summary(load.player())),
            recordEntry(SystemsLoad.class, RecordReader::systems),
            recordEntry(SettingsLoad.class, (reader, load) -> reader.settings()),
            recordEntry(SpaceTimersLoad.class, RecordReader::spaceTimers),
            recordEntry(
                    BatchProgressLoad.class,
                    (reader, load) -> reader.findBatch(load.hash()).map(BatchProgress::of)),
            recordEntry(SavedBatchLoad.class, (reader, load) -> reader.findBatch(load.hash())),
            recordEntry(ExpiredKeysLoad.class, RecordReader::expiredKeys),
            recordEntry(CreatureLoad.class, RecordReader::creature),
            entry(SpaceLoad.class, Loaders::loadSpace),
            recordEntry(InstanceNamesLoad.class, InstanceIndex::read),
            recordEntry(DataSummaryLoad.class, (reader, load) -> DataSummary.of(reader.data(load.key()))),
            recordEntry(DataValueLoad.class, (reader, load) -> load.answerFrom(reader.data(load.key()))),
            entry(PlayerLoad.class, Loaders::loadPlayer));

    private interface Task {
        void run() throws InterruptedException;
    }

    private final RecordReader reader;
    private final EditedTiles tiles;
    private final MissingContentReporter missingContent;
    private final Mailbox mailbox;
    private final BooleanSupplier diskIsFailing;
    private final ColumnLoader columnLoader;
    private final BatchKeyLoader keyLoader;
    private final ExecutorService records;
    private final ExecutorService columns = terrainPool("teem-terrain");
    private final ExecutorService bakers = terrainPool("teem-navmesh");
    final NavTileSource navTiles = new NavTileSource();

    Loaders(
            RecordReader reader,
            MissingContentReporter missingContent,
            Mailbox mailbox,
            BooleanSupplier diskIsFailing) {
        this.reader = reader;
        this.tiles = new EditedTiles(reader);
        this.missingContent = missingContent;
        this.mailbox = mailbox;
        this.diskIsFailing = diskIsFailing;
        columnLoader = new ColumnLoader(reader, tiles, missingContent);
        keyLoader = new BatchKeyLoader(reader);
        records = pool("teem-load", reader.isRemote() ? REMOTE_RECORD_THREADS : RECORD_THREADS);
    }

    private static <T extends LoadRequest> Map.Entry<Class<?>, BiFunction<Loaders, LoadRequest, Input>> entry(
            Class<T> type, BiFunction<Loaders, T, Input> loader) {
        return Map.entry(type, (loaders, load) -> loader.apply(loaders, type.cast(load)));
    }

    /** Returns the entry for a {@link RecordLoad}, whose answer goes to the tick's {@code RecordCache}. */
    private static <T, L extends RecordLoad<T>>
            Map.Entry<Class<?>, BiFunction<Loaders, LoadRequest, Input>> recordEntry(
                    Class<L> type, BiFunction<RecordReader, L, T> read) {
        return entry(type, (loaders, load) -> new Input.RecordLoaded(load, read.apply(loaders.reader, load)));
    }

    static Set<Class<?>> handledTypes() {
        return BY_TYPE.keySet();
    }

    private static ExecutorService terrainPool(String name) {
        return pool(
                name,
                Math.min(MAX_COLUMN_THREADS, Math.max(1, Runtime.getRuntime().availableProcessors() - 1)));
    }

    private static ExecutorService pool(String name, int threads) {
        return Executors.newFixedThreadPool(threads, new DefaultThreadFactory(name, true));
    }

    void onCheckpointSubmitted(Checkpoint checkpoint) {
        for (var write : checkpoint.writes()) {
            if (write.record() instanceof SavedColumn column) {
                tiles.markEdited(column);
            }
        }
    }

    void start(LoadRequest load) {
        if (load instanceof ColumnLoad column) {
            columnLoader.add(column);
            execute(columns, this::loadWaitingColumns);
        } else if (load instanceof BatchProgressLoad key) {
            keyLoader.add(key);
            execute(records, this::loadWaitingKeys);
        } else if (load instanceof NavTileLoad) {
            execute(bakers, () -> mailbox.post(loadWithRetries(load)));
        } else {
            execute(records, () -> mailbox.postRecord(loadWithRetries(load)));
        }
    }

    private void execute(ExecutorService pool, Task task) {
        pool.execute(() -> {
            try {
                task.run();
            } catch (InterruptedException closing) {
                Thread.currentThread().interrupt();
            } catch (RuntimeException | Error e) {
                mailbox.fail("The world cannot be loaded", e);
            }
        });
    }

    /** Runs a short task on one of the threads that load records. */
    void execute(Runnable task) {
        records.execute(task);
    }

    private void loadWaitingColumns() throws InterruptedException {
        var loads = columnLoader.take();
        var edits = withRetries(() -> columnLoader.readEdits(loads));
        loads.forEach(load -> mailbox.post(columnLoader.build(load, edits)));
    }

    private void loadWaitingKeys() throws InterruptedException {
        var loads = keyLoader.take();
        var used = withRetries(() -> keyLoader.findUsed(loads));
        for (var load : loads) {
            if (used.contains(load)) {
                execute(records, () -> mailbox.postRecord(loadWithRetries(load)));
            } else {
                mailbox.postRecord(new Input.RecordLoaded(load, Optional.empty()));
            }
        }
    }

    private Input loadWithRetries(LoadRequest load) throws InterruptedException {
        return withRetries(
                () -> Objects.requireNonNull(BY_TYPE.get(load.getClass())).apply(this, load));
    }

    /**
     * Performs a read, retrying while the store is unavailable. A store that is recovering may be unable to read for a
     * while, which is no reason to stop the server.
     */
    private <T> T withRetries(Supplier<T> read) throws InterruptedException {
        int retries = 0;
        while (true) {
            try {
                return read.get();
            } catch (StorageException e) {
                retries = diskIsFailing.getAsBoolean() ? 0 : retries + 1;
                if (e.reason() != StorageException.Reason.UNAVAILABLE
                        || (retries > MAX_RETRIES && !reader.isRemote())) {
                    throw e;
                } else if (retries == MAX_RETRIES && reader.isRemote()) {
                    LOG.warn("A read keeps failing, and will be tried until it works: {}", e.getMessage());
                }
                Thread.sleep(RETRY_MILLIS);
            }
        }
    }

    private Input loadSpace(SpaceLoad load) {
        tiles.forget(load.name());
        return new Input.SpaceLoaded(missingContent.check(reader.space(load.name())));
    }

    private Input loadPlayer(PlayerLoad load) {
        var player = reader.player(load);
        return player == null
                ? new Input.PlayerLoaded(load, null, Map.of())
                : new Input.PlayerLoaded(
                        load,
                        missingContent.check(player),
                        reader.sentData(player.body().id()));
    }

    void stop() {
        records.shutdownNow();
        columns.shutdownNow();
        bakers.shutdownNow();
    }
}
