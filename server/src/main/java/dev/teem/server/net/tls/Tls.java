package dev.teem.server.net.tls;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the TLS certificate and key for every port, and reloads them when their files change. It compares the files'
 * contents rather than their dates, which a swapped Kubernetes mount or a copy need not change. Any thread may ask for
 * a handler.
 */
public final class Tls implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Tls.class);

    private final Path certificateFile;
    private final Path keyFile;
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("teem-tls", true));
    private volatile SslContext context;
    private PemPair inUse;
    private @Nullable String lastFault;

    private Tls(Path certificateFile, Path keyFile, PemPair pair, SslContext context) {
        this.certificateFile = certificateFile;
        this.keyFile = keyFile;
        this.inUse = pair;
        this.context = context;
    }

    /**
     * Reads the pair, and starts to watch its files.
     *
     * @throws IOException with one line for the operator, if a file is unreadable or the two do not match
     */
    public static Tls open(Path certificateFile, Path keyFile) throws IOException {
        return open(certificateFile, keyFile, Duration.ofSeconds(1));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // reread reports its own faults.
    public static Tls open(Path certificateFile, Path keyFile, Duration pollInterval) throws IOException {
        PemPair pair = PemPair.read(certificateFile, keyFile);
        var tls = new Tls(certificateFile, keyFile, pair, pair.toContext());
        tls.watcher.scheduleWithFixedDelay(
                tls::reread, pollInterval.toMillis(), pollInterval.toMillis(), TimeUnit.MILLISECONDS);
        return tls;
    }

    /** Returns the TLS handler for a new socket. The socket keeps the current certificate for as long as it is open. */
    public SslHandler newHandler(ByteBufAllocator allocator) {
        return context.newHandler(allocator);
    }

    public synchronized void reread() {
        try {
            PemPair pair = PemPair.read(certificateFile, keyFile);
            if (!pair.equals(inUse)) {
                context = pair.toContext();
                inUse = pair;
                log.info("New connections get the changed certificate in {}", certificateFile);
            }
            lastFault = null;
        } catch (IOException e) {
            String fault = String.valueOf(e.getMessage());
            if (!fault.equals(lastFault)) {
                log.warn("Keeping the certificate in use: {}", fault);
            }
            lastFault = fault;
        }
    }

    @Override
    public void close() {
        watcher.shutdown();
    }
}
