package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.message;

import dev.teem.client.Scope;
import dev.teem.content.Content;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.ServerMessage;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.cli.TeemProcess;
import dev.teem.server.core.Scene;
import dev.teem.server.core.command.Input;
import dev.teem.server.fuzz.FuzzTarget;
import dev.teem.server.net.request.RequestTranslator;
import dev.teem.server.net.transport.EmbeddedGateway;
import dev.teem.server.net.transport.EmbeddedGateway.EmbeddedConnection;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Fuzzes the wire protocol. An input is what one connection sends to a new world that has a player, a host, a creature
 * and a drop. Its first byte selects the sender's role and the transport. The gateway may close the connection, but
 * nothing may throw, and the player's frames must stay consistent.
 */
@SuppressWarnings("EnumOrdinal") // The tag is only ever read back by this class.
public final class WireTarget implements FuzzTarget {
    private enum Sender {
        STRANGER,
        PLAYER,
        HOST,
        OBSERVER
    }

    private static final int SENDER_BITS = 3;
    private static final int WEB_SOCKET = 4;
    /**
     * With this bit, the rest of the input is one message, which the target frames. Without it, the rest is the raw
     * stream.
     */
    private static final int ONE_MESSAGE = 8;

    private static final int BYTE_BY_BYTE = 16;
    private static final int TICKS_TO_ANSWER = 5;

    private static final Content CONTENT = Scene.read(TestServer.MEADOW, """
            spaces: {shore: {terrain: {host: {}}}}
            buildings: {cottage: {space: meadow, door: [-3, 64, 4], beds: 2}}
            """);

    private final Authenticator authenticator =
            new Authenticator(Secrets.findOrCreate(TeemProcess.ENVIRONMENT, Path.of("")), null, true);

    public WireTarget() throws IOException {}

    /** Returns an example of every request and command, as an input of the tick. */
    public static List<Input> sampleInputs() {
        var samples = new SampleRequests(1, 1, 2, 3);
        return Stream.concat(samples.playerRequests().stream(), messagesOfHosts(samples).stream())
                .map(sent -> samples.playerRequests().contains(sent)
                        ? (Input) RequestTranslator.toPlayerRequest(
                                1, sent.toBuilder().setRequestId(1).build())
                        : RequestTranslator.toBatch(1, 1, sent, Map.of()))
                .toList();
    }

    private static List<ClientMessage> messagesOfHosts(SampleRequests samples) {
        var messages = new ArrayList<>(List.of(samples.watch()));
        for (HostCommand command : samples.hostCommands()) {
            messages.add(message("request_id: 1")
                    .setHost(HostBatch.newBuilder().addCommands(command))
                    .build());
        }
        var all = HostBatch.newBuilder().setKey("all").addAllCommands(samples.hostCommands());
        messages.add(message("request_id: 2").setHost(all).build());
        return messages;
    }

    @Override
    public List<byte[]> seeds() throws IOException {
        SampleRequests samples;
        try (var meadow = new PopulatedServer(false)) {
            samples = meadow.samples;
        }
        var seeds = new ArrayList<byte[]>();
        var guest = message("hello {protocol_version: 1 guest_name: 'bob'}").build();
        addSeeds(seeds, Sender.STRANGER, List.of(guest));
        var holder = message("hello {protocol_version: 1 token: '%s'}", TeemProcess.token("bob", Role.PLAYER));
        addSeeds(seeds, Sender.STRANGER, List.of(holder.build()));
        // This batch is long enough for the gateway to count its commands before parsing it.
        String attribute = "commands {set_state {id: %d name: 'n' attributes {key: 'k' value: '%s'}}}"
                .formatted(samples.creature(), "v".repeat(2100));
        addSeeds(
                seeds,
                Sender.HOST,
                List.of(message("request_id: 3 host {%s}", attribute.repeat(2)).build()));
        addSeeds(seeds, Sender.PLAYER, samples.playerRequests());
        addSeeds(seeds, Sender.HOST, messagesOfHosts(samples));
        addSeeds(
                seeds,
                Sender.OBSERVER,
                List.of(samples.watch(), message("ping {nonce: 5}").build()));
        // An empty first fragment, a ping between fragments, and a last fragment that holds a Ping.
        byte[] fragments = HexFormat.of().parseHex("028000000000" + "898000000000");
        byte[] last = EmbeddedGateway.frame(message("ping {}").build().toByteArray(), true);
        last[0] = (byte) 0x80;
        var stream = ByteBuffer.allocate(fragments.length + last.length)
                .put(fragments)
                .put(last);
        seeds.add(FuzzTarget.tagged(Sender.PLAYER.ordinal() | WEB_SOCKET, stream.array()));
        return seeds;
    }

