package dev.teem.server.cluster.faults;

import static dev.teem.server.cluster.faults.ProcessCluster.NAMED_SPACES;
import static dev.teem.server.cluster.faults.ProcessCluster.pick;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.ClientListener;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/**
 * A player who stays online, and joins again through any node after a disconnection. A resident walks about in one
 * space. A traveler also goes from space to space, and now and then joins a second time without having left.
 */
final class Player extends LoadThread {
    /**
     * A connection that ended without the player's doing.
     *
     * @param front the node that had the socket
     * @param spaces where the player was, and where they were traveling to
     */
    record Disconnection(String player, NodeProcess front, List<String> spaces, TeemException cause) {}

    /** Nodes order two joins by their tick counts, and a node that has stalled is behind for a moment. */
    private static final Duration MAX_CLOCK_LAG = Duration.ofSeconds(2);

    private final Welcome firstWelcome;
    private final List<String> destinations = new ArrayList<>();
    private final Queue<Disconnection> disconnections;
    private final List<Connection> connections = new CopyOnWriteArrayList<>();

    private volatile Connection current;
    private int travels;
    private BooleanSupplier isSoonAfterLastJoin = () -> false;

    /** A player with a residence stays there. With null, the player is a traveler. */
    Player(
            ProcessCluster cluster,
            String name,
            long seed,
            Welcome firstWelcome,
            String residence,
            Queue<Disconnection> disconnections) {
        super(cluster, name, seed);
        this.firstWelcome = firstWelcome;
        this.disconnections = disconnections;
        if (residence == null) {
            destinations.addAll(NAMED_SPACES);
            destinations.add(homeworld());
        } else {
            destinations.add(residence);
        }
    }

    long id() {
        return firstWelcome.getPlayer();
    }

    String homeworld() {
        return firstWelcome.getHomeworld().getSpace();
    }

    String space() {
        return current.client.scope().warp().getSpace();
    }

    /** Returns the count of acknowledged travels. Call it once the thread has stopped. */
    int travels() {
        return travels;
    }

    long openConnections() {
        return connections.stream().filter(open -> open.client.isConnected()).count();
    }

    @Override
    int restMillis() {
        return 200 + random.nextInt(600);
    }

    @Override
    boolean step() throws InterruptedException {
        boolean joinsTwice = destinations.size() > 1 && random.nextInt(30) == 0;
        if ((joinsTwice || current == null || !current.client.isConnected()) && !join()) {
            return false;
        }
        try {
            return play();
        } catch (TeemException refusal) {
            // A second join that the client has given up may still take effect, such as when its node thaws.
            if (refusal.code() != Failure.Code.CODE_REPLACED || !current.replaced) {
                throw refusal;
            }
            System.out.print(name + " was replaced by a join that it had given up; ");
            return false;
        }
    }

    private boolean play() throws InterruptedException {
        TeemClient client = current.client;
        Point feet = Point.of(client.scope().warp().getFeet());
        client.view(new Point(feet.x() + random.nextDouble(), feet.y(), feet.z()), 90, 0);

        String destination = pick(destinations, random);
        if (!destination.equals(space())) {
            current.destination = destination;
            if (outcome(client.travel(destination), () -> true).isEmpty()) {
                return false;
            }
            assertThat(space()).as("the space after the reply to a Travel").isEqualTo(destination);
            travels++;
        }
        return outcome(client.signal(name), () -> true).isPresent();
    }

    private boolean join() throws InterruptedException {
        connections.removeIf(old -> !old.client.isConnected());
        connections.forEach(old -> old.replaced = true);
        NodeProcess front = cluster.anyInService(random);
        var connection = new Connection(front);
        boolean mayTie = isSoonAfterLastJoin.getAsBoolean();
        try {
            if (connect(connection.client, () -> true).isEmpty()) {
                return false;
            }
        } catch (TeemException refusal) {
            if (refusal.code() != Failure.Code.CODE_REPLACED || !mayTie) {
                throw new AssertionError("a join through " + front + " was refused", refusal);
            }
            System.out.print(name + " kept the earlier of two close joins; ");
            return false;
        } finally {
            isSoonAfterLastJoin = forUpTo(MAX_CLOCK_LAG);
        }
        connections.add(connection);
        current = connection;
        Welcome welcome = connection.client.scope().welcome();
        assertThat(welcome.getPlayer()).as("the id after joining again").isEqualTo(id());
        assertThat(welcome.getHomeworld().getSystem())
                .isEqualTo(firstWelcome.getHomeworld().getSystem());
        return outcome(connection.client.subscribe(1, 0), () -> true).isPresent();
    }

    @Override
    void close() throws InterruptedException {
        super.close();
        connections.forEach(connection -> connection.client.close());
    }

    /** One socket. Its callbacks run on the client's event loop. */
    private final class Connection implements ClientListener {
        final NodeProcess front;
        final TeemClient client;
        volatile String destination = "";
        volatile boolean replaced;

        private boolean welcomed;
        private long tick;

        Connection(NodeProcess front) {
            this.front = front;
            client = front.client(name, Role.PLAYER).build();
            client.addListener(this);
        }

        @Override
        public void onConnected(Welcome welcome) {
            if (welcomed) {
                fail(new AssertionError("a second Welcome came on one connection"));
            }
            welcomed = true;
            tick = welcome.getTick();
        }

        @Override
        public void onFrame(Frame frame) {
            if (frame.getTick() < tick) {
                fail(new AssertionError("tick " + frame.getTick() + " came after tick " + tick));
            }
            tick = frame.getTick();
        }

        @Override
        public void onDisconnected(TeemException cause, boolean willReconnect) {
            if (welcomed && !(replaced && cause.code() == Failure.Code.CODE_REPLACED)) {
                var spaces = new ArrayList<>(List.of(client.scope().warp().getSpace(), destination));
                if (replaced) {
                    spaces.addAll(destinations); // The newer connection may have taken the player anywhere.
                }
                disconnections.add(new Disconnection(name, front, spaces, cause));
            }
        }
    }
}
