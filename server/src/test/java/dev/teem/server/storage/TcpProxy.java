package dev.teem.server.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Forwards connections from a free loopback port to another loopback port, and fails in the ways that a network does.
 * A fault lasts until {@link #heal}. Any thread may call any method.
 */
public final class TcpProxy implements AutoCloseable {
    /** What happens to the one connection that carries a chosen request. */
    public enum Fault {
        /** The request arrives, and no reply ever does. */
        DROP_REPLIES,
        /** The request arrives only once the proxy is healed, even if its sender has hung up by then. */
        DELAY_REQUEST,
        /** All but the last five bytes arrive. In PostgreSQL's protocol, those are the message that ends a request. */
        DROP_END_OF_REQUEST
    }

    private static final int END_OF_REQUEST_BYTES = 5;

    private final int targetPort;
    private final ServerSocket listener;
    private final Set<Link> links = ConcurrentHashMap.newKeySet();

    private boolean frozen;
    private boolean cut;
    private String trigger;
    private Fault triggeredFault;

    public TcpProxy(int targetPort) {
        this(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), targetPort);
    }

    /** Listens at a chosen loopback address and port. */
    public TcpProxy(InetSocketAddress listenAt, int targetPort) {
        this.targetPort = targetPort;
        try {
            listener = new ServerSocket(listenAt.getPort(), 50, listenAt.getAddress());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        inBackground(this::accept);
    }

    public int port() {
        return listener.getLocalPort();
    }

    /** Closes every connection, and each new connection at once. */
    public synchronized void cut() {
        cut = true;
        links.forEach(Link::close);
    }

    /** Keeps connections open, but passes nothing on in either direction. */
    public synchronized void freeze() {
        frozen = true;
    }

    /** Applies a fault to the next request that contains this text. */
    public synchronized void onRequest(String text, Fault fault) {
        trigger = text;
        triggeredFault = fault;
    }

    /** Returns whether a request is being held back by {@link Fault#DELAY_REQUEST}. */
    public synchronized boolean isDelayingRequest() {
        return links.stream().anyMatch(link -> link.delayed);
    }

    /** Ends all faults, and passes on what was held back. */
    public synchronized void heal() {
        frozen = false;
        cut = false;
        links.forEach(link -> link.delayed = false);
        notifyAll();
    }

    private void accept() {
        while (!listener.isClosed()) {
            try {
                open(new Link(listener.accept()));
            } catch (IOException expected) {
                // The proxy has been closed, or the target is away and the client's connection has been closed.
            }
        }
    }

    private synchronized void open(Link link) throws IOException {
        if (cut) {
            link.close();
            return;
        }
        links.add(link);
        inBackground(() -> link.pump(link.client, link.server));
        inBackground(() -> link.pump(link.server, link.client));
    }

    private static void inBackground(Runnable task) {
        var thread = new Thread(task, "tcp-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    /** Waits while the link is held up, and returns how many of the bytes to pass on. */
    private synchronized int admit(Link link, boolean isRequest, byte[] bytes, int count) throws InterruptedException {
        int passed = count;
        if (isRequest && trigger != null && new String(bytes, 0, count, ISO_8859_1).contains(trigger)) {
            trigger = null;
            link.deaf = triggeredFault == Fault.DROP_REPLIES;
            link.delayed = triggeredFault == Fault.DELAY_REQUEST;
            passed -= triggeredFault == Fault.DROP_END_OF_REQUEST ? END_OF_REQUEST_BYTES : 0;
        }
        while (frozen || link.delayed) {
            wait();
        }
        return link.deaf && !isRequest ? 0 : passed;
    }

    /** One client's connection, and the connection to the target that belongs to it. */
    private final class Link {
        private final Socket client;
        private final Socket server;
        private boolean deaf;
        private boolean delayed;

        Link(Socket client) throws IOException {
            this.client = client;
            try {
                server = new Socket(InetAddress.getLoopbackAddress(), targetPort);
            } catch (IOException e) {
                client.close();
                throw e;
            }
            client.setTcpNoDelay(true);
            server.setTcpNoDelay(true);
        }

        void pump(Socket from, Socket to) {
            byte[] bytes = new byte[64 * 1024];
            try {
                for (int count; (count = from.getInputStream().read(bytes)) >= 0; ) {
                    to.getOutputStream().write(bytes, 0, admit(this, from.equals(client), bytes, count));
                }
                admit(this, false, bytes, 0); // A frozen link does not pass on a hang-up either.
            } catch (IOException | InterruptedException expected) {
                // One side has gone, so the other is closed too.
            } finally {
                close();
            }
        }

        void close() {
            links.remove(this);
            for (Socket socket : List.of(client, server)) {
                try {
                    socket.close();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
        heal();
    }
}
