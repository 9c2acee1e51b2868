package dev.teem.server.tools.cli;

import dev.teem.client.TeemClient;
import dev.teem.content.BundledWorlds;
import dev.teem.server.admin.logging.Logs;
import dev.teem.server.auth.Role;
import dev.teem.server.cli.CliContext;
import dev.teem.server.cli.CliException;
import dev.teem.server.cli.HostNames;
import dev.teem.server.cli.Subcommand;
import dev.teem.server.runtime.ContentSource;
import dev.teem.server.runtime.Server;
import dev.teem.server.runtime.ServerOptions;
import dev.teem.server.runtime.ServerOptions.Ports;
import dev.teem.server.tools.bots.BotPool;
import dev.teem.storage.TempFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;

/**
 * The training run for the JVM's ahead-of-time cache. It does what a server does in its first seconds, so that the JVM
 * records the classes and method profiles that those seconds need.
 */
@Command(
        name = "train",
        hidden = true,
        description = "Serves the bundled worlds to bots on loopback and exits, to train an ahead-of-time cache.",
        footer = "  TEEM_JAVA_OPTS=-XX:AOTCacheOutput=teem.aot teem train")
public final class TrainCommand extends Subcommand {
    private static final int BOTS = 60;
    private static final Duration PLAY_TIME = Duration.ofSeconds(6);

    @Override
    public int run(CliContext cli) throws Exception {
        Logs.configure(Logs.Format.JSON);
        for (String world : List.of("universe", BundledWorlds.DEFAULT)) {
            try (var data = new TempFolder("teem-train-");
                    Server server = Server.start(ServerOptions.of(new ContentSource.Bundled(world), data.path())
                            .with(new Ports(HostNames.LOOPBACK, 0, 0, HostNames.LOOPBACK, 0)))) {
                cli.out().println(world + ": " + play(server) + " bots played");
                if (server.stop() != 0) {
                    throw new CliException("the server of the training run has failed");
                }
            }
        }
        return 0;
    }

    /** Lets bots join over both transports and play. Returns how many of them were connected at the end. */
    private long play(Server server) throws IOException, InterruptedException {
        List<String> addresses = List.of(
                "tcp://" + HostNames.LOOPBACK + ":" + server.port(),
                "ws://" + HostNames.LOOPBACK + ":" + server.wsPort());
        try (var bots = new BotPool(name -> TeemClient.to(addresses.get(Math.floorMod(name.hashCode(), 2)))
                .token(server.secrets().sign(name, Role.PLAYER, Duration.ofHours(1))))) {
            CompletableFuture.allOf(IntStream.range(0, BOTS)
                            .mapToObj(bot -> bots.add("bot-" + bot))
                            .toArray(CompletableFuture[]::new))
                    .join();
            Thread.sleep(PLAY_TIME.toMillis());
            get(server, "/readyz");
            get(server, "/metrics");
            return bots.connected();
        }
    }

    private static void get(Server server, String path) throws IOException {
        URI address = URI.create("http://" + HostNames.LOOPBACK + ":" + server.adminPort() + path);
        try (InputStream body = address.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            body.transferTo(OutputStream.nullOutputStream());
        }
    }
}
