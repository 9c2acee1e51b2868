package dev.teem.server.runtime;

import static dev.teem.server.runtime.TestServer.MEADOW;
import static dev.teem.server.runtime.TestServer.done;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.LogCapture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReloadLimitsTest {
    @TempDir
    Path folder;

    @Test
    void requestsThatWaitTogetherShareOneReading() throws Exception {
        try (var log = new LogCapture();
                var server = TestServer.start(folder, MEADOW)) {
            var requests = IntStream.range(0, 1000)
                    .mapToObj(i -> server.server().worldHandle().reload())
                    .toList();
            server.write(MEADOW + "  fox: {behavior: still}\n");
            var last = server.server().worldHandle().reload();

            assertThat(done(last).faults()).isEmpty();
            requests.forEach(TestServer::done);
            assertThat(server.server().content().archetypes()).containsKey("fox");
            assertThat(log.lines())
                    .filteredOn(line -> line.startsWith("Reloaded"))
                    .hasSizeBetween(1, 500);
        }
    }

    @Test
    void aReloadThatRemovesManyDefinitionsListsOnlyTheFirst() throws Exception {
        String buildings = IntStream.range(0, 103)
                .mapToObj(i -> "b" + i + ": {space: meadow, door: [0, 64, 0], residents: {archetype: fox}}")
                .collect(Collectors.joining(", ", "buildings: {", "}"));
        String withFox = MEADOW + "  fox: {behavior: commute}\n";
        try (var log = new LogCapture();
                var server = TestServer.start(folder, withFox + buildings)) {
            server.write(withFox);
            assertThat(done(server.server().worldHandle().reload()).faults()).isEmpty();
            TestServer.until("the rest is counted", () -> log.has("Left out of this list: 3 more definitions"));

            assertThat(log.lines()).filteredOn(line -> line.contains("is gone")).hasSize(100);
        }
    }

    @Test
    void aWatchLooksOnceIntoAFolderThatManyLinksLeadTo() throws Exception {
        Path level = Files.createDirectory(folder.resolve("0"));
        for (int depth = 1; depth <= 24; depth++) {
            Path next = Files.createDirectory(folder.resolve(Integer.toString(depth)));
            Files.createSymbolicLink(level.resolve("left"), next);
            Files.createSymbolicLink(level.resolve("right"), next);
            level = next;
        }
        var watch = new FolderWatch(folder);

        Files.writeString(level.resolve("world.yaml"), "a");

        assertThat(List.of(watch.hasChanged(), watch.hasChanged())).containsExactly(false, true);
    }
}
