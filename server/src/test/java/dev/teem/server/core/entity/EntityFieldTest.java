package dev.teem.server.core.entity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.Scene;
import dev.teem.server.save.RandomRecords;
import org.junit.jupiter.api.Test;

class EntityFieldTest {
    @Test
    void anEntityMadeFromASnapshotHasEverySavedField() throws Exception {
        var random = new RandomRecords();
        for (int round = 0; round < 100; round++) {
            var snapshot = random.anySnapshot();

            var entity = snapshot.toPlayer(snapshot.path());

            for (var field : EntityField.SAVED) {
                assertThat(field.valueIn(entity)).as(field.name()).isEqualTo(snapshot.get(field));
            }
        }
    }

    @Test
    void aChangeTellsEveryFieldApart() {
        var drop = Entity.drop(1, "meat", 1, Path.standing(Scene.at(0, 0), 0, 0, 0));
        for (var field : EntityField.ALL) {
            var change = new EntityChange(drop);

            change.mark(field);

            assertThat(EntityField.ALL).filteredOn(change::has).containsExactly(field);
        }
    }
}
