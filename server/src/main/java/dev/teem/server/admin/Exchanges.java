package dev.teem.server.admin;

import static java.util.concurrent.CompletableFuture.completedFuture;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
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

/** The requests of one connection, answered one at a time and in order. It lives on the connection's event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the connection, and the router never fails.
final class Exchanges extends SimpleChannelInboundHandler<FullHttpRequest> {
    private static final int MOST_PIPELINED = 32;

    private record Turn(Supplier<CompletableFuture<Response>> answer, HttpVersion version, boolean keepAlive) {}

    private final Router router;
    private final Executor workers;
    private final Duration patience;

    /** The head is the one being answered. */
    private final Queue<Turn> turns = new ArrayDeque<>(2);

    private @Nullable Future<?> deadline;

    /** The client has {@code patience} to send each whole request, and again to read each answer. */
    Exchanges(Router router, Executor workers, Duration patience) {
        this.router = router;
        this.workers = workers;
        this.patience = patience;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        startDeadline(context);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        stopDeadline();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable brokenSocketOrHandshake) {
        context.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, FullHttpRequest http) {
        if (turns.size() == MOST_PIPELINED) {
            context.close();
            return;
        }
        turns.add(turnOf(http));
        if (turns.size() == 1) {
            answerNext(context);
        }
    }

    private Turn turnOf(FullHttpRequest http) {
        var fault = http.decoderResult().cause();
        if (fault instanceof TooLongHttpLineException) {
            return lastTurn(414, "The address is too long.");
        } else if (fault instanceof TooLongHttpHeaderException) {
            return lastTurn(431, "The headers are too long.");
        } else if (fault != null) {
            return lastTurn(400, "This port speaks HTTP, and that was not.");
        }
        try {
            var request = new Request(http, workers);
            return new Turn(() -> router.answer(request), http.protocolVersion(), HttpUtil.isKeepAlive(http));
        } catch (CharacterCodingException e) {
            return lastTurn(400, "The body is not UTF-8.");
        } catch (IllegalArgumentException e) {
            return lastTurn(400, "The address has a broken % escape.");
        }
    }

    private static Turn lastTurn(int status, String why) {
        return new Turn(() -> completedFuture(Response.text(status, why + "\n")), HttpVersion.HTTP_1_1, false);
    }

    private void answerNext(ChannelHandlerContext context) {
        var turn = turns.peek();
        if (turn == null) {
            startDeadline(context);
            return;
        }
        stopDeadline();
        turn.answer().get().thenAcceptAsync(response -> send(context, turn, response), context.executor());
    }

    private void send(ChannelHandlerContext context, Turn turn, Response response) {
        startDeadline(context);
        var http = response.toHttp();
        HttpUtil.setKeepAlive(http.headers(), turn.version(), turn.keepAlive());
        context.writeAndFlush(http).addListener(written -> {
            if (written.isSuccess() && turn.keepAlive()) {
                turns.remove();
                answerNext(context);
            } else {
                stopDeadline();
                context.close();
            }
        });
    }

    private void startDeadline(ChannelHandlerContext context) {
        stopDeadline();
        deadline = context.executor().schedule(() -> context.close(), patience.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void stopDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }
}
