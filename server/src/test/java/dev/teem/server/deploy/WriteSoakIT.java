package dev.teem.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.teem.client.Batch;
import dev.teem.client.Point;
import dev.teem.client.TeemClient;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Result;
import dev.teem.protocol.v1.Spawn;
import dev.teem.server.auth.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class WriteSoakIT {
    private static final int CREATURES = 1000;
    private static final int WRITES_A_ROUND = 200;
    private static final int ROUNDS_A_SAMPLE = 100;
    private static final int SAMPLES = 16;

    private final Random random = new Random(1);

    /** Saves 1.3 GB that does not compress, over three times the container's memory. */
    @Test
    void residentMemoryLevelsOffUnderALongRunOfWrites(@TempDir Path content) throws Exception {
        ContainerImage.require();
        try (var fixture = new ContainerFixture(content)) {
            TeemContainer server = fixture.serve(fixture.newVolume());
            TeemClient host = fixture.join(server, "game", Role.HOST);
            List<Result> creatures = spawnSaved(host);

            var residentMib = new ArrayList<Long>();
            for (int round = 1; round <= SAMPLES * ROUNDS_A_SAMPLE; round++) {
                rewriteSome(host, creatures);
                if (round % ROUNDS_A_SAMPLE == 0) {
                    residentMib.add(residentMib(server));
                }
            }

            System.out.println("Resident MiB: " + residentMib);
            long firstHalf = Collections.max(residentMib.subList(0, SAMPLES / 2));
            assertThat(Collections.max(residentMib)).as("%s", residentMib).isLessThan(firstHalf + 32);
            assertThat(server.terminate()).isZero();
        }
    }

    private static List<Result> spawnSaved(TeemClient host) {
        Batch batch = host.batch();
        for (int i = 0; i < CREATURES; i++) {
            batch.add(HostCommand.newBuilder()
                    .setSpawn(Spawn.newBuilder()
                            .setSpace(ContainerFixture.SPACE)
                            .setArchetype("troll")
                            .setAt(new Point(-i % 32, 64, i % 31).toPosition())
                            .setSaved(true)));
        }
        return batch.sendOrFail().join();
    }

    private void rewriteSome(TeemClient host, List<Result> creatures) {
        Batch batch = host.batch();
        int first = random.nextInt(CREATURES);
        byte[] noise = new byte[4000];
        for (int i = 0; i < WRITES_A_ROUND; i++) {
            random.nextBytes(noise);
            batch.setAttribute(creatures.get((first + i) % CREATURES).getId(), "noise", ByteString.copyFrom(noise));
        }
        batch.sendOrFail().join();
    }

    private static long residentMib(TeemContainer server) throws IOException, InterruptedException {
        return Long.parseLong(server.exec("grep", "VmRSS", "/proc/1/status").replaceAll("\\D", "")) / 1024;
    }
}
