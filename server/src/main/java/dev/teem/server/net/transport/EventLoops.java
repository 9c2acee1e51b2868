package dev.teem.server.net.transport;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Owns the Netty event loops and the buffer pool that serve every listening port, including the admin port. */
public final class EventLoops implements AutoCloseable {
    private static final int THREADS = Math.max(1, Runtime.getRuntime().availableProcessors() / 4);

    /**
     * The buffer pool. It has arenas of 1 MiB chunks, one for each event loop and one for the tick thread, which also
     * gets a thread-local cache.
     */
    static final ByteBufAllocator BUFFERS = new PooledByteBufAllocator(true, 1, THREADS + 1, 8192, 7, 1024, 16, true);

    static {
        // Sampling for leaks takes a stack trace for one buffer in 128.
        if (System.getProperty("io.netty.leakDetection.level") == null) {
            ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
        }
    }

    private final boolean epoll = Epoll.isAvailable();
    private final AtomicLong nextTickNanos = new AtomicLong(System.nanoTime());
    private final EventLoopGroup group;

    public EventLoops() {
        IoHandlerFactory io = epoll ? EpollIoHandler.newFactory() : NioIoHandler.newFactory();
        group = new MultiThreadIoEventLoopGroup(THREADS, new DefaultThreadFactory("teem-net", true), io) {
            @Override
            protected IoEventLoop newChild(Executor executor, IoHandlerFactory factory, Object... unused) {
                return new BatchingEventLoop(this, executor, factory, nextTickNanos);
            }
        };
    }

    void expectTick(long dueNanos) {
        nextTickNanos.set(dueNanos);
    }

    long nextTickNanos() {
        return nextTickNanos.get();
    }

    public EventLoopGroup group() {
        return group;
    }

    /**
     * Opens a port. Port 0 picks a free one, which the returned channel's local address shows.
     *
     * @param purpose the port's name in an error, such as "admin"
     * @param accepted sets up each new socket's pipeline, on its event loop
     * @throws IOException with one line for the operator
     */
    public Channel listen(String purpose, String host, int port, Consumer<SocketChannel> accepted) throws IOException {
        String fault = "cannot open the " + purpose + " port " + host + ":" + port + ": ";
        if (port < 0 || port > 0xFFFF) {
            throw new IOException(fault + "a port is from 0 to 65535");
        }
        var address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IOException(fault + "the address is unknown");
        }
        ChannelFuture bound = new ServerBootstrap()
                .group(group)
                .channel(epoll ? EpollServerSocketChannel.class : NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.ALLOCATOR, BUFFERS)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel socket) {
                        accepted.accept(socket);
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            String cause = String.valueOf(bound.cause().getMessage());
            throw new IOException(fault + (cause.contains("in use") ? "it is already in use" : cause), bound.cause());
        }
        return bound.channel();
    }

    @Override
    public void close() {
        group.shutdownGracefully(0, 200, TimeUnit.MILLISECONDS).awaitUninterruptibly(500);
    }
}
