import dev.teem.client.ClientListener;
import dev.teem.client.TeemClient;
import dev.teem.client.TeemException;
import dev.teem.protocol.v1.Hit;
import dev.teem.protocol.v1.HostEvent;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * A whole host: ten gold for every five boars, among those that appeared while it listened. The count is kept as tusks,
 * so the server saves it.
 *
 * <pre>java -cp server/target/teem.jar protocol/examples/BoarQuest.java tcp://localhost:7777 HOST-TOKEN</pre>
 */
public final class BoarQuest implements ClientListener {
    private final TeemClient host;
    private final Set<Long> boars = new HashSet<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    public BoarQuest(TeemClient host) {
        this.host = host;
    }

    public static void main(String[] args) {
        TeemClient host = TeemClient.to(args[0]).token(args[1]).build();
        var quest = new BoarQuest(host);
        host.addListener(quest);
        host.connect().join();
        host.listen().join();
        System.out.println("The quest is open.");
        quest.ended.join();
    }

    @Override
    public void onEvent(HostEvent event) {
        if (event.getAppeared().getArchetype().equals("boar")) {
            boars.add(event.getAppeared().getId());
        } else if (event.hasVanished()) {
            boars.remove(event.getVanished().getId());
        } else if (event.getHit().getFatal() && boars.remove(event.getHit().getId())) {
            credit(event.getHit());
        }
    }

    @Override
    public void onDisconnected(TeemException cause, boolean willReconnect) {
        if (!willReconnect) {
            ended.completeExceptionally(cause);
        }
    }

    private void credit(Hit kill) {
        long hunter = kill.getAttacker();
        host.batch()
                .key("boar-" + kill.getId()) // A retry cannot count this boar twice.
                .changeInventory(hunter, Map.of("tusk", 1))
                .changeInventory(hunter, Map.of("tusk", -5, "gold", 10)) // All or none: fails until there are five.
                .send()
                .whenComplete((results, error) -> {
                    if (error != null) {
                        retry(kill, error.getCause());
                    } else if (!results.get(1).hasFailure()) {
                        host.batch().signal(hunter, "quest-done").send();
                    }
                });
    }

    /** A batch that was cut off may or may not have run. */
    private void retry(Hit kill, Throwable cause) {
        switch (((TeemException) cause).code()) {
            case CODE_UNAVAILABLE, CODE_TIMEOUT ->
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(() -> credit(kill));
            default -> System.err.println("Boar " + kill.getId() + " was not credited: " + cause.getMessage());
        }
    }
}
