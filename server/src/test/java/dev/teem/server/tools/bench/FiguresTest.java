package dev.teem.server.tools.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.client.Entity;
import dev.teem.client.Point;
import dev.teem.client.Scope;
import dev.teem.protocol.v1.Appear;
import dev.teem.protocol.v1.Frame;
import dev.teem.protocol.v1.Motion;
import dev.teem.server.runtime.ContentSource;
import java.util.List;
import org.junit.jupiter.api.Test;

class FiguresTest {
    private static final Appear PLAYER =
            at(1, 10).toBuilder().setKind(Appear.Kind.KIND_PLAYER).build();

    @Test
    void aRunUnderNineTenthsOfAFigureFails() {
        var report = new BenchReport("hunt");

        report.addWithTarget("kills", "Kills", 90, 100);
        assertThat(report.failures()).isEmpty();
        report.addWithTarget("pets", "Pets", 89.9, 100);
        report.addWithTarget("scope", "Scope", Double.NaN, 100);

        assertThat(report.failures()).hasSize(2).contains("Pets: 89.9 is under 90% of 100");
        assertThat(report.toJson()).contains("\"kills\":90,\"pets\":89.9,\"scope\":null,\"ok\":false");
        assertThat(report.toTable()).containsPattern("Pets +89.9 of 100");
    }

    @Test
    void anAuditFindsAGhostAMissingCreatureAndAMisplacedOne() {
        var truth = entities(PLAYER, at(2, -64), at(3, 127.9), at(4, 128), at(5, -64.1));

        assertThat(audit(truth, PLAYER, at(2, -64), at(3, 127.9))).isEqualTo(new ReplicaChecker.Comparison(2, 0));
        assertThat(audit(truth, PLAYER, at(2, -64), at(3, 127.9), at(4, 128)))
                .isEqualTo(new ReplicaChecker.Comparison(3, 1));
        assertThat(audit(truth, PLAYER, at(2, -64))).isEqualTo(new ReplicaChecker.Comparison(2, 1));
        assertThat(audit(truth, PLAYER, at(2, -63.99), at(3, 127.9))).isEqualTo(new ReplicaChecker.Comparison(2, 1));
    }

    @Test
    void aMeadowSharesOutEveryCreatureAndHasAbout110InScope() throws Exception {
        var content = ContentSource.READER.readYaml(new MeadowWorkload(7, 100).yaml());

        assertThat(content.placements().values().stream()
                        .mapToInt(plot -> plot.spawner().maxAlive()))
                .containsExactlyInAnyOrder(15, 15, 14, 14, 14, 14, 14);
        assertThat(new MeadowWorkload(200, 10_000).expectedScope()).isEqualTo(112);
    }

    @Test
    void everyWorkloadIsValidContentWithTheDefaultBudgets() throws Exception {
        var defaults = ContentSource.READER.readBundled("valley").world().budgets();
        for (String yaml : List.of(
                CrowdWorkload.WORLD,
                ChurnWorkload.WORLD,
                HuntWorkload.yaml(),
                CityWorkload.yaml(2000, 1),
                AsleepWorkload.yaml(),
                SettleWorkload.WORLD)) {
            assertThat(ContentSource.READER.readYaml(yaml).world().budgets()).isEqualTo(defaults);
        }
    }

    private static ReplicaChecker.Comparison audit(List<Entity> truth, Appear... copy) {
        return ReplicaChecker.compare(entities(copy), truth, 1, PLAYER.getId(), 1);
    }

    private static List<Entity> entities(Appear... appeared) {
        var scope = new Scope();
        scope.apply(
                Frame.newBuilder().setTick(1).addAllAppeared(List.of(appeared)).build());
        return scope.entities();
    }

    private static Appear at(long id, double x) {
        return Appear.newBuilder()
                .setId(id)
                .setKind(Appear.Kind.KIND_CREATURE)
                .setMotion(Motion.newBuilder().setFrom(new Point(x, 64, 0).toPosition()))
                .build();
    }
}
