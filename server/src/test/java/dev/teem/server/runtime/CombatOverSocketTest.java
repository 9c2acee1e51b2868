package dev.teem.server.runtime;

import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.teem.client.Batch;
import dev.teem.client.ClientListener;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Damage;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Hit;
import dev.teem.protocol.v1.HostEvent;
import dev.teem.protocol.v1.Position;
import dev.teem.protocol.v1.Spawn;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays damage, deaths and locked drops against a real server with the Java client. */
class CombatOverSocketTest {
    private static final Point NEARBY = new Point(2.5, 64, 0.5);

    private final List<HostEvent> events = new CopyOnWriteArrayList<>();
    private TestServer server;
    private TeemClient host;

    @BeforeEach
    void start(@TempDir Path folder) {
        server = TestServer.start(folder, TestServer.MEADOW);
        host = server.host();
        host.addListener(new ClientListener() {
            @Override
            public void onEvent(HostEvent event) {
                events.add(event);
            }
        });
        done(host.listen());
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    private HostEvent awaitEvent(Predicate<HostEvent> wanted) {
        until("the event arrives", () -> events.stream().anyMatch(wanted));
        return events.stream().filter(wanted).findFirst().orElseThrow();
    }

    private static long run(Batch batch) {
        return done(batch.sendOrFail()).get(0).getId();
    }

    @Test
    void aHostLocksATrophyToThoseWhoHurtTheBoar() {
        var ann = server.player("ann");
        long annId = awaitEvent(HostEvent::hasPresence).getPresence().getPlayer();
        var bob = server.player("bob");
        var hitsSeen = new CopyOnWriteArrayList<Hit>();
        bob.addListener(new ClientListener() {
            @Override
            public void onFrame(Frame frame) {
                hitsSeen.addAll(frame.getHitsList());
            }
        });
        long boar = run(host.batch().spawn("meadow", "boar", NEARBY));
        until("Bob sees the boar", () -> bob.scope().entity(boar).isPresent());

        run(host.batch()
                .damage(Damage.newBuilder()
                        .setId(boar)
                        .setAmount(10)
                        .setAttacker(annId)
                        .setNeedsLine(true)
                        .build()));

        var died = awaitEvent(HostEvent::hasDied).getDied();
        assertThat(died.getId()).isEqualTo(boar);
        assertThat(died.getArchetype()).isEqualTo("boar");
        assertThat(died.getAt().getY()).isEqualTo(64 * 256);
        assertThat(died.getKiller()).isEqualTo(annId);
        assertThat(died.getDamageByMap()).containsOnly(entry(annId, 4));
        until("Bob sees the hit", () -> !hitsSeen.isEmpty());
        assertThat(hitsSeen).containsExactly(awaitEvent(HostEvent::hasHit).getHit());
        assertThat(hitsSeen.get(0)).extracting(Hit::getAmount, Hit::getDealt).containsExactly(10, 4);

        long trophy = run(host.batch()
                .drop("meadow", "trophy", 1, NEARBY, died.getDamageByMap().keySet(), 60_000));
        assertThatThrownBy(() -> done(bob.pickUp(trophy))).hasMessageContaining("locked to other players");
        done(ann.pickUp(trophy));

        run(host.batch().damage(annId, 1000));
        assertThat(awaitEvent(HostEvent::hasRevived).getRevived().getPlayer()).isEqualTo(annId);
    }

    @Test
    void badLocksAndLinesAreRefusedByName() {
        var creature =
                Spawn.newBuilder().setSpace("meadow").setArchetype("boar").setAt(Position.getDefaultInstance());

        assertRefused(host.batch().spawn(creature.addLockedTo(5).setLockTicks(9).build()), "are for an item");
        assertRefused(lockedDrop(List.of(5L), 0), "both locked_to and lock_ticks");
        assertRefused(lockedDrop(List.of(), 9), "both locked_to and lock_ticks");
        assertRefused(lockedDrop(List.of(5L), -1), "lock_ticks");
        assertRefused(lockedDrop(List.of(0L), 9), "locked_to has the id 0");
        assertRefused(lockedDrop(Collections.nCopies(1025, 5L), 9), "locked_to has more than 1024");
        assertRefused(
                host.batch()
                        .damage(Damage.newBuilder()
                                .setId(5)
                                .setAmount(1)
                                .setNeedsLine(true)
                                .build()),
                "needs_line takes an attacker");
    }

    private Batch lockedDrop(List<Long> lockedTo, int lockTicks) {
        return host.batch()
                .spawn(Spawn.newBuilder()
                        .setSpace("meadow")
                        .setItem("gem")
                        .setAt(Position.getDefaultInstance())
                        .addAllLockedTo(lockedTo)
                        .setLockTicks(lockTicks)
                        .build());
    }

    private static void assertRefused(Batch batch, String reason) {
        assertThatThrownBy(() -> run(batch)).hasMessageContaining(reason);
    }
}
