package dev.teem.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fuzz targets without a fuzzer, which keeps them working between the long runs of {@link JazzerTest}. */
class MutatedSeedsTest {
    private static final int MUTATIONS = Integer.getInteger("teem.mutations", 200);

    @ParameterizedTest
    @EnumSource
    void seedsAreAcceptedAndTheirMutationsAreAcceptedOrRefused(FuzzedParser parser) throws Exception {
        FuzzTarget target = parser.target();
        List<byte[]> seeds = target.seeds();
        for (byte[] seed : seeds) {
            assertThat(accepts(target, seed)).as(() -> show(seed)).isTrue();
        }

        var mutations = new SeedMutator(seeds);
        long accepted = Stream.generate(mutations::next)
                .limit(MUTATIONS)
                .filter(input -> accepts(target, input))
                .count();

        assertThat(accepted).as("mutations that were accepted").isStrictlyBetween(0L, (long) MUTATIONS);
    }

    private static boolean accepts(FuzzTarget target, byte[] input) {
        try {
            return target.accepts(input);
        } catch (Exception | AssertionError finding) {
            throw new AssertionError(finding + " from the input " + show(input), finding);
        }
    }

    private static String show(byte[] input) {
        var text = new StringBuilder();
        for (byte each : input) {
            text.append(each >= ' ' && each < 0x7F && each != '\\' ? (char) each : "\\x%02x".formatted(each));
        }
        return text.toString();
    }
}
