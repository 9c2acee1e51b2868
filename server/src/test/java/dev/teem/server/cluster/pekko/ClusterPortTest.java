package dev.teem.server.cluster.pekko;

import static dev.teem.server.cluster.pekko.TestMembers.SECRET;
import static dev.teem.server.cluster.pekko.TestMembers.secrets;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.server.cluster.membership.NodeSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ClusterPortTest {
    private static final int TIMEOUT_MILLIS = 30_000;

    private final LogCapture log = new LogCapture();
    private ClusterPort port;

    @AfterEach
    void closeEverything() {
        if (port != null) {
            port.close();
        }
        log.close();
    }

    private int open() throws IOException {
        port = ClusterPort.open(new NodeSettings("127.0.0.1", 0, secrets(SECRET), ""));
        return Integer.parseInt(port.address().substring("127.0.0.1:".length()));
    }

    private static Socket connect(int number) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), number);
        socket.setSoTimeout(TIMEOUT_MILLIS);
        return socket;
    }

    private static SSLSocket connectAsNode(int number) throws Exception {
        SSLSocket socket = connectWithTls(number, ClusterTls.keysFor(secrets(SECRET)));
        socket.startHandshake();
        return socket;
    }

    /**
     * Returns a connection whose client accepts any server, so that it is the server that must refuse. The first read
     * makes the handshake, since the server may refuse before the client has finished it.
     */
    private static SSLSocket connectWithTls(int number, KeyManager... keys) throws Exception {
        var anyServer = new X509TrustManager() {
            @Override
            public void checkClientTrusted(X509Certificate[] chain, String authType) {}

            @Override
            public void checkServerTrusted(X509Certificate[] chain, String authType) {}

            @Override
            public X509Certificate[] getAcceptedIssuers() {
                return new X509Certificate[0];
            }
        };
        var context = SSLContext.getInstance("TLSv1.3");
        context.init(keys, new TrustManager[] {anyServer}, null);
        return (SSLSocket) context.getSocketFactory().createSocket(connect(number), "node", number, true);
    }

    /** Returns what arrives until the other end closes the connection, in whichever way. */
    private static byte[] readToEnd(Socket socket) throws IOException {
        try (socket) {
            return socket.getInputStream().readAllBytes();
        } catch (SSLException | SocketException e) {
            return new byte[0];
        }
    }

    private static void assertStillOpen(Socket socket) throws IOException {
        socket.setSoTimeout(200);
        assertThatThrownBy(() -> socket.getInputStream().read()).isInstanceOf(SocketTimeoutException.class);
    }

    @Test
    void withoutTheSecretAConnectionGetsNothingHoldsNoMemoryAndLogsNothing() throws Exception {
        int number = open();
        try (var node = connectAsNode(number)) {
            assertThat(readToEnd(connectWithTls(number))).isEmpty();
            assertThat(readToEnd(connectWithTls(number, ClusterTls.keysFor(secrets(SECRET + "!")))))
                    .isEmpty();
            Socket browser = connect(number);
            browser.getOutputStream().write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            assertThat(readToEnd(browser)).as("at most a TLS alert").hasSizeLessThanOrEqualTo(7);
            connect(number).close();

            var silent = new ArrayList<Socket>();
            for (int i = 0; i < PendingHandshakes.MAX_PENDING + 20; i++) {
                silent.add(connect(number));
            }
            silent.get(0).setSoTimeout((int) PendingHandshakes.TIMEOUT.toMillis() - 1000);
            assertThat(readToEnd(silent.get(0))).isEmpty();
            assertStillOpen(node);
            for (Socket socket : silent) {
                socket.close();
            }
        }
        assertThatThrownBy(() -> ClusterPort.open(new NodeSettings("127.0.0.1", number, secrets(SECRET), "")))
                .hasMessage("cannot open the cluster port 127.0.0.1:" + number + ": it is already in use");
        assertThat(log.complaints()).isEmpty();
    }

    @Test
    @Tag("long")
    void aConnectionThatSaysNothingIsClosed() throws Exception {
        int number = open();
        try (var node = connectAsNode(number)) {
            assertThat(readToEnd(connect(number))).isEmpty();
            assertStillOpen(node);
        }
        assertThat(log.complaints()).isEmpty();
    }

    @Test
    void aNodeListensOnlyAtItsHostUnlessThatMayLeadHereIndirectly() throws IOException {
        assertThat(ClusterHost.listenAddress("127.0.0.1", 7780)).hasToString("/127.0.0.1:7780");
        assertThat(ClusterHost.listenAddress("::1", 7780)).hasToString("/[0:0:0:0:0:0:0:1]:7780");
        assertThat(ClusterHost.listenAddress("localhost", 7780).getAddress().isLoopbackAddress())
                .isTrue();
        for (String host : new String[] {"teem-0.teem.games.svc", "192.0.2.7", "[2001:db8::7]"}) {
            assertThat(ClusterHost.listenAddress(host, 7780)).isEqualTo(new InetSocketAddress(7780));
        }
        for (String host : new String[] {"", "0.0.0.0", "::", "node:7780", "my node", "teem_1", "a@b", "a/b"}) {
            assertThatThrownBy(() -> ClusterHost.listenAddress(host, 7780), host)
                    .hasMessageStartingWith("--cluster-host ");
        }
        assertThatThrownBy(() -> ClusterHost.listenAddress("node", 65536)).hasMessageContaining("0 to 65535");
    }
}
