package dev.teem.client;

import dev.teem.protocol.v1.Hello;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The options of a {@link TeemClient}. A token or a guest name is needed; the rest have defaults. */
public final class ClientBuilder {
    private static final int PROTOCOL_VERSION = 1;

    private final Address address;
    private @Nullable Supplier<Hello.Builder> identity;
    private String species = "";
    private @Nullable SslContext tls;
    private @Nullable EventLoopGroup group;
    private Class<? extends Channel> channelType = NioSocketChannel.class;
    private boolean reconnects = true;
    private boolean keepsSurroundings = true;
    private Duration timeout = Duration.ofSeconds(30);

    ClientBuilder(String url) {
        this.address = Address.parse(url);
    }

    /** Signs in with a JWT. */
    public ClientBuilder token(String token) {
        Objects.requireNonNull(token, "the token is null");
        return token(() -> token);
    }

    /** Asks for a JWT at each connection, so that it can be renewed. Called on the event loop: it must not block. */
    public ClientBuilder token(Supplier<String> tokens) {
        identity = () -> Hello.newBuilder().setToken(tokens.get());
        return this;
    }

    /** Joins by name, on a server that admits guests. */
    public ClientBuilder guest(String name) {
        Objects.requireNonNull(name, "the guest's name is null");
        identity = () -> Hello.newBuilder().setGuestName(name);
        return this;
    }

    /** Sets the species that the player gets on first joining a world that has a universe. */
    public ClientBuilder species(String name) {
        species = Objects.requireNonNull(name, "the species is null");
        return this;
    }

    /**
     * Sets which certificates to trust at a {@code tls://} or {@code wss://} address. The default is the JVM's
     * certificate authorities.
     */
    public ClientBuilder tls(SslContext context) {
        if (!address.secure()) {
            throw new IllegalArgumentException("TLS needs a tls:// or wss:// address, not " + address.uri());
        }
        tls = context;
        return this;
    }

    /** Runs on a NIO group that the caller owns. By default, all clients share one daemon thread for each core. */
    public ClientBuilder eventLoops(EventLoopGroup loops) {
        return eventLoops(loops, NioSocketChannel.class);
    }

    /** Runs on a group of another transport, such as epoll, with its kind of socket. */
    public ClientBuilder eventLoops(EventLoopGroup loops, Class<? extends Channel> socketType) {
        group = loops;
        channelType = socketType;
        return this;
    }

    /** Sets whether the client reconnects after losing its connection. True by default. */
    public ClientBuilder reconnect(boolean enabled) {
        reconnects = enabled;
        return this;
    }

    /**
     * Sets whether the {@link Scope} keeps entities and chunks. True by default. Turn it off for load tests, and for
     * games that keep their own copy.
     */
    public ClientBuilder keepSurroundings(boolean enabled) {
        keepsSurroundings = enabled;
        return this;
    }

    /** Sets how long the server may stay silent before the connection counts as lost. 30 seconds by default. */
    public ClientBuilder timeout(Duration silence) {
        if (silence.toMillis() <= 0) {
            throw new IllegalArgumentException("the timeout must be a millisecond or more, not " + silence);
        }
        timeout = silence;
        return this;
    }

    /** Returns a client that has not connected yet, so that listeners can be added first. */
    public TeemClient build() {
        Supplier<Hello.Builder> who = identity;
        if (who == null) {
            throw new IllegalStateException("a client needs a token or a guest name");
        }
        String chosenSpecies = species;
        var settings = new ClientSettings(
                address,
                () -> who.get()
                        .setProtocolVersion(PROTOCOL_VERSION)
                        .setSpecies(chosenSpecies)
                        .setPackedMotions(true)
                        .build(),
                tls == null && address.secure() ? SharedTls.CONTEXT : tls,
                (group == null ? SharedLoops.GROUP : group).next(),
                channelType,
                reconnects,
                timeout);
        return new TeemClient(settings, new Scope(keepsSurroundings));
    }

    private static final class SharedLoops {
        static final EventLoopGroup GROUP = new MultiThreadIoEventLoopGroup(
                Runtime.getRuntime().availableProcessors(),
                new DefaultThreadFactory("teem-client", true),
                NioIoHandler.newFactory());
    }

    private static final class SharedTls {
        static final SslContext CONTEXT = create();

        private static SslContext create() {
            try {
                return SslContextBuilder.forClient()
                        .endpointIdentificationAlgorithm("HTTPS")
                        .build();
            } catch (SSLException e) {
                throw new IllegalStateException("this JVM cannot set up TLS", e);
            }
        }
    }
}
