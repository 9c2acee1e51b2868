package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.BatchResultsLoad;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.SavedBatch;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.command.console.ConsoleCommands;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The results of keyed batches stay on the disk until a retry asks for them. */
class KeyedBatchesTest {
    private final Scene scene = Scene.meadow();
    private final List<Long> loadsOfTicks = new ArrayList<>();
    private final List<CommandResponse> responses = new ArrayList<>();

    KeyedBatchesTest() {
        scene.onTick(output -> {
            loadsOfTicks.add(output.loads().stream()
                    .filter(BatchResultsLoad.class::isInstance)
                    .count());
            responses.addAll(output.responses());
        });
    }

    @Test
    void aNewKeyRunsAtOnceAndOnlyARetryReadsTheDisk() {
        var ada = scene.join("ada");
        var pay = new ChangeInventoryCommand(ada.id(), Map.of("gold", 1));
        int first = scene.post("pay", pay);

        scene.runTicks(1);
        assertThat(ada.items()).containsEntry("gold", 1);
        assertThat(loadsOfTicks).containsOnly(0L);

        var results = scene.await(first).results();
        assertThat(scene.crash().await(scene.post("pay", pay)).results()).isEqualTo(results);
        assertThat(loadsOfTicks).containsOnlyOnce(1L);
    }

    @Test
    void manyRetriesAreReadTogetherAndLargeOnesAFewAtATime() {
        var ada = scene.join("ada");
        scene.await(scene.post("small", new ConsoleCommands.Save()));
        scene.await(scene.post(
                "large",
                new ChangeInventoryCommand(
                        ada.id(),
                        IntStream.range(0, 10_000).boxed().collect(Collectors.toMap(i -> "item-" + i, i -> 1)))));
        scene.runSeconds(1);
        responses.clear();

        IntStream.range(0, 500).forEach(i -> scene.post("small"));
        scene.runTicks(2);
        assertThat(responses).hasSize(500);

        loadsOfTicks.clear();
        IntStream.range(0, 50).forEach(i -> scene.post("large"));
        scene.runUntil(5, () -> responses.size() == 550);
        assertThat(loadsOfTicks).anyMatch(loads -> loads > 0).allMatch(loads -> loads <= 4);
    }

    @Test
    void aKeyOutlastsItsHourWhileARetryIsReadingIt() {
        var spawn = SpawnCommand.creature("meadow", "post", at(0, 0));
        var first = scene.await(scene.post("k", spawn));
        scene.runSeconds(3599).slowDisk(60);

        assertThat(scene.await(scene.post("k", spawn)).results()).isEqualTo(first.results());
        assertThat(scene.slowDisk(0).runSeconds(4).disk().all(SavedBatch.class)).isEmpty();
        assertThat(scene.disk().all(SavedBatchKey.class)).isEmpty();
    }

    @Test
    void keysThatExpireTogetherAreErasedOverSeveralTicks() {
        var erasedOfTicks = new ArrayList<Long>();
        scene.onTick(output -> {
                    scene.world().services().dirtyTracker().requestCheckpoint();
                    if (output.checkpoint() != null) {
                        erasedOfTicks.add(output.checkpoint().writes().stream()
                                .filter(write -> write.erase())
                                .count());
                    }
                })
                .runTicks(1);
        IntStream.range(0, 5000)
                .forEach(i -> scene.world().commands().keys().restore(new SavedBatchKey(i, -3600 * 20, 1, 0)));

        scene.runTicks(10);

        assertThat(erasedOfTicks).allMatch(erased -> erased <= 1024);
        assertThat(erasedOfTicks.stream().mapToLong(erased -> erased).sum()).isEqualTo(5000);
    }

    @Test
    void aRetryIsRefusedIfTheDiskCannotBeReadOrHoldsAnotherKey() {
        scene.await(scene.post("k", new ConsoleCommands.Save()));
        scene.slowDisk(1000);
        int unread = scene.post("k");
        int mistaken = scene.post("k");

        scene.runTicks(1).send(new Input.BatchLoaded(new BatchResultsLoad("k"), null));
        scene.send(new Input.BatchLoaded(new BatchResultsLoad("k"), new SavedBatch("other", 1, List.of())));

        assertThat(scene.await(unread).refusal().code()).isEqualTo(Refusal.Code.UNAVAILABLE);
        assertThat(scene.await(mistaken).refusal().message()).contains("same hash");
    }
}
