package dev.teem.server.save;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.content.Block;
import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.base.SavedRecord;
import dev.teem.server.core.cluster.CreatureLoad;
import dev.teem.server.core.cluster.SavedSettings;
import dev.teem.server.core.cluster.SpaceTimersLoad;
import dev.teem.server.core.command.ExpiredKeysLoad;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.data.DataKey;
import dev.teem.server.core.data.SavedData;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpaceTimer;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.core.universe.SavedSystem;
import dev.teem.server.core.universe.SystemsLoad;
import dev.teem.storage.KeyValueReader;
import dev.teem.storage.StorageException;
import dev.teem.storage.v1.AccountRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads and decodes saved records. It also sees the writes that are still in the {@link WriteBehindBuffer}, so it always returns
 * the latest checkpointed state. Thread-safe.
 */
final class RecordReader {
    private final KeyValueReader disk;
    private final WriteBehindBuffer writeBuffer;
    private final Function<String, Block> blocks;

    RecordReader(KeyValueReader disk, WriteBehindBuffer writeBuffer, Function<String, Block> blocks) {
        this.disk = disk;
        this.writeBuffer = writeBuffer;
        this.blocks = blocks;
    }

    <T extends SavedRecord> @Nullable T find(RecordType<T> recordType, String space, RecordKey key) {
        byte[] bytes = writeBuffer.snapshotOf(key).get(key, disk);
        return bytes == null ? null : decode(recordType, space, key, bytes);
    }

    /** Visits the records under a prefix in key order, decoding one at a time. */
    <T extends SavedRecord> void forEach(
            RecordType<T> recordType, String space, RecordKey prefix, Consumer<T> visitor) {
        var context = new RecordType.DecodeContext(space, blocks);
        writeBuffer
                .snapshotOf(prefix)
                .drain(prefix, disk, (key, bytes) -> visitor.accept(decode(recordType, context, key, bytes)));
    }

    /** Visits the records under a prefix in key order, from a key on, until the visitor returns false. */
    <T extends SavedRecord> void forEachFrom(
            RecordType<T> recordType, String space, RecordKey prefix, RecordKey from, Predicate<T> visitor) {
        var context = new RecordType.DecodeContext(space, blocks);
        new RangeScan(disk, prefix, from, (key, bytes) -> visitor.test(decode(recordType, context, key, bytes)))
                .run(writeBuffer.snapshotOf(prefix));
    }

    /** Visits the keys under a prefix in order, from a key on, until the visitor returns false. */
    void forEachKeyFrom(RecordKey prefix, RecordKey from, Predicate<RecordKey> visitor) {
        new RangeScan(disk, prefix, from, (key, bytes) -> visitor.test(key)).run(writeBuffer.snapshotOf(prefix));
    }

    void forEachKey(RecordKey prefix, Consumer<RecordKey> visitor) {
        writeBuffer.snapshotOf(prefix).drain(prefix, disk, (key, bytes) -> visitor.accept(key));
    }

    /** Visits the encoded records under several prefixes, in one read. They are in order, and all lie under the parent. */
    void scanAll(RecordKey parent, List<RecordKey> prefixes, BiConsumer<RecordKey, byte[]> visitor) {
        List<byte[]> onDisk = prefixes.stream().map(RecordKey::bytes).toList();
        writeBuffer.snapshotOf(parent).drainOver(parent, each -> disk.scanAll(onDisk, each), (key, bytes) -> {
            if (prefixes.stream().anyMatch(key::startsWith)) {
                visitor.accept(key, bytes);
            }
        });
    }

    /** Returns the encoded record of each key that has one, in one read. */
    Map<RecordKey, byte[]> readAll(List<RecordKey> keys) {
        var found = new HashMap<RecordKey, byte[]>();
        var onDisk = new ArrayList<RecordKey>();
        for (RecordKey key : keys) {
            WriteSet unsaved = writeBuffer.snapshotOf(key);
            if (unsaved.covers(key)) {
                found.computeIfAbsent(key, unused -> unsaved.get(key, disk));
            } else {
                onDisk.add(key);
            }
        }
        if (!onDisk.isEmpty()) {
            var values =
                    disk.getAll(onDisk.stream().map(RecordKey::bytes).toList()).iterator();
            for (RecordKey key : onDisk) {
                byte[] value = values.next();
                found.computeIfAbsent(key, unused -> value);
            }
        }
        return found;
    }

    /** Returns those of the keys that have a record, in one read and without reading the records. */
    Set<RecordKey> findPresent(List<RecordKey> keys) {
        var present = new HashSet<RecordKey>();
        var onDisk = new ArrayList<RecordKey>();
        for (RecordKey key : keys) {
            WriteSet unsaved = writeBuffer.snapshotOf(key);
            if (!unsaved.covers(key)) {
                onDisk.add(key);
            } else if (unsaved.get(key, disk) != null) {
                present.add(key);
            }
        }
        if (!onDisk.isEmpty()) {
            var found = disk.containsEach(onDisk.stream().map(RecordKey::bytes).toList());
            IntStream.range(0, onDisk.size()).filter(found::get).forEach(index -> present.add(onDisk.get(index)));
        }
        return present;
    }

    boolean isRemote() {
        return disk.isRemote();
    }

