package dev.teem.server.runtime;

import static dev.teem.server.runtime.TestServer.MEADOW;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.client.TeemClient;
import dev.teem.server.core.Scene;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.player.Account;
import dev.teem.server.core.player.SessionEvent;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuestNamesTest {
    @TempDir
    Path folder;

    private static TeemClient guest(TestServer server, String name) {
        return server.connect(
                TeemClient.to("ws://127.0.0.1:" + server.server().wsPort()).guest(name));
    }

    @Test
    void namesThatLookAlikeAreOnePlayerUnderTheTidySpelling() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            var kits = Stream.of(" kit\u00a0", "kit", "kit ", "\ufeffkit")
                    .map(name -> guest(server, name).scope().welcome().getPlayer());
            assertThat(kits.distinct()).hasSize(1);

            var zoe = guest(server, "Zoe\u0308");
            TestServer.until(
                    "the first frame has come", () -> !zoe.scope().entities().isEmpty());
            assertThat(zoe.scope()
                            .entity(zoe.scope().welcome().getPlayer())
                            .orElseThrow()
                            .state()
                            .getName())
                    .isEqualTo("Zo\u00eb");
            assertThat(guest(server, "Zo\u00eb").scope().welcome().getPlayer())
                    .isEqualTo(zoe.scope().welcome().getPlayer());
        }
    }

    @Test
    void aBlankNameIsRefused() throws Exception {
        try (var server = TestServer.start(folder, MEADOW)) {
            assertThatThrownBy(() -> guest(server, " ")).hasStackTraceContaining("A guest's name cannot be blank.");
        }
    }

    @Test
    void aPlayerStoredUnderAnUntidyNameIsStillFoundByIt() {
        var scene = Scene.meadow();
        long padded = idOf(scene, 1, "kit ", "kit ");
        long blank = idOf(scene, 2, " ", " ");
        long tidy = idOf(scene, 3, "kit", "kit");

        scene.restart();

        assertThat(idOf(scene, 4, "kit ", "kit")).isEqualTo(padded).isNotEqualTo(tidy);
        assertThat(idOf(scene, 5, " ", "")).isEqualTo(blank);
        assertThat(idOf(scene, 6, " kit", "kit")).isEqualTo(tidy);
    }

    private static long idOf(Scene scene, long session, String typed, String normalized) {
        scene.send(new Input.Join(session, new Account(typed, true), new Account(normalized, true), ""));
        return ((SessionEvent.Welcomed) scene.awaitSessionEvent(session))
                .player()
                .id();
    }
}
