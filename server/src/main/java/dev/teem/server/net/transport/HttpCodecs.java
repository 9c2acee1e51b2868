package dev.teem.server.net.transport;

import io.netty.handler.codec.http.DefaultHttpHeadersFactory;
import io.netty.handler.codec.http.HttpDecoderConfig;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpHeadersFactory;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import java.util.concurrent.atomic.AtomicInteger;

/** Netty's HTTP codec, with the limits that the WebSocket port and the admin port share. */
public final class HttpCodecs {
    private static final int MAX_LINE_BYTES = 4096;

    /** A browser sends all the cookies of a host name to each of its ports. */
    private static final int MAX_HEADER_BYTES = 32 << 10;

    private static final int MAX_HEADERS = 128;

    public static final String HEADER_LIMIT = "The headers are over the limit of 32 KiB or 128 lines.";

    /**
     * A four-byte header takes about a hundred bytes of heap, so the number of headers is limited as well as their
     * size.
     */
    private static final HttpHeadersFactory COUNTED_HEADERS = new HttpHeadersFactory() {
        @Override
        public HttpHeaders newHeaders() {
            var standard = DefaultHttpHeadersFactory.headersFactory();
            var count = new AtomicInteger();
            return standard.withNameValidator(name -> {
                        // Netty's aggregator adds a Content-Length of its own, which must not fail.
                        if (!HttpHeaderNames.CONTENT_LENGTH.contentEqualsIgnoreCase(name)
                                && count.incrementAndGet() > MAX_HEADERS) {
                            throw new TooLongHttpHeaderException(HEADER_LIMIT);
                        }
                        standard.getNameValidator().validateName(name);
                    })
                    .newHeaders();
        }

        @Override
        public HttpHeaders newEmptyHeaders() {
            return newHeaders();
        }
    };

    private HttpCodecs() {}

    public static HttpServerCodec newServerCodec() {
        return new HttpServerCodec(new HttpDecoderConfig()
                .setMaxInitialLineLength(MAX_LINE_BYTES)
                .setMaxHeaderSize(MAX_HEADER_BYTES)
                .setHeadersFactory(COUNTED_HEADERS)
                .setTrailersFactory(COUNTED_HEADERS));
    }
}
