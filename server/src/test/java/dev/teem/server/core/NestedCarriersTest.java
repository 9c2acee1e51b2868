package dev.teem.server.core;

import static dev.teem.server.core.Scene.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.building.AdmitOptions;
import dev.teem.server.core.building.Occupancy;
import dev.teem.server.core.building.OccupancyRecord;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.AdmitCommand;
import dev.teem.server.core.command.host.SpawnCommand;
import dev.teem.server.core.entity.Entity;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NestedCarriersTest {
    private final Scene scene = Scene.meadow();

    private List<Entity> wagons(int count) {
        var wagons = new ArrayList<Entity>();
        while (wagons.size() < count) {
            var batch = Stream.generate(() -> new SpawnCommand("meadow", "post", "", 0, at(5, 0), true, false, 0))
                    .limit(Math.min(1000, count - wagons.size()));
            scene.batch(batch.toArray(Command[]::new)).forEach(result -> wagons.add(scene.entity(result.id())));
        }
        return wagons;
    }

    private static AdmitCommand admit(Entity passenger, Entity carrier) {
        return new AdmitCommand(passenger.id(), "", carrier.id(), new AdmitOptions(false, 0, 0, true));
    }

    /** Puts each wagon into the one before it. */
    private List<Entity> nest(int count) {
        var wagons = wagons(count);
        IntStream.range(1, count).forEach(i -> scene.host(admit(wagons.get(i), wagons.get(i - 1))));
        return wagons;
    }

    @Test
    void anAdmissionPastTheLimitIsRefusedFromEitherEnd() {
        var nest = nest(Occupancy.MAX_NESTING + 1);
        var spare = wagons(1).get(0);

        assertThat(scene.refusalOf(admit(spare, nest.get(Occupancy.MAX_NESTING)))
                        .message())
                .contains("carriers nest at most 16 deep");
        assertThat(scene.refusalOf(admit(nest.get(0), spare)).message()).contains("carriers nest at most 16 deep");
        assertThat(scene.refusalOf(admit(nest.get(0), nest.get(9))).message()).contains("cycle");

        scene.host(admit(nest.get(Occupancy.MAX_NESTING), nest.get(0)));
        scene.host(admit(nest.get(0), spare));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSavedNestOverTheLimitLoadsWholeInLinearWork(boolean outermostFirst) {
        var wagons = wagons(10_000);
        var occupancy = scene.systems().occupancy();
        for (int i = 1; i < wagons.size(); i++) {
            int inner = outermostFirst ? i : wagons.size() - i;
            occupancy.restore(
                    wagons.get(inner),
                    new OccupancyRecord("", wagons.get(inner - 1).id(), OccupancyRecord.NO_BED, 0, 0, true),
                    null);
        }
        assertThat(occupancy.nestingSteps()).isLessThan(20L * wagons.size());

        scene.runTicks(1).restart();
        scene.runUntil(10, () -> scene.systems().occupancy().size() == wagons.size() - 1);

        var restored = scene.systems().occupancy();
        assertThat(restored.nestingSteps()).isLessThan(20L * wagons.size());
        for (int i = 1; i < wagons.size(); i++) {
            assertThat(restored.recordOf(scene.entity(wagons.get(i).id())).carrier())
                    .isEqualTo(wagons.get(i - 1).id());
        }
    }
}