    SavedSettings settings() {
        var world = Objects.requireNonNullElse(find(RecordType.WORLD, "", RecordKey.WORLD), SavedWorld.NEW);
        return new SavedSettings(
                world.ambientSpawning(), world.dayOffsetTicks(), list(RecordType.FLAG, "", RecordKey.flags("")));
    }

    SpaceRecords space(String name) {
        return SpaceRead.read(this, name);
    }

    List<SavedSpaceTimer> spaceTimers(SpaceTimersLoad load) {
        return page(RecordType.SPACE_TIMER, RecordKey.SPACE_TIMERS, load.after(), SpaceTimersLoad.PAGE_SIZE);
    }

    List<SavedSystem> systems(SystemsLoad load) {
        return page(RecordType.SYSTEM, RecordKey.SYSTEMS, load.after(), SystemsLoad.PAGE_SIZE);
    }

    /** Returns the records under a prefix that follow the one with a name. */
    private <T extends SavedRecord> List<T> page(RecordType<T> recordType, RecordKey prefix, String after, int size) {
        var page = new ArrayList<T>();
        var from = prefix.name(after);
        forEachFrom(recordType, "", prefix, from, record -> {
            if (!recordType.keyOf(record).equals(from)) {
                page.add(record);
            }
            return page.size() < size;
        });
        return List.copyOf(page);
    }

    private <T extends SavedRecord> List<T> list(RecordType<T> recordType, String space, RecordKey prefix) {
        var records = new ArrayList<T>();
        forEach(recordType, space, prefix, records::add);
        return Collections.unmodifiableList(records);
    }

    @Nullable
    SavedPlayer player(PlayerLoad load) {
        var account = load.account();
        return account == null ? player(load.id()) : player(account);
    }

    @Nullable
    SavedPlayer player(long id) {
        return find(RecordType.PLAYER, "", RecordKey.PLAYERS.id(id));
    }

    @Nullable
    SavedPlayer player(Account account) {
        var key = RecordKey.account(account);
        byte[] bytes = writeBuffer.snapshotOf(key).get(key, disk);
        if (bytes == null) {
            return null;
        }
        try {
            var player = player(AccountRecord.parseFrom(bytes).getPlayer());
            if (player == null || !RecordKey.account(player.account()).equals(key)) {
                // The player may have been deleted between the two reads.
                if (!Arrays.equals(bytes, writeBuffer.snapshotOf(key).get(key, disk))) {
                    return player(account);
                }
                throw unreadable(key, "it does not lead to its player");
            }
            return player;
        } catch (InvalidProtocolBufferException e) {
            throw unreadable(key, e.getMessage());
        }
    }

    /** Returns the results of a batch whose key the world remembers. */
    SavedBatch batch(String key) {
        return findBatch(SavedBatchKey.hashOf(key))
                .orElseThrow(() -> unreadable(RecordKey.batch(key), "it is missing"));
    }

    Optional<SavedBatch> findBatch(long hash) {
        return Optional.ofNullable(find(RecordType.BATCH, "", RecordKey.BATCHES.id(hash)))
                .map(batch -> batch.with(batch.players().stream()
                        .map(player -> find(RecordType.PRIVATE_RESULTS, "", RecordKey.privateResults(player, hash)))
                        .filter(Objects::nonNull)
                        .toList()));
    }

    List<SavedBatchKey> expiredKeys(ExpiredKeysLoad load) {
        var page = new ArrayList<SavedBatchKey>();
        int[] players = {0};
        forEachFrom(RecordType.BATCH_KEY, "", RecordKey.BATCH_KEYS, RecordKey.BATCH_KEYS, key -> {
            if (key.tick() > load.lastTick()) {
                return false;
            }
            page.add(key);
            players[0] += key.players().size();
            return page.size() < ExpiredKeysLoad.PAGE_SIZE && players[0] < ExpiredKeysLoad.MAX_PLAYERS;
        });
        return List.copyOf(page);
    }

    Optional<SavedCreature> creature(CreatureLoad load) {
        return Optional.ofNullable(find(
                RecordType.CREATURE,
                load.space(),
                RecordKey.creatures(load.space()).id(load.id())));
    }

    SavedData data(DataKey key) {
        var data = find(RecordType.DATA, key.space(), RecordKey.data(key));
        return data == null ? SavedData.absent(key) : data;
    }

    /** Returns the values that are sent to a player. */
    Map<String, Bytes> sentData(long player) {
        var sent = find(RecordType.SENT_DATA, "", RecordKey.sentData(player));
        return sent == null ? Map.of() : sent.values();
    }

    <T extends SavedRecord> T decode(RecordType<T> recordType, String space, RecordKey key, byte[] bytes) {
        return decode(recordType, new RecordType.DecodeContext(space, blocks), key, bytes);
    }

    private <T extends SavedRecord> T decode(
            RecordType<T> recordType, RecordType.DecodeContext context, RecordKey key, byte[] bytes) {
        T record;
        try {
            record = recordType.decoder().decode(bytes, context);
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw unreadable(key, e.getMessage());
        }
        if (!recordType.keyOf(record).equals(key)) {
            throw unreadable(key, "it belongs under another key");
        }
        return record;
    }

    StorageException unreadable(RecordKey key, @Nullable String why) {
        return unreadable(disk, key, why);
    }

    static StorageException unreadable(KeyValueReader disk, RecordKey key, @Nullable String why) {
        return StorageException.damaged(
                disk.location(), "its record " + key + " cannot be read (" + why + "); restore a backup");
    }
}
