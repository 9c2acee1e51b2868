package dev.teem.server.cluster.events;

import static dev.teem.server.cluster.events.EventMessage.NO_SUBSCRIPTION;

import dev.teem.server.cluster.events.EventMessage.Interest;
import dev.teem.server.cluster.events.EventMessage.Report;
import dev.teem.server.cluster.link.NodeLinks;
import dev.teem.server.cluster.membership.Peer;
import dev.teem.server.cluster.node.TickExtension;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.World;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.space.SpaceEvent;
import dev.teem.server.replication.EventFeed;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The {@link EventFeed} of a node. While a host of this node listens or could resume, it has an {@link EventSubscription} to
 * the events of all nodes. It also reports this node's events to the nodes that have one. With no subscription anywhere,
 * no event is encoded or sent. Tick thread only.
 */
public final class ClusterEventFeed implements EventFeed, TickExtension {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterEventFeed.class);

    /** The other nodes report their saved ticks until no host has been sent a frame for this long. */
    private static final int SAVED_TICK_SECONDS = 5;

    private final World world;
    private final NodeLinks links;
    private final Supplier<List<Peer>> peers;
    private final long maxBytes;
    private final EventInbox inbox;
    private final EventPublisher publisher;
    private final TickEventRecorder recorder;
    private final EventInbox.Handler handler = new NewsHandler();

    /** The linked nodes, each with what it has last been told that this node wants. */
    private final Map<Long, @Nullable Interest> linked = new HashMap<>();

    private final Map<Long, Long> savedTickByNode = new HashMap<>();

    private @Nullable EventSubscription subscription;
    private long lastSubscription;
    private boolean farBehind;
    private boolean hasHadEvents;
    private TickEvents changes = TickEvents.NONE;
    private int nodes = 1;
    private long ownSavedTick;
    private long peersSavedTick;
    private long worldSavedTick;
    private long savedTickWantedUntil;

    /** Listens on the channel {@code EVENTS}. {@code windowBytes} is the size of the events after which a host can resume. */
    public ClusterEventFeed(World world, NodeLinks links, Supplier<List<Peer>> peers, long windowBytes) {
        this.world = world;
        this.links = links;
        this.peers = peers;
        maxBytes = windowBytes;
        inbox = new EventInbox(windowBytes);
        // This stays well below what makes a link drop the messages of all channels.
        publisher = new EventPublisher(links, windowBytes / 2);
        recorder = new TickEventRecorder(world);
        links.listen(NodeLinks.Channel.EVENTS, inbox);
    }

    @Override
    public void listState(Sink log) {
        if (subscription == null) {
            var sources = new HashSet<>(linked.keySet());
            sources.add(links.self());
            subscription = new EventSubscription(
                    ++lastSubscription, sources, world.services().clock().tickRate(), maxBytes);
            subscription.onReport(
                    links.self(), new Report(lastSubscription, world.tick(), ownSavedTick, recorder.listState()));
        }
        subscription.listState(log::add);
    }

    @Override
    public boolean isStateListed() {
        return subscription == null || subscription.isStateListed();
    }

    @Override
    public boolean isRunning() {
        return subscription != null;
    }

    /**
     * Call it after the other extensions. A host's batch follows its Listen over the links, and so cannot reach a tick
     * before the subscription has.
     */
    @Override
    public void drainTo(List<Input> inputs) {
        // A lost node leaves this list only after its link has gone down, so the list is read before the inbox.
        List<Peer> others = peers.get();
        inbox.drainTo(handler);
        nodes = 1 + others.size();
        // A lost node no longer holds the saved tick back. Listeners must not take that to cover its last events.
        if (subscription == null || subscription.failure() == null) {
            peersSavedTick = others.stream()
                    .mapToLong(peer -> savedTickByNode.getOrDefault(peer.id(), 0L))
                    .min()
                    .orElse(Long.MAX_VALUE);
        }
        publisher.openSubscriptions(world.tick(), ownSavedTick, recorder::listState);
        announceInterest();
    }

    private void announceInterest() {
        var interest = new Interest(
                subscription == null ? NO_SUBSCRIPTION : subscription.number,
                world.tick() < savedTickWantedUntil,
                farBehind);
        linked.replaceAll((node, told) -> {
            if (!interest.equals(told)) {
                links.send(node, NodeLinks.Channel.EVENTS, interest.encode());
            }
            return interest;
        });
    }

    @Override
    public void publish(List<SpaceEvent> events, Sink log) {
        hasHadEvents |= !events.isEmpty();
        if (subscription == null && !publisher.isStreaming()) {
            recorder.clear();
            return;
        }
        changes = recorder.record(events);
        if (subscription != null) {
            subscription.onReport(links.self(), report());
            subscription.release(log::add);
            if (subscription.failure() != null) {
                LOG.warn("The listening hosts must listen afresh, since {}", subscription.failure());
                subscription = null;
            }
        }
    }

    /** The report leaves the process only now, when the tick has ended without a fault. */
    @Override
    public void publish(TickOutput output) {
        publisher.publish(report());
        changes = TickEvents.NONE;
    }

    private Report report() {
        return new Report(NO_SUBSCRIPTION, world.tick(), ownSavedTick, changes);
    }

    @Override
    public void poll(long savedTick, boolean failing) {
        ownSavedTick = savedTick;
    }

    @Override
    public void setListeners(boolean any, boolean farBehind) {
        this.farBehind = farBehind;
        if (!any) {
            subscription = null;
        }
    }

    @Override
    public Demand demand() {
        return new Demand(
                subscription != null || publisher.isStreaming(), farBehind || publisher.isHostFarBehind(), nodes);
    }

    @Override
    public long savedTick(long ownSavedTick) {
        savedTickWantedUntil = world.tick() + world.services().clock().secondsToTicks(SAVED_TICK_SECONDS);
        // A node that has not reported yet counts as 0, but what was saved before it came stays saved.
        worldSavedTick = Math.max(worldSavedTick, Math.min(ownSavedTick, peersSavedTick));
        return worldSavedTick;
    }

    private final class NewsHandler implements EventInbox.Handler {
        @Override
        public void onMessage(long from, EventMessage message) {
            if (message instanceof Interest interest) {
                publisher.onInterest(from, interest);
            } else if (message instanceof Report report) {
                savedTickByNode.put(from, report.savedTick());
                if (subscription != null) {
                    subscription.onReport(from, report);
                }
            } else if (subscription != null) {
                subscription.onGap(from);
            }
        }

        @Override
        public void onLinkUp(long node) {
            linked.put(node, null);
            publisher.onLinkUp(node, !hasHadEvents);
            if (subscription != null) {
                subscription.onLinkUp(node);
            }
        }

        @Override
        public void onLinkDown(long node, boolean orderly) {
            linked.remove(node);
            savedTickByNode.remove(node);
            publisher.onLinkDown(node);
            if (subscription != null) {
                subscription.onLinkDown(node, orderly);
            }
        }

        @Override
        public void onOverflow() {
            if (subscription != null) {
                subscription.fail("over " + (maxBytes >> 20) + " MiB of events waited for this node's tick");
            }
        }
    }
}
