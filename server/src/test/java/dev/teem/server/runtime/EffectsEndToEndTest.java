package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static dev.teem.server.runtime.TestServer.done;
import static dev.teem.server.runtime.TestServer.until;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.Stats;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Effects and maximum health, from a host's commands to a player's copy of the world, over real sockets. */
class EffectsEndToEndTest {
    private static final String WORLD = MEADOW + """
            ---
            effects: {chill: {lasts: 10m, multiply: {speed: 0.5}}}
            archetypes: {ox: {behavior: still, health: 30}}
            """;

    private TestServer server;
    private TeemClient host;
    private TeemClient ann;
    private long ox;

    @BeforeEach
    void start(@TempDir Path folder) {
        server = TestServer.start(folder, WORLD);
        host = server.host();
        ann = server.player("ann");
        ox = done(host.batch().spawn("meadow", "ox", new Point(3, 64, 0)).sendOrFail())
                .get(0)
                .getId();
        until("Ann sees the ox", () -> ann.scope().entity(ox).isPresent());
    }

    @AfterEach
    void stop() throws Exception {
        server.close();
    }

    private Entity oxSeenBy(TeemClient player) {
        return player.scope().entity(ox).orElseThrow();
    }

    private void setMaxHealth(int maxHealth) {
        done(host.batch()
                .setStats(ox, Stats.newBuilder().setMaxHealth(maxHealth).build())
                .sendOrFail());
    }

    @Test
    void everyClientKnowsTheTickOnWhichAnEffectEnds() {
        assertThat(ann.scope().hasFeature("combat")).isTrue();

        done(host.batch().applyEffect(ox, "chill").sendOrFail());
        until("Ann sees the effect", () -> oxSeenBy(ann).effects().contains("chill"));
        var bob = server.player("bob");
        until("Bob sees the ox", () -> bob.scope().entity(ox).isPresent());

        long endTick = server.ask(
                world -> world.spaces().findEntity(ox).effects().get("chill").endTick());
        assertThat(oxSeenBy(ann).effectTicksLeft("chill", endTick - 5.0)).isEqualTo(5);
        assertThat(oxSeenBy(bob).effectTicksLeft("chill", endTick - 5.0)).isEqualTo(5);

        done(host.batch().removeEffect(ox, "chill").sendOrFail());
        until("the effect is gone", () -> oxSeenBy(ann).effects().isEmpty());
    }

    @Test
    void aSlowedPlayerIsToldTheirSpeedUntilTheEffectRunsOut() {
        long id = ann.scope().welcome().getPlayer();

        done(host.batch().applyEffect(id, "chill").sendOrFail());
        until("Ann is slow", () -> ann.scope().stats().getSpeed() == 4);
        done(host.batch().applyEffect(id, "chill", ox, 2).sendOrFail());

        until("Ann is fast again", () -> ann.scope().stats().getSpeed() == 8);
        assertThat(ann.scope().entity(id).orElseThrow().effects()).isEmpty();
    }

    @Test
    void theMaximumHealthIsSentOnlyWhereTheCatalogDoesNotGiveIt() {
        var avatar = ann.scope().entity(ann.scope().welcome().getPlayer()).orElseThrow();
        assertThat(avatar.maxHealth()).isEqualTo(ann.scope().stats().getMaxHealth());
        assertThat(oxSeenBy(ann).state().hasMaxHealth()).isFalse();

        setMaxHealth(50);
        until("Ann sees the override", () -> oxSeenBy(ann).maxHealth() == 50);
        var bob = server.player("bob");
        until("Bob sees the ox", () -> bob.scope().entity(ox).isPresent());
        assertThat(oxSeenBy(bob).maxHealth()).isEqualTo(50);

        done(host.batch().clearStats(ox, "max_health").sendOrFail());
        until("Ann sees the content's value", () -> oxSeenBy(ann).maxHealth() == 30);
    }

    @Test
    void anOverrideThatEqualedTheCatalogIsSentWhenAReloadChangesTheCatalog() {
        setMaxHealth(30);

        server.write(WORLD.replace("health: 30", "health: 12"));
        assertThat(server.console(Role.ADMIN, "reload").statusCode()).isEqualTo(200);

        until("Ann is told the maximum", () -> oxSeenBy(ann).state().hasMaxHealth());
        assertThat(oxSeenBy(ann).maxHealth()).isEqualTo(30);
    }

    @Test
    void theMaximumIsSentForACreatureWhoseArchetypeAReloadRemoved() {
        server.write(MEADOW);
        assertThat(server.console(Role.ADMIN, "reload").statusCode()).isEqualTo(200);

        until("Ann is told the maximum", () -> oxSeenBy(ann).state().hasMaxHealth());
        var bob = server.player("bob");
        until("Bob sees the ox", () -> bob.scope().entity(ox).isPresent());
        assertThat(oxSeenBy(ann).maxHealth()).isEqualTo(30);
        assertThat(oxSeenBy(bob).maxHealth()).isEqualTo(30);
    }

    @Test
    void fieldsThatCannotBeSetAreRefusedByName() {
        var reply = server.raw("other", Role.HOST)
                .batch(
                        command("set_state {id: %d max_health: 9}", ox),
                        command("set_state {id: %d effects {key: 'chill' value: 9}}", ox),
                        command("set_stats {id: %d clear: 'maxHealth'}", ox));

        assertThat(reply.getResults(0).getFailure().getMessage()).contains("`max_health`", "SetStats");
        assertThat(reply.getResults(1).getFailure().getMessage()).contains("`effects`", "ApplyEffect");
        assertThat(reply.getResults(2).getFailure().getMessage()).contains("`maxHealth`", "max_health");
    }
}
