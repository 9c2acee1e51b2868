package dev.teem.server.auth;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWK;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Caches the last valid copy of an identity provider's JSON Web Key Set. One background thread reads the file or URL,
 * and any thread may read the cached keys.
 */
@SuppressWarnings("FutureReturnValueIgnored") // The scheduled reads report their own faults.
final class JwksCache implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(JwksCache.class);
    private static final int FETCH_TIMEOUT_MILLIS = 10_000;
    /** How long a token check waits for a refresh. A slower refresh continues, and serves the client's next attempt. */
    private static final int REFRESH_TIMEOUT_MILLIS = 3500;

    private static final int MAX_BYTES = 1 << 20;

    private interface Source {
        String read() throws IOException;
    }

    private final Source source;
    private final String displayName;
    private final long minGapNanos;
    private final ScheduledExecutorService reader =
            Executors.newSingleThreadScheduledExecutor(new DefaultThreadFactory("teem-jwks", true));
    private volatile List<JWK> keys = List.of();
    private volatile long lastReadNanos;
    private @Nullable CompletableFuture<Boolean> nextRead;
    private boolean failing;

    private JwksCache(Source source, String displayName, Duration minGap) {
        this.source = source;
        this.displayName = displayName;
        this.minGapNanos = minGap.toNanos();
        this.lastReadNanos = System.nanoTime() - minGapNanos;
    }

    static JwksCache open(String location, Duration minGap, Duration maxAge) throws IOException {
        boolean remote = location.matches("(?is)https?://.*");
        JwksCache keys;
        if (remote) {
            URL url = url(location);
            // The rest of a URL may hold credentials.
            keys = new JwksCache(() -> fetch(url), url.getHost() + url.getPath(), minGap);
        } else {
            keys = new JwksCache(() -> Files.readString(Path.of(location)), location, minGap);
            keys.load();
        }
        // Reading on a schedule is what retires a key that the provider has withdrawn.
        keys.reader.scheduleWithFixedDelay(keys::reload, remote ? 0 : maxAge.toNanos(), maxAge.toNanos(), NANOSECONDS);
        return keys;
    }

    List<JWK> current() {
        return keys;
    }

    /**
     * Requests a read of the key set that begins after this call. Completes with true if the read succeeds, and with
     * false if it fails or takes too long. Callers share one read, and reads are a minimum time apart, so forged tokens
     * cannot flood the provider.
     */
    synchronized CompletableFuture<Boolean> refresh() {
        if (nextRead == null) {
            var read = new CompletableFuture<Boolean>().completeOnTimeout(false, REFRESH_TIMEOUT_MILLIS, MILLISECONDS);
            reader.schedule(() -> readFor(read), lastReadNanos + minGapNanos - System.nanoTime(), NANOSECONDS);
            nextRead = read;
        }
        return nextRead;
    }

    private void readFor(CompletableFuture<Boolean> waiting) {
        synchronized (this) {
            nextRead = null;
            lastReadNanos = System.nanoTime();
        }
        reload();
        waiting.complete(!failing);
    }

    private void reload() {
        try {
            load();
            if (failing) {
                log.info("The keys at {} can be read again", displayName);
            }
            failing = false;
        } catch (IOException e) {
            if (!failing) {
                log.warn("Keeping {} cached keys: {}", keys.size(), e.getMessage());
            }
            failing = true;
        }
    }

    private void load() throws IOException {
        String fault = "cannot use the keys at " + displayName + ": ";
        List<JWK> usable;
        try {
            usable = JWKSet.parse(source.read()).getKeys().stream()
                    .filter(key -> key instanceof RSAKey || key instanceof ECKey)
                    .toList();
        } catch (ParseException | RuntimeException e) {
            throw new IOException(fault + "it is not a JSON Web Key Set", e);
        } catch (IOException e) {
            throw new IOException(fault + FileErrorMessages.describe(e), e);
        }
        if (usable.isEmpty()) {
            throw new IOException(fault + "it holds no RSA or EC key");
        }
        keys = usable;
    }

    private static String fetch(URL url) throws IOException {
        try {
            return new DefaultResourceRetriever(FETCH_TIMEOUT_MILLIS, FETCH_TIMEOUT_MILLIS, MAX_BYTES)
                    .retrieveResource(url)
                    .getContent();
        } catch (FileNotFoundException e) {
            throw new IOException("not found", e);
        } catch (IOException e) {
            throw new IOException(UserText.quoted(e.toString().replace(url.toString(), "the URL")), e);
        }
    }

    private static URL url(String location) throws IOException {
        try {
            return new URI(location).toURL();
        } catch (URISyntaxException e) {
            throw new IOException("--jwks is not a valid URL: " + e.getReason(), e);
        }
    }

    @Override
    public void close() {
        reader.shutdownNow();
    }
}
