package dev.teem.server.save;

import static dev.teem.server.save.Cellar.creature;
import static dev.teem.server.save.Cellar.erase;
import static dev.teem.server.save.Cellar.put;
import static dev.teem.server.save.Cellar.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.content.Block;
import dev.teem.server.Logged;
import dev.teem.server.core.Scene;
import dev.teem.server.core.base.Journal;
import dev.teem.server.core.base.Load;
import dev.teem.server.core.building.SavedBuilding;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.SavedBatchKey;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.PlayerLoad;
import dev.teem.server.core.player.SavedPlayer;
import dev.teem.server.core.population.SavedSpawner;
import dev.teem.server.core.space.SavedCreature;
import dev.teem.server.core.space.SavedSpace;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.SpaceRecords;
import dev.teem.server.core.terrain.Column;
import dev.teem.server.core.terrain.ColumnLoad;
import dev.teem.server.core.terrain.SavedColumn;
import dev.teem.server.core.universe.OrbitalSystem;
import dev.teem.server.core.universe.SavedSystem;
import dev.teem.storage.Batch;
import dev.teem.storage.StorageException;
import dev.teem.storage.Store;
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

class VaultTest {
    private static final Account ANN = new Account("ann", false);

    @TempDir
    Path data;

    private static SavedPlayer player(Account account, long id, int coins) {
        return new SavedPlayer(
                account, Cellar.likeness(id, 20), "meadow", 0, Map.of("coin", coins), List.of(), null, 0);
    }

    private static SavedSpace made(String name, long id) {
        return new SavedSpace(name, id, "cave", 1, 0);
    }

    @Test
    void aPlayerIsFoundByIdAndByAccountAndAGuestIsSomebodyElse() {
        var guest = new Account("ann", true);
        try (var cellar = new Cellar(data)) {
            cellar.save(put(player(ANN, 5, 1)), put(player(guest, 6, 2)));
        }
        try (var cellar = new Cellar(data)) {
            assertThat(cellar.player(ANN, 0)).isEqualTo(player(ANN, 5, 1));
            assertThat(cellar.player(guest, 0)).isEqualTo(player(guest, 6, 2));
            assertThat(cellar.player(null, 6)).isEqualTo(player(guest, 6, 2));
            assertThat(cellar.player(new Account("an", false), 0)).isNull();
            assertThat(cellar.player(null, 7)).isNull();
        }
    }

    @Test
    void loadsSeeWhatIsBeingWrittenAndWhatWaitsBehindIt() {
        try (var cellar = new Cellar(data)) {
            cellar.save(put(player(ANN, 5, 1)), put(creature("den", 1, 1)), put(creature("den", 3, 1)));
            long saved = cellar.vault.savedTick();
            assertThat(cellar.column("meadow", "meadow", -1, -9).editedMask()).isZero();
            var edit = cellar.edit("meadow", "meadow", -1, -9, 4, "glass");
            cellar.holdCommits();
            cellar.submit(put(player(ANN, 5, 2)), put(edit), put(creature("den", 2, 1)));
            until(() -> cellar.commits.size() == 3);
            cellar.submit(put(player(ANN, 5, 3)), erase(creature("den", 1, 1)), put(creature("den", 3, 9)));

            assertThat(cellar.player(ANN, 0)).isEqualTo(player(ANN, 5, 3));
            assertThat(cellar.column("meadow", "meadow", -1, -9).column()).isEqualTo(edit.column());
            assertThat(cellar.space("den").creatures()).containsExactly(creature("den", 2, 1), creature("den", 3, 9));
            assertThat(cellar.vault.savedTick()).isEqualTo(saved);
            assertThat(cellar.vault.lagSeconds()).isPositive();
        }
    }

    @Test
    void erasingASpaceErasesAllOfItAndNothingOfItsNeighbors() {
        try (var cellar = new Cellar(data)) {
            for (String name : List.of("den", "den2", "de")) {
                cellar.save(
                        put(made(name, 1)),
                        put(creature(name, 2, 1)),
                        put(new SavedBuilding(name, "hut", 3, 0)),
                        put(new SavedSpawner(name, "nest", 4, SavedSpawner.Ruling.NONE, List.of())),
                        put(cellar.edit(name, "cave", 0, 0, 0, "glass")));
            }
            cellar.save(erase(made("den", 1)));
        }
        try (var cellar = new Cellar(data)) {
            var left = new ArrayList<byte[]>();
            cellar.vault.store().scan(Key.space("den").bytes(), (key, value) -> left.add(key));

            assertThat(left).isEmpty();
            for (String name : List.of("den2", "de")) {
                assertThat(cellar.space(name).creatures()).hasSize(1);
                assertThat(cellar.column(name, "cave", 0, 0).editedMask()).isEqualTo(1);
            }
        }
    }

