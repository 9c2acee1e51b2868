package dev.teem.server.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;

/** The exit code and the output of a {@code teem} command that ran inside the test's own JVM. */
record Run(int exitCode, String out, String err) {
    static Run of(Object... arguments) {
        return with(Map.of(), arguments);
    }

    static Run with(Map<String, String> environment, Object... arguments) {
        return fed("", environment, arguments);
    }

    static Run fed(String input, Map<String, String> environment, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        var in = new BufferedReader(new StringReader(input));
        var shell = new Shell(environment, in, new PrintWriter(out, true), new PrintWriter(err, true), false);
        int exitCode =
                Teem.run(shell, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Run(exitCode, out.toString(), err.toString());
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
