package dev.teem.server.cluster.pekko;

import java.time.Duration;
import java.util.function.Consumer;
import org.apache.pekko.actor.AbstractActor;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.Props;

/**
 * Carries the links' packets over Pekko's remoting, as plain arrays of bytes. Its actor is the link thread: it takes
 * the incoming packets and the tasks given to {@link #execute}, one at a time.
 */
final class PacketTransport {
    private static final String NAME = "links";
    private static final String DISPATCHER = "teem.link-dispatcher";

    private final ExtendedActorSystem system;
    private final ActorRef actor;

    PacketTransport(ExtendedActorSystem system, Consumer<byte[]> receiver, Consumer<RuntimeException> onFault) {
        this.system = system;
        Props props = Props.create(Receiver.class, () -> new Receiver(receiver, onFault));
        actor = system.actorOf(props.withDispatcher(DISPATCHER), NAME);
    }

    /** Returns the way to whichever node is at an address. */
    Consumer<byte[]> to(Address address) {
        ActorRef remote = system.provider().resolveActorRef(address + "/user/" + NAME);
        return packet -> remote.tell(packet, ActorRef.noSender());
    }

    void execute(Runnable task) {
        actor.tell(task, ActorRef.noSender());
    }

    void repeat(Duration period, Runnable task) {
        var dispatcher = system.dispatchers().lookup(DISPATCHER);
        system.scheduler().scheduleWithFixedDelay(period, period, actor, task, dispatcher, ActorRef.noSender());
    }

    private static final class Receiver extends AbstractActor {
        private final Consumer<byte[]> receiver;
        private final Consumer<RuntimeException> onFault;

        Receiver(Consumer<byte[]> receiver, Consumer<RuntimeException> onFault) {
            this.receiver = receiver;
            this.onFault = onFault;
        }

        @Override
        public Receive createReceive() {
            return receiveBuilder()
                    .match(byte[].class, packet -> run(() -> receiver.accept(packet)))
                    .match(Runnable.class, this::run)
                    .build();
        }

        /** Pekko would restart the actor and go on, but a message may have been lost, so the node must stop. */
        private void run(Runnable task) {
            try {
                task.run();
            } catch (RuntimeException e) {
                onFault.accept(e);
            }
        }
    }
}
