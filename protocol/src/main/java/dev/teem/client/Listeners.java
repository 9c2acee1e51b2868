package dev.teem.client;

import java.lang.System.Logger.Level;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/**
 * Holds the user's {@link ClientListener}s and calls them. An exception from a listener is logged, so that it cannot
 * break the connection.
 */
final class Listeners {
    private static final System.Logger LOG = System.getLogger(TeemClient.class.getName());

    private final List<ClientListener> all = new CopyOnWriteArrayList<>();

    void add(ClientListener listener) {
        all.add(listener);
    }

    void remove(ClientListener listener) {
        all.remove(listener);
    }

    void notifyEach(Consumer<ClientListener> news) {
        for (ClientListener listener : all) {
            try {
                news.accept(listener);
            } catch (RuntimeException e) {
                LOG.log(Level.ERROR, "A client listener failed", e);
            }
        }
    }
}
