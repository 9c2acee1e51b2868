package dev.teem.server.core.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Changes;
import dev.teem.server.core.Scene;
import dev.teem.server.core.command.ChangeInventory;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * A simulated host that pays a player one coin with each keyed batch, and retries each batch until it is acknowledged.
 * It checks at the end that every payment counted exactly once.
 */
final class Payments {
    private final Scene scene;
    private final long payee;
    private final Set<String> owed = new LinkedHashSet<>();
    private final Map<Integer, String> sent = new HashMap<>();
    private final Map<String, Long> answeredOn = new LinkedHashMap<>();
    private int coins;
    private boolean settling;

    Payments(Scene scene, long payee) {
        this.scene = scene;
        this.payee = payee;
        scene.onTick(this::hear);
    }

    void pay() {
        owed.add("coin-" + coins++);
        retry();
    }

    void retry() {
        owed.forEach(key -> sent.put(scene.post(key, new ChangeInventory(payee, Map.of("coin", 1))), key));
    }

    /** Forgets the requests in flight. An answer that was still waiting for its checkpoint never left the server. */
    void noteRestart() {
        sent.clear();
        answeredOn.clear();
    }

    private void hear(Changes changes) {
        for (var answer : changes.answers()) {
            String key = sent.remove(answer.requestId());
            boolean lostOnTheWay = !settling && changes.tick() % 3 > 0;
            if (key != null && answer.refusal() == null && !lostOnTheWay) {
                answeredOn.putIfAbsent(key, answer.awaitsSave() ? changes.tick() : 0);
            }
        }
        long saved = scene.world().commons().journal().savedTick();
        owed.removeIf(key -> answeredOn.getOrDefault(key, Long.MAX_VALUE) <= saved);
    }

    void settle() {
        settling = true;
        retry();
        scene.runUntil(10, owed::isEmpty);
        assertThat(scene.host(new ChangeInventory(payee, Map.of())).inventory().getOrDefault("coin", 0))
                .as("the coins that were paid")
                .isEqualTo(coins);
    }
}
