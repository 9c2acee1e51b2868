package dev.teem.server.save;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import dev.teem.content.Block;
import dev.teem.server.core.SavedWorld;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.Saved;
import dev.teem.server.core.building.SavedBuilding;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.player.SavedHolding;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.population.SavedSpawner;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.server.core.universe.SavedSystem;
import dev.teem.storage.v1.AccountRecord;
import dev.teem.storage.v1.BatchKeyRecord;
import dev.teem.storage.v1.BatchRecord;
import dev.teem.storage.v1.BuildingRecord;
import dev.teem.storage.v1.ColumnRecord;
import dev.teem.storage.v1.CreatureRecord;
import dev.teem.storage.v1.FoundationRecord;
import dev.teem.storage.v1.HoldingRecord;
import dev.teem.storage.v1.PlayerRecord;
import dev.teem.storage.v1.SpaceRecord;
import dev.teem.storage.v1.SpawnerRecord;
import dev.teem.storage.v1.SystemRecord;
import dev.teem.storage.v1.WorldRecord;
import java.util.List;
import java.util.function.Function;

/**
 * Describes one type of saved record: how to build its key, and how to encode and decode it. A new type needs a message
 * in {@code records.proto}, a constant here and an entry in {@link #ALL}.
 */
record Shelf<T extends Saved>(
        Class<T> type, Function<T, Key> key, Function<T, MessageLite> encoder, Decoder<T> decoder) {
    /**
     * The information that a decoder needs and that is not in the record's bytes.
     *
     * @param space the record's space, or "" if it belongs to no space
     */
    record Setting(String space, Function<String, Block> blocks) {}

    interface Decoder<T> {
        T decode(byte[] bytes, Setting setting) throws InvalidProtocolBufferException;
    }

    static final Shelf<Foundation> FOUNDATION = new Shelf<>(
            Foundation.class,
            saved -> Key.FOUNDATION,
            WorldCodec::encode,
            (bytes, in) -> WorldCodec.decode(FoundationRecord.parseFrom(bytes)));
    static final Shelf<SavedWorld> WORLD = new Shelf<>(
            SavedWorld.class,
            saved -> Key.WORLD,
            WorldCodec::encode,
            (bytes, in) -> WorldCodec.decode(WorldRecord.parseFrom(bytes)));
    static final Shelf<SavedSystem> SYSTEM = new Shelf<>(
            SavedSystem.class,
            saved -> Key.SYSTEMS.name(saved.system().id()),
            WorldCodec::encode,
            (bytes, in) -> WorldCodec.decode(SystemRecord.parseFrom(bytes)));
    static final Shelf<SavedHolding> HOLDING = new Shelf<>(
            SavedHolding.class,
            saved -> Key.HOLDINGS.id(saved.id()),
            WorldCodec::encode,
            (bytes, in) -> WorldCodec.decode(HoldingRecord.parseFrom(bytes)));
    static final Shelf<SavedPlayer> PLAYER = new Shelf<>(
            SavedPlayer.class,
            saved -> Key.PLAYERS.id(saved.body().id()),
            WorldCodec::encode,
            (bytes, in) -> WorldCodec.decode(PlayerRecord.parseFrom(bytes)));
    static final Shelf<SavedBatch> BATCH = new Shelf<>(
            SavedBatch.class,
            saved -> Key.batch(saved.key()),
            BatchCodec::encode,
            (bytes, in) -> BatchCodec.decode(BatchRecord.parseFrom(bytes)));
    static final Shelf<SavedBatchKey> BATCH_KEY = new Shelf<>(
            SavedBatchKey.class,
            saved -> Key.BATCH_KEYS.id(saved.tick()).id(saved.hash()),
            BatchCodec::encode,
            (bytes, in) -> BatchCodec.decode(BatchKeyRecord.parseFrom(bytes)));
    static final Shelf<SavedSpace> SPACE = new Shelf<>(
            SavedSpace.class,
            saved -> Key.making(saved.name()),
            SpaceCodec::encode,
            (bytes, in) -> SpaceCodec.decode(SpaceRecord.parseFrom(bytes), in.space()));
    static final Shelf<SavedSpawner> SPAWNER = new Shelf<>(
            SavedSpawner.class,
            saved -> Key.spawners(saved.space()).name(saved.name()),
            SpaceCodec::encode,
            (bytes, in) -> SpaceCodec.decode(SpawnerRecord.parseFrom(bytes), in.space()));
    static final Shelf<SavedBuilding> BUILDING = new Shelf<>(
            SavedBuilding.class,
            saved -> Key.buildings(saved.space()).name(saved.name()),
            SpaceCodec::encode,
            (bytes, in) -> SpaceCodec.decode(BuildingRecord.parseFrom(bytes), in.space()));
    static final Shelf<SavedCreature> CREATURE = new Shelf<>(
            SavedCreature.class,
            saved -> Key.creatures(saved.space()).id(saved.likeness().id()),
            SpaceCodec::encode,
            (bytes, in) -> SpaceCodec.decode(CreatureRecord.parseFrom(bytes), in.space()));
    static final Shelf<SavedColumn> COLUMN = new Shelf<>(
            SavedColumn.class,
            saved -> Key.column(saved.space(), saved.columnX(), saved.columnZ()),
            ColumnCodec::encode,
            (bytes, in) -> ColumnCodec.decode(ColumnRecord.parseFrom(bytes), in.space(), in.blocks()));

    static final List<Shelf<?>> ALL = List.of(
            CREATURE, PLAYER, WORLD, COLUMN, SPAWNER, BATCH, SYSTEM, HOLDING, SPACE, BUILDING, FOUNDATION, BATCH_KEY);

    static Shelf<?> of(Saved record) {
        for (var shelf : ALL) {
            if (shelf.type.isInstance(record)) {
                return shelf;
            }
        }
        throw new IllegalArgumentException(
                "there is no shelf for a " + record.getClass().getName());
    }

    Key keyOf(Saved record) {
        return key.apply(type.cast(record));
    }

    byte[] encode(Saved record) {
        return encoder.apply(type.cast(record)).toByteArray();
    }

    /** Adds a write to a write set, along with the record's index entries. The record is not encoded yet. */
    static void file(Journal.Write write, Layer layer) {
        var record = write.record();
        var shelf = of(record);
        if (write.erase()) {
            if (record instanceof SavedSpace space) {
                layer.eraseUnder(Key.space(space.name()));
            } else {
                layer.erase(shelf.keyOf(record));
            }
            if (record instanceof SavedPlayer player) {
                layer.erase(Key.account(player.account()));
            } else if (record instanceof SavedBatchKey key) {
                layer.erase(Key.BATCHES.id(key.hash()));
            }
            return;
        }
        layer.put(shelf.keyOf(record), () -> shelf.encode(record));
        if (record instanceof SavedPlayer player) {
            var entry = AccountRecord.newBuilder().setPlayer(player.body().id()).build();
            layer.put(Key.account(player.account()), entry::toByteArray);
        } else if (record instanceof SavedColumn column) {
            layer.put(EditedTiles.markOf(column.space(), column.columnX(), column.columnZ()), () -> new byte[0]);
        }
    }
}
