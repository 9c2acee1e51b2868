package dev.teem.server.cli;

import dev.teem.client.ClientBuilder;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.server.admin.Logs;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.bots.Tally;
import dev.teem.server.bots.Troop;
import dev.teem.server.runtime.ServerOptions.Ports;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "bots",
        description = {
            "Plays on a server with real clients that walk, look about and hunt.",
            "They sign their own tokens, or join as guests if there is no secret.%n"
        },
        footer = "  teem bots --count 50 --duration 5m")
final class BotsCommand extends Subcommand {
    private static final int JOINING_AT_ONCE = 50;
    private static final Duration REFRESH = Duration.ofMillis(500);

    @Option(names = "--host", paramLabel = "HOST", description = "The server. Default: this machine.")
    @Nullable
    String host;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = Values.Port.class,
            description = "Its TCP port. Default: ${DEFAULT-VALUE}.")
    int port = Ports.DEFAULT.tcp();

    @Option(
            names = "--count",
            paramLabel = "COUNT",
            converter = Values.Positive.class,
            description = "How many. Default: ${DEFAULT-VALUE}.")
    int count = 10;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = Values.Time.class,
            description = "How long they play once all have joined. Default: until stopped.")
    @Nullable
    Duration duration;

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "They are NAME-1, NAME-2 and so on; two troops need two names. Default: ${DEFAULT-VALUE}.")
    String name = "bot";

    @Mixin
    TrustOption trust = new TrustOption();

    @Mixin
    DataOption data = new DataOption();

    @Override
    int run(Shell shell) throws IOException, Failed, InterruptedException {
        Logs.onlyWarnings();
        var line = new LiveLine(shell);
        try (var troop = new Troop(door(shell));
                var signals = new Signals()) {
            signals.onStop(() -> sumUp(troop, line));
            join(troop, shell);
            long start = System.nanoTime();
            while (duration == null || System.nanoTime() - start < duration.toNanos()) {
                line.show(figures(troop));
                Thread.sleep(REFRESH.toMillis());
            }
            return sumUp(troop, line);
        }
    }

    private String address(Shell shell) {
        String machine = host == null ? Hosts.reaching(shell.variable("TEEM_BIND")) : Hosts.inUrl(host);
        return (trust.certificate == null ? "tcp://" : "tls://") + machine + ":" + port;
    }

    private Function<String, ClientBuilder> door(Shell shell) throws IOException, Failed {
        Secrets secrets = data.findSecrets(shell).orElse(null);
        SslContext tls = trust.certificate == null
                ? null
                : SslContextBuilder.forClient()
                        .trustManager(ServerTrust.of(trust.certificate))
                        .endpointIdentificationAlgorithm("HTTPS")
                        .build();
        String address = address(shell);
        return bot -> {
            ClientBuilder client = tls == null
                    ? TeemClient.to(address)
                    : TeemClient.to(address).tls(tls);
            return secrets == null
                    ? client.guest(bot)
                    : client.token(() -> secrets.sign(bot, Role.PLAYER, Duration.ofMinutes(5)));
        };
    }

    private void join(Troop troop, Shell shell) throws Failed {
        try {
            for (int joined = 0; joined < count; joined += JOINING_AT_ONCE) {
                CompletableFuture.allOf(IntStream.rangeClosed(joined + 1, Math.min(count, joined + JOINING_AT_ONCE))
                                .mapToObj(number -> troop.add(name + "-" + number))
                                .toArray(CompletableFuture[]::new))
                        .join();
            }
        } catch (IllegalArgumentException e) {
            throw Failed.usage(String.valueOf(e.getMessage()));
        } catch (CompletionException e) {
            throw new Failed("a bot could not join " + explain(e, address(shell)));
        }
    }

    /**
     * Describes a failed join, beginning with the address. The client's own failures already begin with it, and the
     * server's refusals do not.
     */
    private String explain(CompletionException fault, String address) {
        String why = fault.getCause() instanceof TeemException refusal
                ? refusal.failure().getMessage()
                : String.valueOf(fault.getMessage());
        if (why.equals(address + " closed the connection")) {
            return address + ": it closed the connection" + trust.adviceOnHangUp();
        }
        return why.startsWith(address) ? why : address + ": " + why;
    }

    /** Prints the final statistics and returns the exit code, which is a failure unless every bot is connected. */
    private int sumUp(Troop troop, LiveLine line) {
        line.say(figures(troop));
        return troop.connected() == count ? 0 : Failed.FAILURE;
    }

    private String figures(Troop troop) {
        Tally tally = troop.tally();
        return "bots " + troop.connected() + "/" + count + "  frames " + tally.frames() + "  kills " + tally.kills()
                + "  loot " + tally.gains() + "  deaths " + tally.deaths() + "  corrections " + tally.corrections()
                + "  disconnections " + tally.disconnections();
    }
}
