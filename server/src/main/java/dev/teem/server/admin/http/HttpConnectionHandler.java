package dev.teem.server.admin.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.teem.server.net.transport.HttpCodecs;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.PrematureChannelClosureException;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Netty handler for one HTTP connection to the admin port. It responds to pipelined requests one at a time and in
 * order, and closes the connection if the client is too slow. It runs on the connection's event loop.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection, and the router never fails.
public final class HttpConnectionHandler extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final Logger log = LoggerFactory.getLogger(HttpConnectionHandler.class);
    private static final int MAX_PIPELINED = 32;

    /**
     * If a deadline fires more than this late, the server itself has stalled. The deadline then restarts instead of
     * closing the connection.
     */
    private static final Duration STALL_THRESHOLD = Duration.ofSeconds(1);

    private record PendingRequest(
            Supplier<CompletableFuture<AdminResponse>> answer, HttpVersion version, boolean keepAlive) {}

    private final Router router;
    private final AdminConnectionLimiter connections;
    private final Executor workers;
    private final Duration timeout;

    /** The requests in order of arrival. The first is the one being handled. */
    private final Queue<PendingRequest> pendingRequests = new ArrayDeque<>(2);

    private @Nullable Future<?> deadline;

    /** The timeout is how long the client has to send each whole request, and again to read each response. */
    public HttpConnectionHandler(
            Router router, AdminConnectionLimiter connections, Executor workers, Duration timeout) {
        this.router = router;
        this.connections = connections;
        this.workers = workers;
        this.timeout = timeout;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        startDeadline(context);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopDeadline(context);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable fault) {
        var client = context.channel().remoteAddress();
        // Anyone who reaches the port can break a socket or a handshake, so that must not fill the log.
        if (fault instanceof IOException
                || fault instanceof PrematureChannelClosureException
                || (fault instanceof DecoderException && fault.getCause() instanceof IOException)) {
            log.debug("Closing the admin connection of {}: {}", client, fault.toString());
        } else {
            log.error("Closing the admin connection of {} after a fault of the server's", client, fault);
        }
        context.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest http) {
        if (pendingRequests.size() == MAX_PIPELINED) {
            context.close();
            return;
        }
        pendingRequests.add(parse(http));
        if (pendingRequests.size() == 1) {
            respondToNext(context);
        }
    }

    private PendingRequest parse(FullHttpRequest http) {
        var fault = http.decoderResult().cause();
        if (fault instanceof TooLongHttpLineException) {
            return rejectAndClose(414, "The address is too long.");
        } else if (fault instanceof TooLongHttpHeaderException) {
            return rejectAndClose(431, HttpCodecs.HEADER_LIMIT);
        } else if (fault != null) {
            return rejectAndClose(400, "This port speaks HTTP, and that was not.");
        }
        try {
            var request = new AdminRequest(http, workers);
            return new PendingRequest(
                    () -> router.dispatch(request), http.protocolVersion(), HttpUtil.isKeepAlive(http));
        } catch (CharacterCodingException e) {
            return rejectAndClose(400, "The body is not UTF-8.");
        } catch (IllegalArgumentException e) {
            return rejectAndClose(400, "The address has a broken % escape.");
        }
    }

    private static PendingRequest rejectAndClose(int status, String message) {
        return new PendingRequest(
                () -> completedFuture(AdminResponse.text(status, message + "\n")), HttpVersion.HTTP_1_1, false);
    }

    private void respondToNext(ChannelHandlerContext context) {
        var pending = pendingRequests.peek();
        context.channel().config().setAutoRead(pending == null);
        if (pending == null) {
            startDeadline(context);
            return;
        }
        stopDeadline(context);
        pending.answer()
                .get()
                .thenAcceptAsync(response -> send(context, pending, withinLimit(response)), context.executor())
                .exceptionally(fault -> {
                    // An event loop that has stopped takes no task, and has closed its connections.
                    if (!context.executor().isShuttingDown()) {
                        exceptionCaught(context, fault);
                    }
                    return null;
                });
    }

    private AdminResponse withinLimit(AdminResponse response) {
        return connections.hasRoomFor(response.bodyBytes())
                ? response
                : AdminResponse.text(
                        503,
                        "Unread answers are over the limit of " + (AdminConnectionLimiter.MAX_UNREAD_BYTES >> 20)
                                + " MiB.\n");
    }

    private void send(ChannelHandlerContext context, PendingRequest pending, AdminResponse response) {
        startDeadline(context);
        var http = response.toHttp();
        HttpUtil.setKeepAlive(http.headers(), pending.version(), pending.keepAlive());
        connections.addUnread(response.bodyBytes());
        context.writeAndFlush(http).addListener(written -> {
            connections.addUnread(-response.bodyBytes());
            if (written.isSuccess() && pending.keepAlive()) {
                pendingRequests.remove();
                respondToNext(context);
            } else {
                stopDeadline(context);
                context.close();
            }
        });
    }

    private void startDeadline(ChannelHandlerContext context) {
        stopDeadline(context);
        connections.setAwaitingClient(context.channel(), true);
        long stalledNanos = System.nanoTime() + timeout.plus(STALL_THRESHOLD).toNanos();
        Runnable expire = () -> {
            if (System.nanoTime() - stalledNanos > 0) {
                startDeadline(context);
            } else {
                context.close();
            }
        };
        deadline = context.executor().schedule(expire, timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void stopDeadline(ChannelHandlerContext context) {
        connections.setAwaitingClient(context.channel(), false);
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
