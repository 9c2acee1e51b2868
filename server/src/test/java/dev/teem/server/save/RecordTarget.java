package dev.teem.server.save;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.content.Content;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Saved;
import dev.teem.server.core.building.Terms;
import dev.teem.server.core.command.Admit;
import dev.teem.server.core.command.Promote;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.fuzz.Target;
import dev.teem.storage.Records;
import dev.teem.storage.StorageException;
import dev.teem.storage.v1.AccountRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;

/**
 * Fuzzes the decoders of saved records. The first byte of an input selects the record type, or an entry of the account
 * index. A record that is accepted must be unchanged by being encoded and decoded again.
 */
public final class RecordTarget implements Target {
    private static final String SPACE = "glade";

    private static final int ACCOUNT_TAG = Shelf.ALL.size();
    private static final SavedPlayer ANN =
            new SavedPlayer(new Account("ann", false), Cellar.likeness(7, 1), "", 0, Map.of(), List.of(), null, 0);

    private final Content content;

    public RecordTarget() throws IOException {
        try (var yaml = RecordTarget.class.getResourceAsStream("old-world.yaml")) {
            content = Scene.read(new String(yaml.readAllBytes(), UTF_8));
        }
    }

    @Override
    public List<byte[]> seeds() {
        var scene = Scene.of(content);
        scene.awaitNotice(scene.connect("ann", "yeti"));
        long boar = scene.spawn("boar", Scene.at(-19, 4)).id();
        var admit = new Admit(boar, "clinic", 0, new Terms(true, 500, 2, true));
        scene.await(scene.post("quest", new Promote(boar), admit, new Promote(boar + 1000)));
        scene.fill("glass", new Cell(1, 64, 1), new Cell(3, 66, 2))
                .runSeconds(3)
                .restart();

        var records = new ArrayList<>(scene.disk().all(Saved.class));
        records.add(Foundation.of(content));
        assertThat(records.stream().map(record -> Shelf.of(record).type().getName()))
                .containsAll(
                        Shelf.ALL.stream().map(shelf -> shelf.type().getName()).toList());
        records.addAll(OldWorldsTest.records()); // These set every field.
        var seeds = new ArrayList<byte[]>();
        for (Saved record : records) {
            Shelf<?> shelf = Shelf.of(record);
            seeds.add(Target.tagged(Shelf.ALL.indexOf(shelf), shelf.encode(record)));
        }
        var account = AccountRecord.newBuilder().setPlayer(ANN.body().id());
        seeds.add(Target.tagged(ACCOUNT_TAG, account.build().toByteArray()));
        return seeds;
    }

    @Override
    public boolean accepts(byte[] input) throws InvalidProtocolBufferException {
        int tag = Target.tagOf(input) % (ACCOUNT_TAG + 1);
        if (tag == ACCOUNT_TAG) {
            return leadsToAnn(Target.restOf(input));
        }
        Shelf<?> shelf = Shelf.ALL.get(tag);
        var setting = new Shelf.Setting(SPACE, name -> Objects.requireNonNullElse(content.block(name), Block.AIR));
        Saved record;
        try {
            record = shelf.decoder().decode(Target.restOf(input), setting);
        } catch (InvalidProtocolBufferException | IllegalArgumentException refusal) {
            return false;
        }
        Saved again = shelf.decoder().decode(shelf.encode(record), setting);
        assertThat(again).isEqualTo(record);
        assertThat(shelf.keyOf(again)).isEqualTo(shelf.keyOf(record));
        return true;
    }

    private boolean leadsToAnn(byte[] account) {
        var saved = Map.of(Key.account(ANN.account()), account, Shelf.PLAYER.keyOf(ANN), Shelf.PLAYER.encode(ANN));
        var disk = new Records() {
            @Override
            public byte[] get(byte[] key) {
                return saved.get(new Key(key));
            }

            @Override
            public void scan(byte[] prefix, BiConsumer<byte[], byte[]> visitor) {
                throw new UnsupportedOperationException("a player is found without a scan");
            }

            @Override
            public int formatVersion() {
                return 1;
            }

            @Override
            public int worldId() {
                return 1;
            }
        };
        try {
            assertThat(new Reading(Path.of("data"), disk, new Unsaved(), content::block).player(ANN.account()))
                    .isEqualTo(ANN);
            return true;
        } catch (StorageException refusal) {
            return false;
        }
    }
}
