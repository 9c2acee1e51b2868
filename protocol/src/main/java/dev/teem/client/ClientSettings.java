package dev.teem.client;

import dev.teem.protocol.v1.Hello;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.handler.ssl.SslContext;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of one client, as its {@link ClientBuilder} resolved them. */
record ClientSettings(
        Address address,
        Supplier<Hello> hello,
        @Nullable SslContext tls,
        EventLoop loop,
        Class<? extends Channel> channelType,
        boolean reconnects,
        Duration timeout) {}