    private static void addSeeds(List<byte[]> seeds, Sender sender, List<ClientMessage> messages) {
        messages.forEach(
                message -> seeds.add(FuzzTarget.tagged(sender.ordinal() | ONE_MESSAGE, message.toByteArray())));
        for (int how : List.of(0, BYTE_BY_BYTE, WEB_SOCKET, WEB_SOCKET | BYTE_BY_BYTE)) {
            boolean webSocket = (how & WEB_SOCKET) != 0;
            var stream = new ByteArrayOutputStream();
            if (webSocket && sender == Sender.STRANGER) {
                stream.writeBytes(EmbeddedGateway.UPGRADE);
            }
            // A frame must not arrive in the same read as the upgrade request, because a client has to wait for the
            // response.
            if (stream.size() == 0 || (how & BYTE_BY_BYTE) != 0) {
                messages.forEach(message -> stream.writeBytes(EmbeddedGateway.frame(message.toByteArray(), webSocket)));
            }
            seeds.add(FuzzTarget.tagged(sender.ordinal() | how, stream.toByteArray()));
        }
    }

    @Override
    public boolean accepts(byte[] input) throws IOException {
        int tag = FuzzTarget.tagOf(input);
        boolean webSocket = (tag & WEB_SOCKET) != 0;
        byte[] rest = FuzzTarget.restOf(input);
        byte[] stream = (tag & ONE_MESSAGE) != 0 ? EmbeddedGateway.frame(rest, webSocket) : rest;
        int pieceBytes = (tag & BYTE_BY_BYTE) != 0 ? 1 : stream.length;
        try (var meadow = new PopulatedServer(webSocket)) {
            EmbeddedConnection sender = meadow.connectionOf(Sender.values()[tag & SENDER_BITS]);
            for (int at = 0; at < stream.length; at += pieceBytes) {
                sender.receiveBytes(Arrays.copyOfRange(stream, at, Math.min(stream.length, at + pieceBytes)));
            }
            meadow.runAndCheckFrames();
            boolean stillServed = !sender.isOutputShutdown();
            sender.finishAndReleaseAll();
            meadow.server.runTicks(1);
            return stillServed;
        }
    }

    private final class PopulatedServer implements AutoCloseable {
        private final EmbeddedServer server = new EmbeddedServer(CONTENT, authenticator);
        private final Scope scope = new Scope();
        private final boolean webSocket;
        private final EmbeddedConnection player;
        private final SampleRequests samples;

        PopulatedServer(boolean webSocket) throws IOException {
            this.webSocket = webSocket;
            player = admit(Role.PLAYER, webSocket);
            send(player, webSocket, message("subscribe {radius: 1}"));
            EmbeddedConnection host = admit(Role.HOST, false);
            String spawn = "commands {spawn {space: 'meadow' %s at " + at(2, 64, 0) + "}}";
            String spawns = spawn.formatted("archetype: 'boar'") + spawn.formatted("item: 'meat'");
            send(host, false, message("request_id: 1 host {%s commands {listen {}}}", spawns));
            runAndCheckFrames();
            var reply = read(host, false).stream()
                    .filter(ServerMessage::hasReply)
                    .findFirst()
                    .orElseThrow()
                    .getReply();
            samples = new SampleRequests(
                    scope.welcome().getPlayer(),
                    scope.warp().getId(),
                    reply.getResults(0).getId(),
                    reply.getResults(1).getId());
        }

        EmbeddedConnection connectionOf(Sender sender) {
            return switch (sender) {
                case STRANGER -> server.embeddedGateway.connect(webSocket);
                case PLAYER -> player;
                case HOST -> admit(Role.HOST, webSocket);
                case OBSERVER -> admit(Role.OBSERVER, webSocket);
            };
        }

        private EmbeddedConnection admit(Role role, boolean overWebSocket) {
            EmbeddedConnection connection = server.embeddedGateway.connect(overWebSocket);
            if (overWebSocket) {
                connection.receiveBytes(EmbeddedGateway.UPGRADE);
                connection.takeWrittenBytes();
            }
            String token = TeemProcess.token(role.label(), role);
            send(connection, overWebSocket, message("hello {protocol_version: 1 token: '%s'}", token));
            return connection;
        }

        void runAndCheckFrames() throws IOException {
            server.runTicks(TICKS_TO_ANSWER);
            read(player, webSocket).stream()
                    .filter(message -> !message.hasGoodbye())
                    .forEach(scope::apply);
        }

        @Override
        public void close() {
            server.close();
        }
    }

    private static void send(EmbeddedConnection connection, boolean webSocket, ClientMessage.Builder message) {
        connection.receiveBytes(EmbeddedGateway.frame(message.build().toByteArray(), webSocket));
    }

    private static List<ServerMessage> read(EmbeddedConnection connection, boolean webSocket) throws IOException {
        var messages = new ArrayList<ServerMessage>();
        var in = new DataInputStream(new ByteArrayInputStream(connection.takeWrittenBytes()));
        while (in.available() > 0) {
            if (!webSocket) {
                messages.add(ServerMessage.parseDelimitedFrom(in));
                continue;
            }
            boolean binary = in.readUnsignedByte() == 0x82;
            int brief = in.readUnsignedByte();
            byte[] payload = in.readNBytes(brief < 126 ? brief : brief == 126 ? in.readChar() : (int) in.readLong());
            if (binary) {
                messages.add(ServerMessage.parseFrom(payload));
            }
        }
        return messages;
    }
}
