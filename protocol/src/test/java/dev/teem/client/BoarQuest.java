package dev.teem.client;

import com.google.protobuf.ByteString;
import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.Hit;
import dev.teem.protocol.v1.HostEvent;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** An example host: ten gold for every five boars. The count is kept as tusks, so the server saves it. */
final class BoarQuest implements ClientListener {
    private final TeemClient host;
    private final Set<Long> boars = new HashSet<>();

    BoarQuest(TeemClient host) {
        this.host = host;
    }

    public static void main(String[] args) throws InterruptedException {
        TeemClient host = TeemClient.to(args[0]).token(args[1]).build();
        host.addListener(new BoarQuest(host));
        host.connect().join();
        host.listen().join();
        Thread.currentThread().join();
    }

    @Override
    public void onEvent(HostEvent event) {
        if (event.hasAppeared() && event.getAppeared().getArchetype().equals("boar")) {
            boars.add(event.getAppeared().getId());
        } else if (event.hasVanished()) {
            boars.remove(event.getVanished().getId());
        } else if (event.getHit().getFatal() && boars.remove(event.getHit().getId())) {
            credit(event.getHit());
        }
    }

    private void credit(Hit kill) {
        long hunter = kill.getAttacker();
        var unused = host.batch()
                .key("boar-" + kill.getId()) // A retry cannot count this boar twice.
                .changeInventory(hunter, Map.of("tusk", 1))
                .changeInventory(hunter, Map.of("tusk", -5, "gold", 10)) // All or none: fails until there are five.
                .send()
                .thenAccept(results -> {
                    if (!results.get(1).hasFailure()) {
                        var unusedSignal = host.batch()
                                .signal(hunter, "quest-done", ByteString.EMPTY)
                                .send();
                    }
                })
                .exceptionally(error -> {
                    if (error.getCause() instanceof TeemException e && e.code() == Failure.Code.CODE_UNAVAILABLE) {
                        CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS).execute(() -> credit(kill));
                    } else {
                        System.err.println("Boar " + kill.getId() + " was not credited: " + error.getMessage());
                    }
                    return null;
                });
    }
}
