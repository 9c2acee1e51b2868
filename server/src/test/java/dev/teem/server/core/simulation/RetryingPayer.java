package dev.teem.server.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Scene;
import dev.teem.server.core.TickOutput;
import dev.teem.server.core.command.host.ChangeInventoryCommand;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * A simulated host that pays a player one coin with each keyed batch, and retries each batch until it is acknowledged.
 * It checks at the end that every payment counted exactly once.
 */
final class RetryingPayer {
    private final Scene scene;
    private final long payee;
    private final Set<String> unacknowledged = new LinkedHashSet<>();
    private final Map<Integer, String> sent = new HashMap<>();
    private final Map<String, Long> answeredOn = new LinkedHashMap<>();
    private int coins;
    private boolean finishing;

    RetryingPayer(Scene scene, long payee) {
        this.scene = scene;
        this.payee = payee;
        scene.onTick(this::onTickOutput);
    }

    void pay() {
        unacknowledged.add("coin-" + coins++);
        retry();
    }

    void retry() {
        unacknowledged.forEach(key ->
                sent.put(scene.post(key, new ChangeInventoryCommand(payee, Map.of("coin", 1))), key));
    }

    /** Forgets the requests in flight. An answer that was still waiting for its checkpoint never left the server. */
    void onRestart() {
        sent.clear();
        answeredOn.clear();
    }

    private void onTickOutput(TickOutput output) {
        for (var response : output.responses()) {
            String key = sent.remove(response.requestId());
            boolean lostOnTheWay = !finishing && output.tick() % 3 > 0;
            if (key != null && response.refusal() == null && !lostOnTheWay) {
                answeredOn.putIfAbsent(key, response.awaitsSave() ? output.tick() : 0);
            }
        }
        long saved = scene.world().services().dirtyTracker().savedTick();
        unacknowledged.removeIf(key -> answeredOn.getOrDefault(key, Long.MAX_VALUE) <= saved);
    }

    void finishAndCheck() {
        finishing = true;
        retry();
        scene.runUntil(10, unacknowledged::isEmpty);
        assertThat(scene.host(new ChangeInventoryCommand(payee, Map.of()))
                        .inventory()
                        .getOrDefault("coin", 0))
                .as("the coins that were paid")
                .isEqualTo(coins);
    }
}
