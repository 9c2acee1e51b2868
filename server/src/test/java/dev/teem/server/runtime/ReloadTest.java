package dev.teem.server.runtime;

import static dev.teem.server.runtime.JoinEndToEndTest.PASTURE;
import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.LogCapture;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.ServerOptions.Watch;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadTest {
    private static final String WITH_FOX = MEADOW + "  fox: {behavior: still}\n";

    @TempDir
    Path folder;

    @Test
    void aReloadAppliesWholeOrNotAtAll() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var ann = server.player("ann");

            server.write(WITH_FOX + "  owl: {helth: 3}\n  bat: {behavior: flap}\n");
            assertThat(reload(server)).hasSize(2).allMatch(fault -> fault.matches(".*world.yaml:\\d+:\\d+: .*"));
            server.write(WITH_FOX.replace("seed: 7", "seed: 8"));
            assertThat(reload(server)).singleElement().asString().contains("the seed");
            assertThat(server.server().content().archetypes()).doesNotContainKey("fox");

            server.write(WITH_FOX);
            assertThat(reload(server)).isEmpty();
            until("Ann has the new catalog", () -> ann.scope().catalog().containsArchetypes("fox"));
        }
    }

    @Test
    void statusShowsTheFaultsOfASavedFileUntilItIsFixed() throws Exception {
        try (var server = TestServer.start(folder, MEADOW, options -> options.with(Watch.KEEP_RUNNING))) {
            assertThat(status(server)).endsWith("reloads: 0\nlast_reload: none\n");

            server.write(MEADOW + "  owl: {helth: 3}\n");
            until("the reload is refused", () -> status(server).contains("last_reload: refused"));
            assertThat(status(server))
                    .containsPattern("world.yaml:" + (MEADOW.lines().count() + 1) + ":9: .*helth");

            server.write(MEADOW
                    + IntStream.range(0, 25)
                            .mapToObj(i -> "  owl" + i + ": {helth: 3}\n")
                            .collect(Collectors.joining()));
            until("the faults past 20 are counted", () -> status(server).endsWith("... and 5 more\n"));

            server.write(MEADOW);
            until("the faults are gone", () -> status(server).endsWith("reloads: 1\nlast_reload: applied\n"));
        }
    }

    private static String status(TestServer server) {
        return server.console(Role.OBSERVER, "status").body();
    }

    @Test
    void whatTheContentNoLongerHasIsLoggedAfterAReloadAndAtTheStart() throws Exception {
        String whole = PASTURE.replace("  hound:", "  fox: {behavior: commute}\n  hound:")
                + "buildings: {cottage: {space: meadow, door: [-10, 64, 4], residents: {archetype: fox, count: 1}}}\n";
        try (var log = new LogCapture();
                var server = TestServer.start(folder, whole)) {
            server.raw("host", Role.HOST)
                    .run(command("spawn {space: 'meadow' archetype: 'fox' saved: true at %s}", at(0, 64, 0)));
            assertThat(log.has("gone")).isFalse();

            server.write(MEADOW);
            assertThat(reload(server)).isEmpty();
            assertThat(List.of("spawner south is dormant", "building cottage is gone"))
                    .allMatch(log::has);

            log.lines().clear();
            server.restart();
            assertThat(List.of("placement south", "archetype fox", "building cottage"))
                    .allMatch(log::has);
        }
    }

    @Test
    void aWatchOutlivesAFaultyFileAndTellsOfWhatCannotBeReloaded() throws Exception {
        var fixed = new CompletableFuture<List<String>>();
        try (var log = new LogCapture();
                var server = TestServer.start(folder, MEADOW, options -> options.with(new Watch(fixed::complete)))) {
            server.write(MEADOW + "  owl: {helth: 3}\n");
            until("the fault is logged", () -> log.has("helth"));

            server.write(WITH_FOX);
            until(
                    "the fox is known",
                    () -> server.server().content().archetypes().containsKey("fox"));
            assertThat(fixed).isNotDone();

            server.write(MEADOW.replace("seed: 7", "seed: 8"));
            assertThat(done(fixed)).containsExactly("the seed");
        }
    }

    @Test
    void aChangeIsReportedOnceAndOnlyWhenTheFilesRest() throws Exception {
        Path file = Files.writeString(folder.resolve("world.yaml"), "a");
        var watch = new FolderWatch(folder);
        Files.writeString(folder.resolve(".world.yaml"), "an editor's own");
        Files.writeString(folder.resolve("server.log"), "a line");
        assertThat(looks(watch)).containsExactly(false, false, false);

        Files.writeString(file, "ab");
        assertThat(watch.hasChanged()).isFalse();
        Files.writeString(file, "abc");
        assertThat(looks(watch)).containsExactly(false, true, false);

        Files.writeString(Files.createDirectory(folder.resolve("more")).resolve("boars.YML"), "a");
        assertThat(looks(watch)).containsExactly(false, true, false);
        Files.writeString(folder.resolve("keep.schematic"), "a");
        assertThat(looks(watch)).containsExactly(false, true, false);
        Files.delete(file);
        assertThat(looks(watch)).containsExactly(false, true, false);
    }

    @Test
    void aRenameIntoPlaceIsNoticedThoughSizeAndDateAreTheSame() throws Exception {
        Path file = dated(folder.resolve("world.yaml"), "a");
        var watch = new FolderWatch(folder);

        Files.move(dated(folder.resolve("draft"), "b"), file, StandardCopyOption.ATOMIC_MOVE);

        assertThat(looks(watch)).containsExactly(false, true, false);
    }

    @Test
    void aConfigMapsSwappedLinkIsNoticed() throws Exception {
        dated(Files.createDirectory(folder.resolve("..first")).resolve("world.yaml"), "a");
        dated(Files.createDirectory(folder.resolve("..second")).resolve("world.yaml"), "b");
        Files.createSymbolicLink(folder.resolve("..data"), Path.of("..first"));
        Files.createSymbolicLink(folder.resolve("world.yaml"), Path.of("..data/world.yaml"));
        var watch = new FolderWatch(folder);

        Path link = Files.createSymbolicLink(folder.resolve("..data_tmp"), Path.of("..second"));
        Files.move(link, folder.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);

        assertThat(looks(watch)).containsExactly(false, true, false);
    }

    private static Path dated(Path file, String text) throws Exception {
        return Files.setLastModifiedTime(Files.writeString(file, text), FileTime.fromMillis(0));
    }

    private static List<Boolean> looks(FolderWatch watch) {
        return List.of(watch.hasChanged(), watch.hasChanged(), watch.hasChanged());
    }

    private static List<String> reload(TestServer server) {
        return done(server.server().worldHandle().reload()).faults();
    }
}
