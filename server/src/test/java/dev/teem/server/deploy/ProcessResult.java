package dev.teem.server.deploy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The exit status and the output of a finished process. */
record ProcessResult(int status, String out, String err) {
    /** Starts a process with no input. It is terminated if it runs for more than ten minutes. */
    static CompletableFuture<ProcessResult> start(ProcessBuilder command) throws IOException {
        Path out = Files.createTempFile("teem-out", null);
        Path err = Files.createTempFile("teem-err", null);
        Process process =
                command.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
        return process.onExit()
                .orTimeout(10, TimeUnit.MINUTES)
                .whenComplete((ended, timeout) -> process.destroy())
                .thenApply(ended -> new ProcessResult(ended.exitValue(), readAndDelete(out), readAndDelete(err)));
    }

    static ProcessResult run(ProcessBuilder command) throws IOException {
        return start(command).join();
    }

    private static String readAndDelete(Path file) {
        try {
            String text = Files.readString(file);
            Files.delete(file);
            return text;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
