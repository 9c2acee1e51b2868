package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.Teem;
import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;

/** The exit code and the output of a {@code teem} command that ran inside the test's own JVM. */
record CliResult(int exitCode, String out, String err) {
    static CliResult of(Object... arguments) {
        return with(Map.of(), arguments);
    }

    static CliResult with(Map<String, String> environment, Object... arguments) {
        return withInput("", environment, arguments);
    }

    static CliResult withInput(String input, Map<String, String> environment, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        var in = new BufferedReader(new StringReader(input));
        var cli = new CliContext(environment, in, new PrintWriter(out, true), new PrintWriter(err, true), false);
        int exitCode =
                Teem.run(cli, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new CliResult(exitCode, out.toString(), err.toString());
    }

    /** Asserts that the command succeeded, and returns its standard output. */
    String succeeded() {
        assertThat(exitCode).as(err).isZero();
        return out.strip();
    }

    void failedWith(int code, String words) {
        assertThat(err).hasLineCount(1).startsWith("teem: ").contains(words);
        assertThat(exitCode).as(err).isEqualTo(code);
    }
}
