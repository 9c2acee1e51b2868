package dev.teem.server.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.server.runtime.ServerOptions.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.SocketException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.UnknownHostException;
import java.time.Duration;
import javax.net.ssl.HttpsURLConnection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * Sends HTTP requests to a running server's admin port, and holds the command-line options that say where that port is.
 * It uses {@link HttpURLConnection}, which starts faster than the JDK's newer HTTP client.
 */
final class AdminClient {
    private static final Duration PROBE_TIMEOUT = Duration.ofSeconds(5);

    /** In the container image these commands have a heap of 64 MiB, and a response is copied a few times. */
    static final int MAX_RESPONSE_BYTES = 8 << 20;

    record Response(int status, String body) {
        boolean isOk() {
            return status == HttpURLConnection.HTTP_OK;
        }

        String describe() {
            return body.isBlank() ? "the server answered with status " + status : body.strip();
        }

        /**
         * Returns the body of a successful response, or throws. Status 400, for a command that the server does not
         * understand, is a usage error.
         */
        String bodyOrThrow() throws CliException {
            if (!isOk()) {
                throw status == HttpURLConnection.HTTP_BAD_REQUEST
                        ? CliException.usage(describe())
                        : new CliException(describe());
            }
            return body.stripTrailing();
        }
    }

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server's admin port. Default: that of the server on this machine.")
    @Nullable
    String url;

    @Option(
            names = "--admin-port",
            paramLabel = "PORT",
            converter = OptionConverters.Port.class,
            description = "The port, when there is no --url. Default: ${DEFAULT-VALUE}.")
    int port = Ports.DEFAULT.admin();

    @Mixin
    TrustOption trust = new TrustOption();

    Response get(CliContext cli, String path) throws CliException {
        URI address = address(cli, path);
        try {
            return read(open(address, PROBE_TIMEOUT));
        } catch (IOException e) {
            throw unreachable(address, e);
        }
    }

    Response console(CliContext cli, String token, String command, boolean json, Duration timeout) throws CliException {
        URI address = address(cli, "/console");
        try {
            HttpURLConnection request = open(address, timeout);
            request.setRequestMethod("POST");
            request.setRequestProperty("Authorization", "Bearer " + token);
            request.setRequestProperty("Content-Type", "text/plain; charset=utf-8");
            request.setRequestProperty("Accept", json ? "application/json" : "text/plain");
            request.setDoOutput(true);
            try (OutputStream body = request.getOutputStream()) {
                body.write(command.getBytes(UTF_8));
            }
            return read(request);
        } catch (IOException e) {
            throw unreachable(address, e);
        }
    }

    URI address(CliContext cli, String path) throws CliException {
        String base =
                url != null ? url : HostNames.forBindAddress(cli.environmentVariable("TEEM_ADMIN_BIND")) + ":" + port;
        String scheme = base.contains("://") ? "" : trust.certificate == null ? "http://" : "https://";
        try {
            var address = new URI(scheme + base.replaceFirst("/*(#.*)?$", "") + path);
            // URI reports no host if the name has an underscore, as a container's name may. URL accepts it.
            URL parts = address.toURL();
            boolean plain = "http".equals(address.getScheme());
            if (plain && trust.certificate != null) {
                throw CliException.usage(
                        "--tls-cert or TEEM_TLS_CERT asks for TLS, but " + base + " has none; use https://");
            } else if ((plain || "https".equals(address.getScheme()))
                    && !parts.getHost().isEmpty()
                    && parts.getPort() <= 0xFFFF) {
                return address;
            }
        } catch (URISyntaxException | MalformedURLException | IllegalArgumentException e) {
            // Refused below, like any other invalid address.
        }
        throw CliException.usage("'" + base + "' is not an address such as http://127.0.0.1:7779");
    }

    private HttpURLConnection open(URI address, Duration timeout) throws IOException, CliException {
        // Otherwise a command whose response is lost would run twice.
        System.setProperty("sun.net.http.retryPost", "false");
        var request = (HttpURLConnection) address.toURL().openConnection(Proxy.NO_PROXY);
        request.setInstanceFollowRedirects(false);
        request.setConnectTimeout((int) PROBE_TIMEOUT.toMillis());
        request.setReadTimeout((int) timeout.toMillis());
        request.setRequestProperty("Connection", "close");
        if (trust.certificate != null && request instanceof HttpsURLConnection secure) {
            secure.setSSLSocketFactory(
                    ServerTrust.of(trust.certificate).context().getSocketFactory());
        }
        return request;
    }

    private static Response read(HttpURLConnection request) throws IOException, CliException {
        int status = request.getResponseCode();
        if (status < 0) {
            throw new IOException("it does not speak HTTP");
        }
        try (InputStream body = status < 400 ? request.getInputStream() : request.getErrorStream()) {
            byte[] bytes = body == null ? new byte[0] : body.readNBytes(MAX_RESPONSE_BYTES + 1);
            if (bytes.length > MAX_RESPONSE_BYTES) {
                throw new CliException("the answer from " + request.getURL().getAuthority() + " is over the limit of "
                        + (MAX_RESPONSE_BYTES >> 20) + " MiB");
            }
            return new Response(status, new String(bytes, UTF_8));
        }
    }

    private CliException unreachable(URI address, IOException cause) {
        String why = cause instanceof UnknownHostException ? "the host is unknown" : CliException.describe(cause);
        if (cause instanceof SocketException && !(cause instanceof ConnectException)) {
            why += trust.tlsHint();
        }
        return new CliException("no answer from " + address.getScheme() + "://" + address.getAuthority() + ": " + why);
    }
}
