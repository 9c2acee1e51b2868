package dev.teem.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.teem.protocol.v1.Cell;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.ServerMessage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class ClientsAgreeTest {
    private static final List<Double> OFFSETS = List.of(-9.0, 0.0, 0.25, 1.0, 7.6, 19.0, 500.0);

    @BeforeEach
    void needNode() {
        assumeTrue(
                Files.exists(Path.of("typescript/dist/index.js")) || "true".equals(System.getenv("CI")),
                "needs Node, and `npm ci && npm run build` in protocol/typescript");
    }

    @Test
    void theTypeScriptClientSendsTheSameCommandsForTheSameCalls() throws Exception {
        String printed = run(List.of("node", "typescript/test/print-batch.js"));

        assertThat(HostBatch.parseFrom(Base64.getDecoder().decode(printed.strip())))
                .isEqualTo(AllCommandsBatch.EXPECTED);
    }

    @Test
    void theTypeScriptClientBuildsTheSameScopeFromTheSameFrames(@TempDir Path folder) throws Exception {
        Path recording = folder.resolve("frames.bin");
        Scope scope = record(recording);

        JsonNode printed = printScope(recording);

        assertThat(printed.get("tick").asLong()).isEqualTo(scope.tick());
        assertThat(printed.at("/warp/space").asString()).isEqualTo(scope.warp().getSpace());
        assertThat(printed.get("stats").path("armor").asInt(0))
                .isEqualTo(scope.stats().getArmor());
        assertThat(printed.get("inventory")).isEqualTo(JsonMapper.shared().valueToTree(scope.inventory()));
        assertThat(printed.get("entities").size())
                .isEqualTo(scope.entities().size())
                .isGreaterThan(100);
        assertThat(scope.entities())
                .anyMatch(entity -> entity.effects().size() > 1)
                .anyMatch(entity -> entity.state().hasMaxHealth())
                .anyMatch(entity -> !entity.state().hasMaxHealth() && entity.maxHealth() > 0);
        for (JsonNode entity : printed.get("entities")) {
            assertSame(entity, scope.entity(entity.get("id").asLong()).orElseThrow(), scope.tick());
        }
        assertThat(printed.get("chunks").size())
                .isEqualTo(scope.chunks().size())
                .isPositive();
        for (Cell origin : scope.chunks()) {
            String key = origin.getX() + "," + origin.getY() + "," + origin.getZ();
            assertThat(printed.get("chunks").get(key).asString()).isEqualTo(hashOfChunk(scope, origin));
        }
    }

    private static Scope record(Path file) throws Exception {
        var scope = new Scope();
        var frames = new RandomFrames(7);
        try (var out = Files.newOutputStream(file)) {
            for (int i = 0; i < 400; i++) {
                ServerMessage message = frames.nextMessageFor(scope);
                message.writeDelimitedTo(out);
                scope.apply(message);
            }
        }
        return scope;
    }

    private static JsonNode printScope(Path recording) throws Exception {
        var command = new ArrayList<>(List.of("node", "typescript/test/print-scope.js", recording.toString()));
        OFFSETS.forEach(offset -> command.add(offset.toString()));
        return JsonMapper.shared().readTree(run(command));
    }

    private static String run(List<String> command) throws Exception {
        Process node = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(node.getInputStream().readAllBytes(), UTF_8);
        assertThat(node.waitFor()).as(output).isZero();
        return output;
    }

    private static void assertSame(JsonNode printed, Entity entity, long tick) {
        var state = entity.state();
        assertThat(List.of("kind", "archetype", "activity", "name"))
                .map(field -> printed.get(field).asString())
                .containsExactly(entity.kind().name(), entity.archetype(), state.getActivity(), state.getName());
        assertThat(List.of("health", "owner", "carrying", "count"))
                .map(field -> printed.get(field).asLong())
                .containsExactly(
                        (long) state.getHealth(), state.getOwner(), state.getCarrying(), (long) state.getCount());
        assertThat(printed.get("maxHealth").asInt()).isEqualTo(entity.maxHealth());
        assertSameEffects(printed.get("effects"), entity, tick);
        assertThat(printed.get("attributes").size()).isEqualTo(state.getAttributesCount());
        state.getAttributesMap()
                .forEach((key, value) -> assertThat(
                                printed.get("attributes").get(key).asString())
                        .isEqualTo(Base64.getEncoder().encodeToString(value.toByteArray())));
        for (int i = 0; i < OFFSETS.size(); i++) {
            JsonNode units = printed.get("positions").get(i);
            var point = new Point(
                    units.get(0).asDouble() / 256,
                    units.get(1).asDouble() / 256,
                    units.get(2).asDouble() / 256);
            assertThat(point).isEqualTo(entity.pointAt((double) tick + OFFSETS.get(i)));
        }
    }

    private static void assertSameEffects(JsonNode printed, Entity entity, long tick) {
        assertThat(printed.findValuesAsString("name")).isEqualTo(entity.effects());
        for (JsonNode effect : printed) {
            for (int i = 0; i < OFFSETS.size(); i++) {
                assertThat(effect.get("ticksLeft").get(i).asDouble())
                        .isEqualTo(
                                entity.effectTicksLeft(effect.get("name").asString(), (double) tick + OFFSETS.get(i)));
            }
        }
    }

    private static String hashOfChunk(Scope scope, Cell origin) throws Exception {
        var hash = MessageDigest.getInstance("SHA-256");
        var corner = new Point(origin.getX(), origin.getY(), origin.getZ());
        for (int i = 0; i < 4096; i++) {
            String block = scope.block(
                            corner.plus(i & 15, i >> 8, (i >> 4) & 15).cell())
                    .orElseThrow();
            hash.update((block + ",").getBytes(UTF_8));
        }
        return HexFormat.of().formatHex(hash.digest());
    }
}
