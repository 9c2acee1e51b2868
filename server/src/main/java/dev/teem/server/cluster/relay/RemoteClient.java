package dev.teem.server.cluster.relay;

import dev.teem.protocol.v1.Failure;
import dev.teem.server.net.transport.Disconnect;
import dev.teem.server.net.transport.RelayedConnection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The owner's end of a stream: a connection whose output goes to the client's front. Tick thread only. */
final class RemoteClient extends RelayedConnection {
    final RelayLink link;
    final long stream;

    // What the front has last said of the client's socket.
    long unreadBytes;
    boolean behind;

    /** How many requests have come through the stream. */
    long received;

    private final List<RemoteClient> closing;
    private RelayMessage.@Nullable Goodbye goodbye;
    private long retained;
    private long confirmed = -1;

    /** Creates a connection that adds itself to {@code closing} when this node closes it. */
    RemoteClient(long id, RelayMessage.Opening opening, RelayLink link, long stream, List<RemoteClient> closing) {
        super(id, opening.identity(), opening.framing(), opening.readsPackedMotions());
        this.link = link;
        this.stream = stream;
        this.closing = closing;
    }

    @Override
    public long unsentBytes() {
        return unreadBytes + link.backlog.bytes();
    }

    @Override
    public boolean isBehind() {
        return behind || link.backlog.isBehind();
    }

    @Override
    public boolean isLinkBusy() {
        return link.backlog.isBusy();
    }

    /** The front keeps each request until it is confirmed, and counts it against the socket's limits meanwhile. */
    @Override
    public void retain(int bytes) {
        retained++;
    }

    @Override
    public void release(int bytes) {
        retained--;
    }

    /** Tells the front of the requests that it need not keep any longer. Call it after a tick. */
    void confirmRequests() {
        long taken = Math.max(0, received - retained);
        if (taken > confirmed) {
            confirmed = taken;
            link.add(RelayMessage.Kind.TAKEN, stream, taken);
        }
    }

    @Override
    protected void forward(byte[] framed, int snapshotBytes) {
        link.add(RelayMessage.Kind.OUTPUT, stream, snapshotBytes, framed);
    }

    @Override
    protected void onSnapshotStaged(int bytes) {
        link.backlog.countSnapshot(bytes);
    }

    @Override
    protected void sendGoodbye(Failure failure, Disconnect reason) {
        goodbye = new RelayMessage.Goodbye(failure.getCodeValue(), failure.getMessage(), reason);
        closing.add(this);
    }

    RelayMessage.Goodbye goodbye() {
        return Objects.requireNonNull(goodbye);
    }

    /** Drops all further output, without a Goodbye. */
    void end() {
        markClosed();
    }
}
