package dev.teem.server.cli;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.ClientListener;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.server.auth.Role;
import dev.teem.server.runtime.ServerOptions.Ports;
import dev.teem.server.runtime.TestServer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example host, on a real server. */
class BoarQuestTest {
    private static final String SOURCE =
            Manual.ROOT.resolve("protocol/examples/BoarQuest.java").toString();

    @TempDir
    Path folder;

    private final List<String> signals = new CopyOnWriteArrayList<>();
    private final List<HostEvent> events = new CopyOnWriteArrayList<>();
    private final ClientListener ear = new ClientListener() {
        @Override
        public void onFrame(Frame frame) {
            frame.getSignalsList().forEach(signal -> signals.add(signal.getTopic()));
            events.addAll(frame.getEventsList());
        }
    };

    @Test
    void itPaysForFiveBoarsAndNotForAHound() throws Exception {
        try (var server = TestServer.start(folder, TestServer.MEADOW);
                var quest = TeemProcess.java(List.of(
                        SOURCE, "tcp://127.0.0.1:" + server.server().port(), server.token("quest", Role.HOST)))) {
            quest.await("open");
            TeemClient ann = server.player("ann");
            ann.addListener(ear);

            kill(server.host(), ann, "hound", "boar", "boar", "boar", "boar", "boar");

            until("Ann is told", () -> signals.contains("quest-done"));
            assertThat(ann.scope().inventory()).isEqualTo(Map.of("gold", 10));
        }
    }

    @Test
    void aKillIsCreditedOnceTheServerIsBackAndNeverTwice() throws Exception {
        try (var loader = compile()) {
            var first = TestServer.start(folder, TestServer.MEADOW);
            var samePort = new Ports("127.0.0.1", first.server().port(), 0, "127.0.0.1", 0);
            try (TeemClient host =
                    first.client("quest", Role.HOST).reconnect(true).build()) {
                try (first) {
                    host.addListener(ear);
                    done(host.connect());
                    done(host.listen());
                    kill(host, first.player("ann"), "boar");
                    until("the kill is heard of", () -> events.stream().anyMatch(HostEvent::hasHit));
                    host.removeListener(ear);
                }
                until("the host is cut off", () -> !host.isConnected());
                events.forEach(newQuest(loader, host)::onEvent);

                try (var second = TestServer.start(folder, TestServer.MEADOW, options -> options.with(samePort))) {
                    TeemClient ann = second.player("ann");
                    until(
                            "the retry gives Ann a tusk",
                            () -> ann.scope().inventory().containsKey("tusk"));
                    events.forEach(newQuest(loader, host)::onEvent);

                    var read =
                            host.batch().changeInventory(ann.scope().welcome().getPlayer(), Map.of());
                    assertThat(done(read.sendOrFail()).get(0).getInventoryMap()).isEqualTo(Map.of("tusk", 1));
                }
            }
        }
    }

    private static void kill(TeemClient host, TeemClient hunter, String... archetypes) {
        for (String archetype : archetypes) {
            long prey = done(host.batch()
                            .spawn("meadow", archetype, new Point(3, 64, 3))
                            .sendOrFail())
                    .get(0)
                    .getId();
            done(host.batch()
                    .damage(prey, 100, hunter.scope().welcome().getPlayer())
                    .sendOrFail());
        }
    }

    private URLClassLoader compile() throws Exception {
        String[] arguments = {
            "-proc:none", "-d", folder.toString(), "-cp", System.getProperty("java.class.path"), SOURCE
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }

    private static ClientListener newQuest(ClassLoader loader, TeemClient host) throws ReflectiveOperationException {
        return loader.loadClass("BoarQuest")
                .asSubclass(ClientListener.class)
                .getConstructor(TeemClient.class)
                .newInstance(host);
    }
}
