package dev.teem.server.save;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import dev.teem.content.Block;
import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.SavedRecord;
import dev.teem.server.core.building.SavedBuilding;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.command.SavedPrivateResults;
import dev.teem.server.core.data.SavedData;
import dev.teem.server.core.data.SavedSentData;
import dev.teem.server.core.flag.SavedFlag;
import dev.teem.server.core.player.SavedBan;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.population.spawner.SavedSpawner;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.space.SavedSpaceTimer;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.server.core.universe.SavedSystem;
import dev.teem.storage.v1.AccountRecord;
import dev.teem.storage.v1.BanRecord;
import dev.teem.storage.v1.BatchKeyRecord;
import dev.teem.storage.v1.BatchRecord;
import dev.teem.storage.v1.BuildingRecord;
import dev.teem.storage.v1.ColumnRecord;
import dev.teem.storage.v1.CreatureRecord;
import dev.teem.storage.v1.DataRecord;
import dev.teem.storage.v1.FlagRecord;
import dev.teem.storage.v1.HoldingRecord;
import dev.teem.storage.v1.ManifestRecord;
import dev.teem.storage.v1.PlayerRecord;
import dev.teem.storage.v1.PrivateResultsRecord;
import dev.teem.storage.v1.SentDataRecord;
import dev.teem.storage.v1.SpaceRecord;
import dev.teem.storage.v1.SpaceTimerRecord;
import dev.teem.storage.v1.SpawnerRecord;
import dev.teem.storage.v1.SystemRecord;
import dev.teem.storage.v1.WorldRecord;
import java.util.List;
import java.util.function.Function;

/**
 * Describes one type of saved record: how to build its key, and how to encode and decode it. A new type needs a message
 * in {@code records.proto}, a constant here and an entry in {@link #ALL}.
 */
