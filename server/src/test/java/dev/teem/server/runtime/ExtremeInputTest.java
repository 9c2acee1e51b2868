package dev.teem.server.runtime;

import static dev.teem.server.runtime.MessageText.at;
import static dev.teem.server.runtime.MessageText.command;
import static dev.teem.server.runtime.MessageText.message;
import static dev.teem.server.runtime.TestServer.MEADOW;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.teem.client.Point;
import dev.teem.protocol.v1.ClientMessage;
import dev.teem.protocol.v1.HostBatch;
import dev.teem.protocol.v1.HostCommand;
import dev.teem.protocol.v1.Reply;
import dev.teem.server.auth.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The descriptors name the numeric fields, so a field that is added later is tried too. */
class ExtremeInputTest {
    /** The edge of the world, in cells and in positions: the worst that gets past the gateway. */
    private static final int EDGE = 3_999_999;

    private TestServer server;
    private RawClient ann;
    private RawClient host;

    /** A message with one extreme value in it. */
    private record Variant(Message message, Object value) {
        boolean isNotANumber() {
            return value instanceof Float number && !Float.isFinite(number);
        }
    }

    @BeforeEach
    void start(@TempDir Path folder) {
        server = TestServer.start(folder, MEADOW + "buildings: {cottage: {space: meadow, door: [-10, 64, 4]}}\n");
        host = server.raw("host", Role.HOST);
        ann = server.raw("ann", Role.PLAYER);
        ann.request(message("subscribe {}"));
    }

    @AfterEach
    void theWorldStillSavesAndRestores() throws Exception {
        ann.close();
        host.close();
        server.restart();
        server.close();
    }

    @Test
    void aPlayerStaysWhereTheyLastStood() {
        var samples = SampleRequests.around(ann, host);
        for (int kind = 0; kind < samples.playerRequests().size(); kind++) {
            for (int i = 0; i < variants(samples.playerRequests().get(kind)).size(); i++) {
                // A View under an older warp would only be ignored.
                samples = new SampleRequests(
                        samples.player(), ann.scope().warp().getId(), samples.creature(), samples.drop());
                var variant = variants(samples.playerRequests().get(kind)).get(i);
                Reply reply = ann.request(((ClientMessage) variant.message).toBuilder());
                assertThat(reply.hasFailure() || !variant.isNotANumber())
                        .as("%s is refused", variant)
                        .isTrue();
            }
        }

        var body = ann.scope().entity(samples.player()).orElseThrow();
        assertThat(body.pointAt((double) ann.scope().tick()).distanceTo(new Point(0.5, 64, 0.5)))
                .isLessThan(1);
        assertThat(body.motion().getYaw()).isFinite();
    }

    @Test
    void aWatcherIsAnsweredEveryTime() {
        var samples = SampleRequests.around(ann, host);
        for (var variant : variants(samples.watch())) {
            host.request(((ClientMessage) variant.message).toBuilder());
        }

        host.request(samples.watch().toBuilder());

        assertThat(host.scope().entity(samples.creature())).isPresent();
    }

    @Test
    void eachOfAHostsCommandsGetsItsResult() {
        int tried = 0;
        for (int kind = 0; kind < new SampleRequests(1, 1, 2, 3).hostCommands().size(); kind++) {
            int count = variants(new SampleRequests(1, 1, 2, 3).hostCommands().get(kind))
                    .size();
            var targets = freshTargets(count);
            for (int i = 0; i < count; i++) {
                var command = (HostCommand)
                        variants(targets.get(i).hostCommands().get(kind)).get(i).message;
                host.send(ClientMessage.newBuilder()
                        .setRequestId(1000 + i)
                        .setHost(HostBatch.newBuilder().addCommands(command)));
            }
            var variants = variants(targets.get(0).hostCommands().get(kind));
            for (int i = 0; i < count; i++) {
                Reply reply = host.readUpTo(message -> message.getReply().getRequestId() >= 1000)
                        .getReply();
                var variant = variants.get(reply.getRequestId() - 1000);
                boolean refused = reply.hasFailure() || reply.getResults(0).hasFailure();
                assertThat(refused || !variant.isNotANumber())
                        .as("%s is refused", variant)
                        .isTrue();
            }
            tried += count;
        }

        assertThat(tried).isGreaterThan(400);
        long tick = host.batch().getTick();
        ann.readUntil(() -> ann.scope().tick() > tick + 50);
        assertThat(ann.scope()
                        .entity(ann.welcome().getPlayer())
                        .orElseThrow()
                        .state()
                        .getHealth())
                .isEqualTo(20);
    }

    /** One set for each variant, so that none is spared by an earlier one having killed its target. */
    private List<SampleRequests> freshTargets(int count) {
        String spawn = "spawn {space: 'meadow' %s at " + at(2, 64, 0) + "}";
        var made = host.batch(Stream.iterate(0, i -> i < 2 * count + 2, i -> i + 1)
                .map(i -> command(spawn, i % 2 == 0 ? "archetype: 'boar'" : "item: 'meat'"))
                .toArray(HostCommand.Builder[]::new));
        var targets = new ArrayList<SampleRequests>();
        for (int i = 0; i <= count; i++) {
            targets.add(new SampleRequests(
                    ann.welcome().getPlayer(),
                    0,
                    made.getResults(2 * i).getId(),
                    made.getResults(2 * i + 1).getId()));
        }
        return targets;
    }

    private static List<Variant> variants(Message message) {
        var variants = new ArrayList<Variant>();
        for (FieldDescriptor field : message.getDescriptorForType().getFields()) {
            if (field.getName().equals("request_id")) {
                continue;
            }
            if (field.isRepeated()) {
                for (int i = 0; i < message.getRepeatedFieldCount(field); i++) {
                    for (var inner : replacements(field, message.getRepeatedField(field, i))) {
                        variants.add(new Variant(
                                message.toBuilder()
                                        .setRepeatedField(field, i, inner.whole)
                                        .build(),
                                inner.value));
                    }
                }
            } else if (field.getRealContainingOneof() == null || message.hasField(field) || !isMessage(field)) {
                for (var inner : replacements(field, message.getField(field))) {
                    variants.add(new Variant(
                            message.toBuilder().setField(field, inner.whole).build(), inner.value));
                }
            }
        }
        return variants;
    }

    /** What to put into a field, and the extreme value that is somewhere in it. */
    private record Replacement(Object whole, Object value) {}

    private static List<Replacement> replacements(FieldDescriptor field, Object present) {
        return isMessage(field)
                ? variants((Message) present).stream()
                        .map(inner -> new Replacement(inner.message, inner.value))
                        .toList()
                : extremes(field).stream()
                        .map(value -> new Replacement(value, value))
                        .toList();
    }

    private static List<?> extremes(FieldDescriptor field) {
        return switch (field.getJavaType()) {
            case INT -> List.of(Integer.MIN_VALUE, Integer.MAX_VALUE, -1, EDGE, -EDGE, EDGE * 256, -EDGE * 256);
            case LONG -> List.of(Long.MIN_VALUE, Long.MAX_VALUE, -1L, 0L);
            case FLOAT ->
                List.of(
                        Float.NaN,
                        Float.POSITIVE_INFINITY,
                        Float.NEGATIVE_INFINITY,
                        Float.MAX_VALUE,
                        -Float.MAX_VALUE,
                        Float.MIN_VALUE);
            case DOUBLE -> throw new AssertionError("there are no extremes yet for " + field);
            default -> List.of();
        };
    }

    private static boolean isMessage(FieldDescriptor field) {
        return field.getJavaType() == FieldDescriptor.JavaType.MESSAGE;
    }
}
