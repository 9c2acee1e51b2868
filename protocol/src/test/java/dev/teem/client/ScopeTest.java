package dev.teem.client;

import static dev.teem.client.ProtoText.frame;
import static dev.teem.client.ProtoText.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.teem.protocol.v1.EntityState;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScopeTest {
    private static final String STONE =
            "chunks { origin { x: -16 } palette: ['stone', 'air'] runs: [0, 256, 1, 3840] }";

    private final Scope scope = new Scope();

    @Test
    void anEntityFollowsItsLegs() {
        scope.apply(frame("""
                tick: 101 appeared { id: 5 motion { from { x: 256 } elapsed: 1 yaw: 45
                  legs { dx: -10 ticks: 3 } legs { ticks: 2 } legs { dy: 512 } legs { dz: 256 ticks: 4 } } }"""));
        Entity boar = scope.entity(5).orElseThrow();

        assertThat(boar.pointAt(90)).isEqualTo(new Point(1, 0, 0));
        assertThat(boar.positionAt(101).getX()).isEqualTo(252);
        assertThat(boar.pointAt(101.5).x() * 256).isEqualTo(250.5);
        assertThat(boar.pointAt(104.5).y()).isZero();
        assertThat(boar.pointAt(105).y()).isEqualTo(2);
        assertThat(boar.pointAt(999)).isEqualTo(new Point(246 / 256.0, 2, 1));
        assertThat(new float[] {boar.yawAt(101), boar.yawAt(104), boar.yawAt(106), boar.yawAt(999)})
                .containsExactly(-90, 45, 0, 45);
    }

    @Test
    void wholeTicksRoundDownAnywhereInTheWorld() {
        var random = new Random(1);
        for (int i = 0; i < 500; i++) {
            int start = random.nextInt(-1_000_000_000, 1_000_000_000);
            int delta = random.nextInt(-1_000_000_000, 1_000_000_000);
            int ticks = random.nextInt(1, 100_000);
            long elapsed = random.nextInt(ticks + 1);
            scope.apply(frame("reset: true appeared { id: 1 motion { from { z: %d } legs { dz: %d ticks: %d } } }"
                    .formatted(start, delta, ticks)));
            long z = scope.entity(1).orElseThrow().positionAt(elapsed).getZ();
            assertThat(z).isEqualTo(start + Math.floorDiv(delta * elapsed, ticks));
        }
    }

    @Test
    void aChangeKeepsWhatItLeavesOutAndAnEmptyAttributeIsRemoved() {
        scope.apply(frame("appeared { id: 5 state { health: 9 name: 'Tusk' attributes { key: 'mood' value: 'x' } } }"));
        scope.apply(frame("changes { id: 5 health: 0 attributes { key: 'mood' value: '' } }"));
        assertThat(scope.entity(5).orElseThrow().state())
                .isEqualTo(ProtoText.parse("id: 5 health: 0 name: 'Tusk'", EntityState.class));
    }

    @Test
    void maximumHealthIsTheLastSentOrElseACreaturesInTheLatestCatalog() {
        scope.apply(message("welcome { catalog { archetypes { key: 'wolf' value { max_health: 12 } } } }"));
        scope.apply(frame("""
                appeared { id: 1 kind: KIND_CREATURE archetype: 'wolf' }
                appeared { id: 2 kind: KIND_CREATURE archetype: 'wolf' variant: 'alpha' state { max_health: 40 } }
                appeared { id: 3 kind: KIND_PLAYER archetype: 'wolf' state { max_health: 20 } }
                appeared { id: 4 kind: KIND_DROP archetype: 'wolf' }"""));
        assertThat(scope.entities()).map(Entity::maxHealth).containsExactly(12, 40, 20, 0);

        scope.apply(message("catalog { archetypes { key: 'wolf' value { max_health: 15 } } }"));
        assertThat(scope.entities()).map(Entity::maxHealth).containsExactly(15, 40, 20, 0);

        scope.apply(frame("motions { id: 1 } changes { id: 2 max_health: 15 } changes { id: 3 health: 1 }"));
        assertThat(scope.entities()).map(Entity::maxHealth).containsExactly(15, 15, 20, 0);
    }

    @Test
    void effectsMergeByNameAndEachCountsDownFromTheFrameThatSentIt() {
        scope.apply(frame("""
                tick: 100
                appeared { id: 5 state { effects { key: 'poison' value: 120 } effects { key: 'chill' value: 80 } } }"""));
        scope.apply(frame("tick: 110 motions { id: 5 } changes { id: 5 effects { key: 'chill' value: 80 } }"));
        Entity poisoned = scope.entity(5).orElseThrow();
        scope.apply(frame("tick: 130 changes { id: 5 effects { key: 'poison' value: 0 } }"));
        Entity cured = scope.entity(5).orElseThrow();

        assertThat(poisoned.effects()).containsExactly("chill", "poison");
        assertThat(poisoned.effectTicksLeft("poison", 120.5)).isEqualTo(99.5);
        assertThat(poisoned.effectTicksLeft("chill", 120)).isEqualTo(70);
        assertThat(poisoned.effectTicksLeft("chill", 999)).isZero();
        assertThat(cured.effects()).containsExactly("chill");
        assertThat(cured.state().getEffectsMap()).containsOnlyKeys("chill");
        assertThat(cured.effectTicksLeft("poison", 130)).isZero();
    }

    @Test
    void theFeaturesAreThoseOfTheLatestWelcome() {
        scope.apply(message("welcome { features: 'combat' }"));
        assertThat(scope.hasFeature("combat")).isTrue();
        scope.apply(message("welcome {}"));
        assertThat(scope.hasFeature("combat")).isFalse();
    }

    @Test
    void oneIdCanVanishAndAppearInAFrameAndAHitCanNameAnyone() {
        scope.apply(frame("appeared { id: 5 archetype: 'boar' }"));
        scope.apply(frame("vanished { id: 5 } appeared { id: 5 archetype: 'wolf' } hits { id: 8 attacker: 9 }"));
        assertThat(scope.entities()).map(Entity::archetype).containsExactly("wolf");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            appeared { id: 5 }                           | Appear for the known entity 5
            motions { id: 6 }                            | Motion for the unknown entity 6
            changes { id: 6 }                            | change for the unknown entity 6
            vanished { id: 6 }                           | Vanish for the unknown entity 6
            dropped_chunks {}                            | unknown chunk
            block_changes {}                             | unknown chunk
            chunks { palette: "air" runs: [0, 4095] }    | fewer than 4096
            chunks { palette: "air" runs: [0, 4097] }    | more than 4096
            chunks { palette: "air" runs: [1, 4096] }    | outside its palette
            chunks { palette: "air" runs: [0] }          | no length
            chunks { origin { x: 1 } }                   | multiple of 16
            """)
    void aFrameThatContradictsTheCopyIsAnError(String text, String fault) {
        scope.apply(frame("appeared { id: 5 }"));
        assertThatThrownBy(() -> scope.apply(frame(text)))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining(fault);
    }

    @Test
    void blocksAreFoundAndEditedBelowZero() {
        scope.apply(frame(STONE + "block_changes { cell { x: -15 y: 1 } block: 'gold' }"));
        assertThat(scope.block(new Point(-0.5, 0, 15).cell())).contains("stone");
        assertThat(scope.block(new Point(-16, 1, 0).cell())).contains("air");
        assertThat(scope.block(new Point(-15, 1, 0).cell())).contains("gold");
        assertThat(scope.block(new Point(-17, 0, 0).cell())).isEmpty();
    }

    @Test
    void aResetForgetsEntitiesChunksAndItems() {
        scope.apply(frame(STONE + "appeared { id: 5 } inventory { key: 'bone' value: 2 }"));
        scope.apply(frame("reset: true inventory { key: 'hide' value: 1 }"));
        assertThat(scope.entities()).isEmpty();
        assertThat(scope.chunks()).isEmpty();
        assertThat(scope.inventory()).isEqualTo(Map.of("hide", 1));
    }

    @Test
    void withoutSurroundingsItKeepsOnlyThePlayersOwnFacts() {
        var light = new Scope(false);
        light.apply(frame(STONE + "appeared { id: 5 } warp { id: 3 }"));
        assertThat(light.entities()).isEmpty();
        assertThat(light.chunks()).isEmpty();
        assertThat(light.warp().getId()).isEqualTo(3);
    }

    @Test
    void theClockBelievesAnEarlyFrameAndDoubtsALateOne() {
        var clock = new ServerClock();
        long second = 1_000_000_000;
        clock.start(100, 20, 0);
        clock.observe(125, second);
        assertThat(clock.tickAt(second)).isEqualTo(125);
        clock.observe(135, 2 * second);
        assertThat(clock.tickAt(2 * second)).isBetween(144.0, 145.0);
        clock.observe(136, 9 * second);
        assertThat(clock.tickAt(9 * second)).isEqualTo(136);
    }
}