    @Test
    void everyLoadEqualsThatOfAPlainMapWhateverTheWriterIsDoing() {
        var names = List.of("a", "ab", "b");
        var model = new HashMap<String, TreeMap<Long, SavedCreature>>();
        names.forEach(name -> model.put(name, new TreeMap<>()));
        var random = new Random(3);
        try (var cellar = new Cellar(data)) {
            for (int step = 0; step < 600; step++) {
                String name = names.get(random.nextInt(names.size()));
                var creature = creature(name, random.nextInt(1, 9), step);
                int choice = random.nextInt(24);
                if (choice < 2) {
                    cellar.releaseCommits();
                    cellar.setFailing(random.nextInt(4) == 0);
                    if (choice == 0) {
                        cellar.holdCommits();
                    }
                } else if (choice < 4) {
                    model.get(name).clear();
                    cellar.submit(put(creature), erase(made(name, 1)));
                } else if (choice < 9) {
                    model.get(name).remove(creature.likeness().id());
                    cellar.submit(erase(creature));
                } else {
                    model.get(name).put(creature.likeness().id(), creature);
                    cellar.submit(put(creature));
                }
                assertThat(cellar.space(name).creatures())
                        .containsExactlyElementsOf(model.get(name).values());
            }
        }
        try (var cellar = new Cellar(data)) {
            model.forEach((name, creatures) ->
                    assertThat(cellar.space(name).creatures()).containsExactlyElementsOf(creatures.values()));
        }
    }

    @Test
    void aFailingDiskIsToldOnceMergesByKeyAndIsRetriedUnasked() {
        try (var cellar = new Cellar(data)) {
            cellar.save(put(made("den", 1)), put(creature("den", 2, 1)));
            cellar.setFailing(true);
            cellar.submit(erase(made("den", 1)));
            until(cellar.vault::isFailing);
            long last = cellar.submit(put(made("den", 3)));
            for (int health = 1; health <= 10_000; health++) {
                last = cellar.submit(put(creature("den", 4, health)));
            }
            until(() -> cellar.vault.failures() >= 2);
            cellar.setFailing(false);
            until(() -> cellar.drain().isEmpty() && cellar.news.size() == 3);

            assertThat(cellar.news)
                    .containsExactly(new Input.DiskSaved(1), new Input.DiskFailed(), new Input.DiskSaved(last));
            assertThat(cellar.commits).last().as("one erasure and two records").isEqualTo(3);
            assertThat(cellar.vault.isFailing()).isFalse();
            assertThat(cellar.vault.lagSeconds()).isZero();
            assertThat(cellar.space("den"))
                    .isEqualTo(new SpaceRecords(
                            "den", made("den", 3), List.of(), List.of(), List.of(creature("den", 4, 10_000))));
        }
    }

    @Test
    void aCommitThatHangsCountsAsNotSaving() {
        try (var cellar = new Cellar(data)) {
            cellar.holdCommits();
            cellar.submit(put(made("den", 1)));

            until(() -> !cellar.vault.isSaving());
            assertThat(cellar.vault.isFailing()).isFalse();

            cellar.releaseCommits();
            until(cellar.vault::isSaving);
        }
    }

    @Test
    void theContentTakesTheNameOfAMadeSpaceOnlyIfThatIsAccepted() {
        try (var cellar = new Cellar(data)) {
            cellar.save(put(made("den", 1)));
        }
        var withDen = Scene.read(Cellar.YAML, "spaces: {den: {terrain: {host: {}}}}");

        assertThatThrownBy(() -> Vault.open(data, withDen, false))
                .hasMessageContainingAll("the space den", "--accept-changes");
        for (boolean accept : List.of(true, false)) {
            try (var vault = Vault.open(data, withDen, accept)) {
                assertThat(vault.restore().spaces().find("den")).isNotNull();
            }
        }
    }

    @Test
    void closingSaysWhetherTheLastCheckpointWasSaved() {
        var working = new Cellar(data);
        assertThat(working.vault.close(working.checkpoint(List.of(put(player(ANN, 5, 1))))))
                .isTrue();
        var broken = new Cellar(data);
        broken.setFailing(true);
        assertThat(broken.vault.close(broken.checkpoint(List.of(put(player(ANN, 5, 2))))))
                .isFalse();

        try (var cellar = new Cellar(data)) {
            assertThat(cellar.player(ANN, 0)).isEqualTo(player(ANN, 5, 1));
            assertThat(cellar.vault.run()).isEqualTo(3);
        }
    }

