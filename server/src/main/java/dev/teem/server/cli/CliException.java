package dev.teem.server.cli;

import dev.teem.server.auth.FileErrorMessages;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;

/** Ends a command with a one-line message and an exit code, for a problem that the user can fix. */
public final class CliException extends Exception {
    public static final int FAILURE = 1;
    public static final int USAGE = 2;

    private static final long serialVersionUID = 1;

    private final int exitCode;

    public CliException(String message) {
        this(FAILURE, message);
    }

    private CliException(int exitCode, String message) {
        super(message);
        this.exitCode = exitCode;
    }

    public static CliException usage(String message) {
        return new CliException(USAGE, message);
    }

    /** Describes an I/O error in words, since some exceptions have only a path as their message. */
    public static String describe(IOException cause) {
        if (cause instanceof AccessDeniedException) {
            return "permission denied for " + cause.getMessage();
        } else if (cause instanceof NoSuchFileException) {
            return cause.getMessage() + " does not exist";
        } else if (cause instanceof FileSystemException ofFile) {
            return ofFile.getFile() + ": " + FileErrorMessages.describe(cause);
        }
        return cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }

    public int exitCode() {
        return exitCode;
    }
}
