package dev.teem.server.cli;

import dev.teem.server.runtime.ServerOptions.Ports;
import picocli.CommandLine.Option;

/** The port options of the commands that run a server, {@code serve} and {@code demo}. */
public final class PortOptions {
    @Option(
            names = "--port",
            paramLabel = "PORT",
            converter = OptionConverters.Port.class,
            description = "The game's TCP port. Any port may be 0, for a free one. Default: ${DEFAULT-VALUE}.")
    int tcp = Ports.DEFAULT.tcp();

    @Option(
            names = "--ws-port",
            paramLabel = "PORT",
            converter = OptionConverters.Port.class,
            description = "The game's WebSocket port. Default: ${DEFAULT-VALUE}.")
    int webSocket = Ports.DEFAULT.webSocket();

    @Option(
            names = "--admin-port",
            paramLabel = "PORT",
            converter = OptionConverters.Port.class,
            description = "The port of the map, the console, health and metrics. Default: ${DEFAULT-VALUE}.")
    int admin = Ports.DEFAULT.admin();

    public Ports toPorts(String bind, String adminBind) {
        return new Ports(bind, tcp, webSocket, adminBind, admin);
    }
}
