package dev.teem.server.save;

import static dev.teem.server.save.PersistenceFixture.creature;
import static dev.teem.server.save.PersistenceFixture.erase;
import static dev.teem.server.save.PersistenceFixture.put;
import static dev.teem.server.save.PersistenceFixture.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.Block;
import dev.teem.server.LogCapture;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.DirtyTracker;
import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.building.SavedBuilding;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.population.spawner.SavedSpawner;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.ColumnLoad;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.server.core.universe.OrbitalSystem;
import dev.teem.server.core.universe.SavedSystem;
import dev.teem.storage.StorageException;
import dev.teem.storage.Store;
import dev.teem.storage.StoreBatch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorldPersistenceTest {
    private static final Account ANN = new Account("ann", false);

    @TempDir
    Path data;

    private static SavedPlayer player(Account account, long id, int coins) {
        return new SavedPlayer(
                account, PersistenceFixture.snapshot(id, 20), "meadow", 0, Map.of("coin", coins), List.of(), null, 0);
    }

    private static SavedSpace made(String name, long id) {
        return new SavedSpace(name, id, "cave", 1, 0);
    }

    @Test
    void aPlayerIsFoundByIdAndByAccountAndAGuestIsSomebodyElse() {
        var guest = new Account("ann", true);
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(put(player(ANN, 5, 1)), put(player(guest, 6, 2)));
        }
        try (var fixture = new PersistenceFixture(data)) {
            assertThat(fixture.player(ANN, 0)).isEqualTo(player(ANN, 5, 1));
            assertThat(fixture.player(guest, 0)).isEqualTo(player(guest, 6, 2));
            assertThat(fixture.player(null, 6)).isEqualTo(player(guest, 6, 2));
            assertThat(fixture.player(new Account("an", false), 0)).isNull();
            assertThat(fixture.player(null, 7)).isNull();
        }
    }

    @Test
    void anUpdateOfAPlayerWritesOneRecordAndTheAccountStillFindsIt() {
        try (var fixture = new PersistenceFixture(data)) {
            var tracker = new DirtyTracker();
            tracker.put(player(ANN, 5, 1));
            fixture.save(tracker.takeCheckpoint().get(0));
            tracker.update(player(ANN, 5, 2));
            fixture.save(tracker.takeCheckpoint().get(0));

            assertThat(fixture.commits).endsWith(2, 1);
            assertThat(fixture.player(ANN, 0)).isEqualTo(player(ANN, 5, 2));
        }
    }

    @Test
    void loadsSeeWhatIsBeingWrittenAndWhatWaitsBehindIt() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(put(player(ANN, 5, 1)), put(creature("den", 1, 1)), put(creature("den", 3, 1)));
            long saved = fixture.persistence.savedTick();
            assertThat(fixture.column("meadow", "meadow", -1, -9).editedMask()).isZero();
            var edit = fixture.edit("meadow", "meadow", -1, -9, 4, "glass");
            fixture.holdCommits();
            fixture.submit(put(player(ANN, 5, 2)), put(edit), put(creature("den", 2, 1)));
            until(() -> fixture.commits.size() == 3);
            fixture.submit(put(player(ANN, 5, 3)), erase(creature("den", 1, 1)), put(creature("den", 3, 9)));

            assertThat(fixture.player(ANN, 0)).isEqualTo(player(ANN, 5, 3));
            assertThat(fixture.column("meadow", "meadow", -1, -9).column()).isEqualTo(edit.column());
            assertThat(fixture.space("den").creatures()).containsExactly(creature("den", 2, 1), creature("den", 3, 9));
            assertThat(fixture.persistence.savedTick()).isEqualTo(saved);
            assertThat(fixture.persistence.lagSeconds()).isPositive();
        }
    }

    @Test
    void erasingASpaceErasesAllOfItAndNothingOfItsNeighbors() {
        try (var fixture = new PersistenceFixture(data)) {
            for (String name : List.of("den", "den2", "de")) {
                fixture.save(
                        put(made(name, 1)),
                        put(creature(name, 2, 1)),
                        put(new SavedBuilding(name, "hut", 3, 0)),
                        put(new SavedSpawner(name, "nest", 4, SavedSpawner.OperatorOverride.NONE, List.of())),
                        put(fixture.edit(name, "cave", 0, 0, 0, "glass")));
            }
            fixture.save(erase(made("den", 1)));
        }
        try (var fixture = new PersistenceFixture(data)) {
            var left = new ArrayList<byte[]>();
            fixture.persistence.store().scan(RecordKey.space("den").bytes(), (key, value) -> left.add(key));

            assertThat(left).isEmpty();
            for (String name : List.of("den2", "de")) {
                assertThat(fixture.space(name).creatures()).hasSize(1);
                assertThat(fixture.column(name, "cave", 0, 0).editedMask()).isEqualTo(1);
            }
        }
    }

    @Test
    void everyLoadEqualsThatOfAPlainMapWhateverTheWriterIsDoing() {
        var names = List.of("a", "ab", "b");
        var model = new HashMap<String, TreeMap<Long, SavedCreature>>();
        names.forEach(name -> model.put(name, new TreeMap<>()));
        var random = new Random(3);
        try (var fixture = new PersistenceFixture(data)) {
            for (int step = 0; step < 600; step++) {
                String name = names.get(random.nextInt(names.size()));
                var creature = creature(name, random.nextInt(1, 9), step);
                int choice = random.nextInt(24);
                if (choice < 2) {
                    fixture.releaseCommits();
                    fixture.setFailing(random.nextInt(4) == 0);
                    if (choice == 0) {
                        fixture.holdCommits();
                    }
                } else if (choice < 4) {
                    model.get(name).clear();
                    fixture.submit(put(creature), erase(made(name, 1)));
                } else if (choice < 9) {
                    model.get(name).remove(creature.snapshot().id());
                    fixture.submit(erase(creature));
                } else {
                    model.get(name).put(creature.snapshot().id(), creature);
                    fixture.submit(put(creature));
                }
                assertThat(fixture.space(name).creatures())
                        .containsExactlyElementsOf(model.get(name).values());
            }
        }
        try (var fixture = new PersistenceFixture(data)) {
            model.forEach((name, creatures) ->
                    assertThat(fixture.space(name).creatures()).containsExactlyElementsOf(creatures.values()));
        }
    }

    @Test
    void aFailingDiskIsToldOnceMergesByKeyAndIsRetriedUnasked() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(put(made("den", 1)), put(creature("den", 2, 1)));
            fixture.setFailing(true);
            fixture.submit(erase(made("den", 1)));
            until(fixture.persistence::isFailing);
            long last = fixture.submit(put(made("den", 3)));
            for (int health = 1; health <= 10_000; health++) {
                last = fixture.submit(put(creature("den", 4, health)));
            }
            until(() -> fixture.persistence.failures() >= 2);
            fixture.setFailing(false);
            until(() -> fixture.drain().isEmpty() && fixture.diskEvents.size() == 4);

            assertThat(fixture.diskEvents)
                    .containsExactly(
                            new Input.DiskSaved(1),
                            new Input.DiskFailed(),
                            new Input.DiskSaved(2),
                            new Input.DiskSaved(last));
            assertThat(fixture.commits)
                    .as(
                            "the erasure is retried alone, and then come two records, each time with the space's index entry")
                    .endsWith(2, 2, 3);
            assertThat(fixture.persistence.isFailing()).isFalse();
            assertThat(fixture.persistence.lagSeconds()).isZero();
            assertThat(fixture.space("den"))
                    .isEqualTo(new SpaceRecords(
                            "den", made("den", 3), List.of(), List.of(), List.of(creature("den", 4, 10_000))));
        }
    }

    @Test
    void aCommitThatHangsCountsAsNotSaving() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.holdCommits();
            fixture.submit(put(made("den", 1)));

            until(() -> !fixture.persistence.isSaving());
            assertThat(fixture.persistence.isFailing()).isFalse();

            fixture.releaseCommits();
            until(fixture.persistence::isSaving);
        }
    }

    @Test
    void theContentTakesTheNameOfAMadeSpaceOnlyIfThatIsAccepted() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(put(made("den", 1)));
        }
        var withDen = Scene.read(PersistenceFixture.YAML, "spaces: {den: {terrain: {host: {}}}}");

        assertThatThrownBy(() -> WorldPersistence.open(data, withDen, false))
                .hasMessageContainingAll("the space den", "--accept-changes");
        for (boolean accept : List.of(true, false)) {
            try (var persistence = WorldPersistence.open(data, withDen, accept)) {
                assertThat(persistence.restore().spaces().find("den")).isNotNull();
            }
        }
    }

    @Test
    void closingSaysWhetherTheLastCheckpointWasSaved() {
        var working = new PersistenceFixture(data);
        assertThat(working.persistence.close(working.checkpoint(List.of(put(player(ANN, 5, 1))))))
                .isTrue();
        var broken = new PersistenceFixture(data);
        broken.setFailing(true);
        assertThat(broken.persistence.close(broken.checkpoint(List.of(put(player(ANN, 5, 2))))))
                .isFalse();

        try (var fixture = new PersistenceFixture(data)) {
            assertThat(fixture.player(ANN, 0)).isEqualTo(player(ANN, 5, 1));
            assertThat(fixture.persistence.runNumber()).isEqualTo(3);
        }
    }

    @Test
    void editedChunksAreLaidOverGeneratedGround() {
        int[] places = {-65, -64, -17, -16, -9, -8, -1, 0, 7, 8};
        try (var fixture = new PersistenceFixture(data)) {
            for (int at : places) {
                fixture.save(put(fixture.edit("meadow", "meadow", at, -at, 2, "glass")));
            }
        }
        try (var fixture =
                new PersistenceFixture(data, Scene.read(PersistenceFixture.YAML.replace("height: 64", "height: 60")))) {
            for (int at : places) {
                var loaded = fixture.column("meadow", "meadow", at, -at);

                assertThat(loaded.editedMask()).isEqualTo(1 << 2);
                assertThat(loaded.column().at(0, 32, 0).name()).isEqualTo("glass");
                assertThat(loaded.column().top()).isEqualTo(60);
                assertThat(fixture.column("meadow", "meadow", at, 1 - at).editedMask())
                        .isZero();
            }
        }
    }

    @Test
    void hostedGroundIsNullUntilItHasBeenSupplied() {
        try (var fixture = new PersistenceFixture(
                data, Scene.read(PersistenceFixture.YAML, "spaces: {sky: {terrain: {host: {}}}}"))) {
            var supplied = fixture.generator("meadow").generate(0, 0);
            fixture.save(put(new SavedColumn("sky", 0, 0, Column.ALL_CHUNKS, supplied)));

            assertThat(fixture.column("sky", "sky", 0, 1).column()).isNull();
            assertThat(fixture.column("sky", "sky", 0, 0).column()).isEqualTo(supplied);
        }
    }

    @Test
    void untouchedGroundIsNotReadFromTheDisk() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.column("meadow", "meadow", 0, 0);
            fixture.persistence.store().close();

            assertThat(fixture.column("meadow", "meadow", 100, -100).column().top())
                    .isEqualTo(64);
        }
    }

    @Test
    void aBlockThatTheContentLostStandsInAndComesBack() {
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(put(fixture.edit("meadow", "meadow", 0, 0, 4, "glass")));
        }
        try (var log = new LogCapture(WorldPersistence.class);
                var fixture = new PersistenceFixture(
                        data, Scene.read(PersistenceFixture.YAML.replace(", glass: {opaque: false}", "")))) {
            var loaded = fixture.column("meadow", "meadow", 0, 0);
            fixture.save(put(new SavedColumn("meadow", 0, 0, loaded.editedMask(), loaded.column())));
            var standIn = fixture.column("meadow", "meadow", 0, 0).column().at(0, 64, 0);

            assertThat(standIn)
                    .extracting(Block::name, Block::solid, Block::opaque)
                    .containsExactly("glass", true, true);
            assertThat(log.lines()).singleElement().asString().contains("the block glass");
        }
        try (var fixture = new PersistenceFixture(data)) {
            assertThat(fixture.column("meadow", "meadow", 0, 0).column().at(0, 64, 0))
                    .isEqualTo(PersistenceFixture.CONTENT.block("glass"));
        }
    }

    @Test
    void aPlayerDoesNotQueueBehindColumns() {
        var hills =
                "spaces: {downs: {terrain: {hills: {height: 64, amplitude: 20, scale: 30, ground: grass, rock: glass}}}}";
        try (var fixture = new PersistenceFixture(data, Scene.read(PersistenceFixture.YAML, hills))) {
            var generator = fixture.generator("downs");
            var loads = new ArrayList<LoadRequest>();
            for (int x = 0; x < 100_000; x++) {
                loads.add(new ColumnLoad("downs", generator, x, 0, 0));
            }
            loads.add(new PlayerLoad(ANN, 0));
            fixture.submit(loads, null);
            var answers = new ArrayList<Input>();
            until(() ->
                    answers.addAll(fixture.drain()) && answers.stream().anyMatch(Input.PlayerLoaded.class::isInstance));

            assertThat(answers.size()).isLessThan(loads.size() / 2);
        }
    }

    @Test
    void aRecordThatCannotBeReadStopsTheServer() {
        var key = RecordKey.creatures("den").id(2);
        byte[] another = RecordType.CREATURE.encode(creature("den", 3, 1));
        for (byte[] bytes : List.of(new byte[] {(byte) 0xFF, 1}, new byte[0], another)) {
            try (var fixture = new PersistenceFixture(data)) {
                fixture.persistence.store().commit(new StoreBatch().put(key.bytes(), bytes));

                assertThatThrownBy(() -> fixture.space("den"))
                        .isInstanceOf(StorageException.class)
                        .hasMessageContainingAll(data + " is damaged", key.toString(), "restore a backup");
            }
        }
    }

    @Test
    void aStartReadsNeitherMadeSpacesNorPlayers() {
        byte[] garbage = {(byte) 0xFF};
        try (var fixture = new PersistenceFixture(data)) {
            fixture.persistence
                    .store()
                    .commit(new StoreBatch()
                            .put(RecordKey.instance("den").bytes(), garbage)
                            .put(RecordKey.PLAYERS.id(5).bytes(), garbage));
        }
        try (var fixture = new PersistenceFixture(data)) {
            assertThat(fixture.world.spaces().loaded()).map(Space::name).containsExactly("meadow");
            fixture.persistence
                    .store()
                    .commit(new StoreBatch()
                            .put(RecordKey.creatures("meadow").id(1).bytes(), garbage));
        }
        try (var persistence = WorldPersistence.open(data, PersistenceFixture.CONTENT, false)) {
            assertThatThrownBy(persistence::restore).hasMessageContaining("is damaged");
        }
    }

    @Test
    void aStartReadsNoResultsOfKeyedBatchesAndErasingAKeyErasesThem() {
        var key = new SavedBatchKey(SavedBatchKey.hashOf("pay"), 1, 1, 8);
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(PersistenceFixture.put(key));
            fixture.persistence
                    .store()
                    .commit(new StoreBatch().put(RecordKey.batch("pay").bytes(), new byte[] {(byte) 0xFF}));
        }
        try (var fixture = new PersistenceFixture(data)) {
            fixture.save(PersistenceFixture.erase(key));

            assertThat(fixture.persistence.store().get(RecordKey.batch("pay").bytes()))
                    .isNull();
        }
    }

    @Test
    void pastTheLimitOnMarksEveryColumnIsLookedUp() {
        try (var store = Store.open(data)) {
            var marks = new StoreBatch();
            for (int tile = 0; tile < EditedTiles.MAX_MARKS + 10; tile++) {
                marks.put(EditedTiles.markOf("meadow", 8 * tile, 0).bytes(), new byte[0]);
            }
            store.commit(marks);
            var tiles = new EditedTiles(
                    new RecordReader(store, new WriteBehindBuffer(), PersistenceFixture.CONTENT::block));

            assertThat(tiles.mayHoldEdits("meadow", 8 * (EditedTiles.MAX_MARKS + 9), 0))
                    .isTrue();
            assertThat(tiles.markCount()).isEqualTo(EditedTiles.MAX_MARKS);
        }
    }

    @Test
    void eachStartLeasesNewIdsBeforeAnyIsUsed() {
        long beyondUsed = 0;
        for (int run = 1; run <= 3; run++) {
            try (var persistence = WorldPersistence.open(data, PersistenceFixture.CONTENT, false)) {
                var ids = persistence.restore().services().ids();

                assertThat(persistence.runNumber()).isEqualTo(run);
                assertThat(ids.peek()).isGreaterThanOrEqualTo(beyondUsed);
                beyondUsed = ids.peek() + ids.remaining();
            }
        }
    }

    @Test
    @Tag("long")
    void aHundredThousandCreaturesAndAMillionSystemsComeBack() {
        var content = Scene.read(PersistenceFixture.YAML, """
                species: {mole: {homeworld: cave}}
                universe:
                  size: [1000, 1000]
                  galaxies: {core: {at: [0, 0], size: [1000, 1000], sectors: {all: {at: [0, 0], size: [1000, 1000], system_size: 1, fill: 1}}}}
                """);
        try (var fixture = new PersistenceFixture(data, content)) {
            for (int x = 0; x < 1000; x++) {
                var writes = new ArrayList<DirtyTracker.Write>();
                for (int y = 0; y < 1000; y++) {
                    writes.add(put(new SavedSystem(new OrbitalSystem("core/all/" + x + "_" + y, x, y, 1), 1)));
                    if (y < 100) {
                        writes.add(put(creature("meadow", 1 + x * 100L + y, 5)));
                    }
                }
                fixture.save(writes.toArray(DirtyTracker.Write[]::new));
            }
        }
        long start = System.nanoTime();
        try (var fixture = new PersistenceFixture(data, content)) {
            System.out.printf("Restored in %.1f s%n", (System.nanoTime() - start) / 1e9);

            assertThat(fixture.world.universe().systemsGenerated()).isEqualTo(1_000_000);
            assertThat(fixture.world.universe().orphanedSystems()).isZero();
            assertThat(fixture.world
                            .spaces()
                            .find("meadow")
                            .systems()
                            .entities()
                            .all())
                    .hasSize(100_000);
        }
    }
}
