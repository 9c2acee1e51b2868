package dev.teem.server.save;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.content.Block;
import dev.teem.server.core.base.Saved;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.storage.Records;
import dev.teem.storage.StorageException;
import dev.teem.storage.v1.AccountRecord;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads and decodes saved records. It also sees the writes that are still in the {@link Unsaved}, so it always returns
 * the latest checkpointed state. Thread-safe.
 */
final class Reading {
    private final Path folder;
    private final Records disk;
    private final Unsaved unsaved;
    private final Function<String, Block> blocks;

    Reading(Path folder, Records disk, Unsaved unsaved, Function<String, Block> blocks) {
        this.folder = folder;
        this.disk = disk;
        this.unsaved = unsaved;
        this.blocks = blocks;
    }

    <T extends Saved> @Nullable T find(Shelf<T> shelf, String space, Key key) {
        byte[] bytes = unsaved.under(key).get(key, disk);
        return bytes == null ? null : decode(shelf, new Shelf.Setting(space, blocks), key, bytes);
    }

    /** Visits the records under a prefix in key order, decoding one at a time. */
    <T extends Saved> void forEach(Shelf<T> shelf, String space, Key prefix, Consumer<T> visitor) {
        var setting = new Shelf.Setting(space, blocks);
        unsaved.under(prefix).drain(prefix, disk, (key, bytes) -> visitor.accept(decode(shelf, setting, key, bytes)));
    }

    void forEachKey(Key prefix, Consumer<Key> visitor) {
        unsaved.under(prefix).drain(prefix, disk, (key, bytes) -> visitor.accept(key));
    }

    SpaceRecords space(String name) {
        return new SpaceRecords(
                name,
                find(Shelf.SPACE, name, Key.making(name)),
                list(Shelf.SPAWNER, name, Key.spawners(name)),
                list(Shelf.BUILDING, name, Key.buildings(name)),
                list(Shelf.CREATURE, name, Key.creatures(name)));
    }

    private <T extends Saved> List<T> list(Shelf<T> shelf, String space, Key prefix) {
        var records = new ArrayList<T>();
        forEach(shelf, space, prefix, records::add);
        return Collections.unmodifiableList(records);
    }

    @Nullable
    SavedPlayer player(long id) {
        return find(Shelf.PLAYER, "", Key.PLAYERS.id(id));
    }

    @Nullable
    SavedPlayer player(Account account) {
        var key = Key.account(account);
        byte[] bytes = unsaved.under(key).get(key, disk);
        if (bytes == null) {
            return null;
        }
        try {
            var player = player(AccountRecord.parseFrom(bytes).getPlayer());
            if (player == null || !Key.account(player.account()).equals(key)) {
                throw unreadable(key, "it does not lead to its player");
            }
            return player;
        } catch (InvalidProtocolBufferException e) {
            throw unreadable(key, e.getMessage());
        }
    }

    /** Returns the results of a batch whose key the world remembers. */
    SavedBatch batch(String key) {
        var batch = find(Shelf.BATCH, "", Key.batch(key));
        if (batch == null) {
            throw unreadable(Key.batch(key), "it is missing");
        }
        return batch;
    }

    private <T extends Saved> T decode(Shelf<T> shelf, Shelf.Setting setting, Key key, byte[] bytes) {
        T record;
        try {
            record = shelf.decoder().decode(bytes, setting);
        } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
            throw unreadable(key, e.getMessage());
        }
        if (!shelf.keyOf(record).equals(key)) {
            throw unreadable(key, "it belongs under another key");
        }
        return record;
    }

    StorageException unreadable(Key key, @Nullable String why) {
        return StorageException.damaged(
                folder, "its record " + key + " cannot be read (" + why + "); restore a backup");
    }
}
