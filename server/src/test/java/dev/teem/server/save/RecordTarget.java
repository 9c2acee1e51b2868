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
import dev.teem.server.fuzz.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A saved record, after a byte that names its shelf. One that is accepted must survive being saved again. */
public final class RecordTarget implements Target {
    private static final String SPACE = "glade";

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
        return records.stream()
                .map(record -> Target.tagged(
                        Shelf.ALL.indexOf(Shelf.of(record)), Shelf.of(record).encode(record)))
                .toList();
    }

    @Override
    public boolean accepts(byte[] input) throws InvalidProtocolBufferException {
        Shelf<?> shelf = Shelf.ALL.get(Target.tagOf(input) % Shelf.ALL.size());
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
}
