package dev.teem.server.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.core.entity.EntityField;
import dev.teem.server.core.entity.EntitySnapshot;
import dev.teem.server.save.RandomRecords;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StateHashTest {
    static List<EntityField> savedFields() {
        return EntityField.SAVED;
    }

    @ParameterizedTest
    @MethodSource("savedFields")
    void entitiesThatDifferInOneFieldHaveDifferentHashes(EntityField varied) throws Exception {
        var random = new RandomRecords();
        var base = random.anySnapshot();
        var values = new HashSet<Object>();
        var hashes = new HashSet<Long>();

        for (int round = 0; round < 50; round++) {
            var value = random.anyValueOf(varied);
            var snapshot =
                    EntitySnapshot.of(1, "", "", base.path(), field -> field == varied ? value : base.get(field));
            values.add(value);
            hashes.add(StateHash.of(snapshot.toPlayer(base.path())));
        }

        assertThat(hashes).hasSizeGreaterThan(1).hasSameSizeAs(values);
    }
}