record RecordType<T extends SavedRecord>(
        Class<T> type, Function<T, RecordKey> key, Function<T, MessageLite> encoder, Decoder<T> decoder) {
    /**
     * The information that a decoder needs and that is not in the record's bytes.
     *
     * @param space the record's space, or "" if it belongs to no space
     */
    record DecodeContext(String space, Function<String, Block> blocks) {}

    interface Decoder<T> {
        T decode(byte[] bytes, DecodeContext context) throws InvalidProtocolBufferException;
    }

    static final RecordType<WorldManifest> MANIFEST = new RecordType<>(
            WorldManifest.class,
            saved -> RecordKey.MANIFEST,
            WorldCodec::encode,
            (bytes, context) -> WorldCodec.decode(ManifestRecord.parseFrom(bytes)));
    static final RecordType<SavedWorld> WORLD = new RecordType<>(
            SavedWorld.class,
            saved -> RecordKey.WORLD,
            WorldCodec::encode,
            (bytes, context) -> WorldCodec.decode(WorldRecord.parseFrom(bytes)));
    static final RecordType<SavedSystem> SYSTEM = new RecordType<>(
            SavedSystem.class,
            saved -> RecordKey.SYSTEMS.name(saved.system().id()),
            WorldCodec::encode,
            (bytes, context) -> WorldCodec.decode(SystemRecord.parseFrom(bytes)));
    static final RecordType<SavedHolding> HOLDING = new RecordType<>(
            SavedHolding.class,
            saved -> RecordKey.holdings(saved.player()).id(saved.id()),
            WorldCodec::encode,
            (bytes, context) -> WorldCodec.decode(HoldingRecord.parseFrom(bytes)));
    static final RecordType<SavedBan> BAN = new RecordType<>(
            SavedBan.class,
            saved -> RecordKey.ban(saved.account()),
            BanCodec::encode,
            (bytes, context) -> BanCodec.decode(BanRecord.parseFrom(bytes)));
    static final RecordType<SavedPlayer> PLAYER = new RecordType<>(
            SavedPlayer.class,
            saved -> RecordKey.PLAYERS.id(saved.body().id()),
            WorldCodec::encode,
            (bytes, context) -> WorldCodec.decode(PlayerRecord.parseFrom(bytes)));
    static final RecordType<SavedBatch> BATCH = new RecordType<>(
            SavedBatch.class,
            saved -> RecordKey.batch(saved.key()),
            BatchCodec::encode,
            (bytes, context) -> BatchCodec.decode(BatchRecord.parseFrom(bytes)));
    static final RecordType<SavedBatchKey> BATCH_KEY = new RecordType<>(
            SavedBatchKey.class,
            saved -> RecordKey.BATCH_KEYS.id(saved.tick()).id(saved.hash()),
            BatchCodec::encode,
            (bytes, context) -> BatchCodec.decode(BatchKeyRecord.parseFrom(bytes)));
    static final RecordType<SavedPrivateResults> PRIVATE_RESULTS = new RecordType<>(
            SavedPrivateResults.class,
            saved -> RecordKey.privateResults(saved.player(), saved.keyHash()),
            BatchCodec::encode,
            (bytes, context) -> BatchCodec.decode(PrivateResultsRecord.parseFrom(bytes)));
    static final RecordType<SavedData> DATA = new RecordType<>(
            SavedData.class,
            saved -> RecordKey.data(saved.key()),
            DataCodec::encode,
            (bytes, context) -> DataCodec.decode(DataRecord.parseFrom(bytes), context.space()));
    static final RecordType<SavedSentData> SENT_DATA = new RecordType<>(
            SavedSentData.class,
            saved -> RecordKey.sentData(saved.player()),
            DataCodec::encode,
            (bytes, context) -> DataCodec.decode(SentDataRecord.parseFrom(bytes)));
    static final RecordType<SavedSpace> SPACE = new RecordType<>(
            SavedSpace.class,
            saved -> RecordKey.instance(saved.name()),
            SpaceCodec::encode,
            (bytes, context) -> SpaceCodec.decode(SpaceRecord.parseFrom(bytes), context.space()));
    static final RecordType<SavedSpaceTimer> SPACE_TIMER = new RecordType<>(
            SavedSpaceTimer.class,
            saved -> RecordKey.SPACE_TIMERS.name(saved.space()),
            SpaceCodec::encode,
            (bytes, context) -> SpaceCodec.decode(SpaceTimerRecord.parseFrom(bytes)));
    static final RecordType<SavedFlag> FLAG = new RecordType<>(
            SavedFlag.class,
            saved -> RecordKey.flags(saved.space()).name(saved.name()),
            SpaceCodec::encode,
            (bytes, context) -> SpaceCodec.decode(FlagRecord.parseFrom(bytes), context.space()));

    static final RecordType<SavedSpawner> SPAWNER = new RecordType<>(
            SavedSpawner.class,
            saved -> RecordKey.spawners(saved.space()).name(saved.name()),
            SpaceCodec::encode,
            (bytes, context) -> SpaceCodec.decode(SpawnerRecord.parseFrom(bytes), context.space()));
    static final RecordType<SavedBuilding> BUILDING = new RecordType<>(
            SavedBuilding.class,
            saved -> RecordKey.buildings(saved.space()).name(saved.name()),
            SpaceCodec::encode,
            (bytes, context) -> SpaceCodec.decode(BuildingRecord.parseFrom(bytes), context.space()));
    static final RecordType<SavedCreature> CREATURE = new RecordType<>(
            SavedCreature.class,
            saved -> RecordKey.creatures(saved.space()).id(saved.snapshot().id()),
            SpaceCodec::encode,
            (bytes, context) -> SpaceCodec.decode(CreatureRecord.parseFrom(bytes), context.space()));
    static final RecordType<SavedColumn> COLUMN = new RecordType<>(
            SavedColumn.class,
            saved -> RecordKey.column(saved.space(), saved.columnX(), saved.columnZ()),
            ColumnCodec::encode,
            (bytes, context) -> ColumnCodec.decode(ColumnRecord.parseFrom(bytes), context.space(), context.blocks()));

    static final List<RecordType<?>> ALL = List.of(
            CREATURE,
            PLAYER,
            WORLD,
            COLUMN,
            SPAWNER,
            BATCH,
            SYSTEM,
            HOLDING,
            BAN,
            SPACE,
            BUILDING,
            FLAG,
            SPACE_TIMER,
            MANIFEST,
            BATCH_KEY,
            DATA,
            SENT_DATA,
            PRIVATE_RESULTS);

    static RecordType<?> of(SavedRecord record) {
        for (var recordType : ALL) {
            if (recordType.type.isInstance(record)) {
                return recordType;
            }
        }
        throw new IllegalArgumentException(
                "no RecordType is declared for " + record.getClass().getName());
    }

    RecordKey keyOf(SavedRecord record) {
        return key.apply(type.cast(record));
    }

    byte[] encode(SavedRecord record) {
        return encoder.apply(type.cast(record)).toByteArray();
    }

    /** Adds a write to a write set, along with the record's index entries. The record is not encoded yet. */
    static void addWrite(DirtyTracker.Write write, WriteSet writeSet) {
        var record = write.record();
        var recordType = of(record);
        if (write.erase()) {
            if (record instanceof SavedSpace space) {
                writeSet.erasePrefix(RecordKey.space(space.name()));
                writeSet.erase(RecordKey.instanceIndex(space.name()));
            } else {
                writeSet.erase(recordType.keyOf(record));
            }
            if (record instanceof SavedPlayer player) {
                writeSet.erase(RecordKey.account(player.account()));
                writeSet.erasePrefix(RecordKey.playerData(player.body().id()));
                writeSet.erasePrefix(RecordKey.holdings(player.body().id()));
            } else if (record instanceof SavedBatchKey key) {
                writeSet.erase(RecordKey.BATCHES.id(key.hash()));
                key.players().forEach(owner -> writeSet.erase(RecordKey.privateResults(owner, key.hash())));
            }
            return;
        }
        writeSet.put(recordType.keyOf(record), () -> recordType.encode(record));
        if (write.isIndexed()) {
            return;
        }
        if (record instanceof SavedPlayer player) {
            var entry = AccountRecord.newBuilder().setPlayer(player.body().id()).build();
            writeSet.put(RecordKey.account(player.account()), entry::toByteArray);
        } else if (record instanceof SavedSpace space) {
            writeSet.put(RecordKey.instanceIndex(space.name()), () -> new byte[0]);
        } else if (record instanceof SavedColumn column) {
            writeSet.put(EditedTiles.markOf(column.space(), column.columnX(), column.columnZ()), () -> new byte[0]);
        }
    }
}