    @Test
    void editedChunksAreLaidOverGeneratedGround() {
        int[] places = {-65, -64, -17, -16, -9, -8, -1, 0, 7, 8};
        try (var cellar = new Cellar(data)) {
            for (int at : places) {
                cellar.save(put(cellar.edit("meadow", "meadow", at, -at, 2, "glass")));
            }
        }
        try (var cellar = new Cellar(data, Scene.read(Cellar.YAML.replace("height: 64", "height: 60")))) {
            for (int at : places) {
                var loaded = cellar.column("meadow", "meadow", at, -at);

                assertThat(loaded.editedMask()).isEqualTo(1 << 2);
                assertThat(loaded.column().at(0, 32, 0).name()).isEqualTo("glass");
                assertThat(loaded.column().top()).isEqualTo(60);
                assertThat(cellar.column("meadow", "meadow", at, 1 - at).editedMask())
                        .isZero();
            }
        }
    }

    @Test
    void hostedGroundIsNullUntilItHasBeenSupplied() {
        try (var cellar = new Cellar(data, Scene.read(Cellar.YAML, "spaces: {sky: {terrain: {host: {}}}}"))) {
            var supplied = cellar.generator("meadow").generate(0, 0);
            cellar.save(put(new SavedColumn("sky", 0, 0, Column.ALL_CHUNKS, supplied)));

            assertThat(cellar.column("sky", "sky", 0, 1).column()).isNull();
            assertThat(cellar.column("sky", "sky", 0, 0).column()).isEqualTo(supplied);
        }
    }

    @Test
    void untouchedGroundIsNotReadFromTheDisk() {
        try (var cellar = new Cellar(data)) {
            cellar.column("meadow", "meadow", 0, 0);
            cellar.vault.store().close();

            assertThat(cellar.column("meadow", "meadow", 100, -100).column().top())
                    .isEqualTo(64);
        }
    }

    @Test
    void aBlockThatTheContentLostStandsInAndComesBack() {
        try (var cellar = new Cellar(data)) {
            cellar.save(put(cellar.edit("meadow", "meadow", 0, 0, 4, "glass")));
        }
        try (var log = new Logged(Vault.class);
                var cellar = new Cellar(data, Scene.read(Cellar.YAML.replace(", glass: {opaque: false}", "")))) {
            var loaded = cellar.column("meadow", "meadow", 0, 0);
            cellar.save(put(new SavedColumn("meadow", 0, 0, loaded.editedMask(), loaded.column())));
            var standIn = cellar.column("meadow", "meadow", 0, 0).column().at(0, 64, 0);

            assertThat(standIn)
                    .extracting(Block::name, Block::solid, Block::opaque)
                    .containsExactly("glass", true, true);
            assertThat(log.lines()).singleElement().asString().contains("the block glass");
        }
        try (var cellar = new Cellar(data)) {
            assertThat(cellar.column("meadow", "meadow", 0, 0).column().at(0, 64, 0))
                    .isEqualTo(Cellar.CONTENT.block("glass"));
        }
    }

    @Test
    void aPlayerDoesNotQueueBehindColumns() {
        var hills =
                "spaces: {downs: {terrain: {hills: {height: 64, amplitude: 20, scale: 30, ground: grass, rock: glass}}}}";
        try (var cellar = new Cellar(data, Scene.read(Cellar.YAML, hills))) {
            var generator = cellar.generator("downs");
            var loads = new ArrayList<Load>();
            for (int x = 0; x < 100_000; x++) {
                loads.add(new ColumnLoad("downs", generator, x, 0, 0));
            }
            loads.add(new PlayerLoad(ANN, 0));
            cellar.submit(loads, null);
            var answers = new ArrayList<Input>();
            until(() ->
                    answers.addAll(cellar.drain()) && answers.stream().anyMatch(Input.PlayerLoaded.class::isInstance));

            assertThat(answers.size()).isLessThan(loads.size() / 2);
        }
    }

    @Test
    void aRecordThatCannotBeReadStopsTheServer() {
        var key = Key.creatures("den").id(2);
        byte[] another = Shelf.CREATURE.encode(creature("den", 3, 1));
        for (byte[] bytes : List.of(new byte[] {(byte) 0xFF, 1}, new byte[0], another)) {
            try (var cellar = new Cellar(data)) {
                cellar.vault.store().commit(new Batch().put(key.bytes(), bytes));

                assertThatThrownBy(() -> cellar.space("den"))
                        .isInstanceOf(StorageException.class)
                        .hasMessageContainingAll(data + " is damaged", key.toString(), "restore a backup");
            }
        }
    }

    @Test
    void aStartReadsNeitherMadeSpacesNorPlayers() {
        byte[] garbage = {(byte) 0xFF};
        try (var cellar = new Cellar(data)) {
            cellar.vault
                    .store()
                    .commit(new Batch()
                            .put(Key.making("den").bytes(), garbage)
                            .put(Key.PLAYERS.id(5).bytes(), garbage));
        }
        try (var cellar = new Cellar(data)) {
            assertThat(cellar.world.spaces().loaded()).map(Space::name).containsExactly("meadow");
            cellar.vault
                    .store()
                    .commit(new Batch().put(Key.creatures("meadow").id(1).bytes(), garbage));
        }
        try (var vault = Vault.open(data, Cellar.CONTENT, false)) {
            assertThatThrownBy(vault::restore).hasMessageContaining("is damaged");
        }
    }

    @Test
    void aStartReadsNoResultsOfKeyedBatchesAndErasingAKeyErasesThem() {
        var key = new SavedBatchKey(SavedBatchKey.hashOf("pay"), 1, 1, 8);
        try (var cellar = new Cellar(data)) {
            cellar.save(Cellar.put(key));
            cellar.vault.store().commit(new Batch().put(Key.batch("pay").bytes(), new byte[] {(byte) 0xFF}));
        }
        try (var cellar = new Cellar(data)) {
            cellar.save(Cellar.erase(key));

            assertThat(cellar.vault.store().get(Key.batch("pay").bytes())).isNull();
        }
    }

    @Test
    void pastTheLimitOnMarksEveryColumnIsLookedUp() {
        try (var store = Store.open(data)) {
            var marks = new Batch();
            for (int tile = 0; tile < EditedTiles.MAX_MARKS + 10; tile++) {
                marks.put(EditedTiles.markOf("meadow", 8 * tile, 0).bytes(), new byte[0]);
            }
            store.commit(marks);
            var tiles = new EditedTiles(new Reading(data, store, new Unsaved(), Cellar.CONTENT::block));

            assertThat(tiles.mayHoldEdits("meadow", 8 * (EditedTiles.MAX_MARKS + 9), 0))
                    .isTrue();
            assertThat(tiles.markCount()).isEqualTo(EditedTiles.MAX_MARKS);
        }
    }

    @Test
    void eachStartLeasesNewIdsBeforeAnyIsUsed() {
        long beyondUsed = 0;
        for (int run = 1; run <= 3; run++) {
            try (var vault = Vault.open(data, Cellar.CONTENT, false)) {
                var ids = vault.restore().commons().ids();

                assertThat(vault.run()).isEqualTo(run);
                assertThat(ids.peek()).isGreaterThanOrEqualTo(beyondUsed);
                beyondUsed = ids.peek() + ids.remaining();
            }
        }
    }

    @Test
    @Tag("long")
    void aHundredThousandCreaturesAndAMillionSystemsComeBack() {
        var content = Scene.read(Cellar.YAML, """
                species: {mole: {homeworld: cave}}
                universe:
                  size: [1000, 1000]
                  galaxies: {core: {at: [0, 0], size: [1000, 1000], sectors: {all: {at: [0, 0], size: [1000, 1000], system_size: 1, fill: 1}}}}
                """);
        try (var cellar = new Cellar(data, content)) {
            for (int x = 0; x < 1000; x++) {
                var writes = new ArrayList<Journal.Write>();
                for (int y = 0; y < 1000; y++) {
                    writes.add(put(new SavedSystem(new OrbitalSystem("core/all/" + x + "_" + y, x, y, 1), 1)));
                    if (y < 100) {
                        writes.add(put(creature("meadow", 1 + x * 100L + y, 5)));
                    }
                }
                cellar.save(writes.toArray(Journal.Write[]::new));
            }
        }
        long start = System.nanoTime();
        try (var cellar = new Cellar(data, content)) {
            System.out.printf("Restored in %.1f s%n", (System.nanoTime() - start) / 1e9);

            assertThat(cellar.world.universe().systemsGenerated()).isEqualTo(1_000_000);
            assertThat(cellar.world.universe().straySystems()).isZero();
            assertThat(cellar.world.spaces().find("meadow").parts().entities().all())
                    .hasSize(100_000);
        }
    }
}
