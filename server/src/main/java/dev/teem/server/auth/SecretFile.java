package dev.teem.server.auth;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;

/** Generates, reads and writes the file that holds the token-signing secret when the operator has configured none. */
final class SecretFile {
    private static final SecureRandom RANDOM = new SecureRandom();

    private SecretFile() {}

    static Optional<String> read(Path file) throws IOException {
        try {
            return Optional.of(Files.readString(file).strip());
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new IOException("cannot read " + file + ": " + FileErrorMessages.describe(e), e);
        }
    }

    static String generate() {
        byte[] random = new byte[32];
        RANDOM.nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    /** Creates the file atomically. If two processes race, the first one's file is kept. */
    static void create(Path file, String secret) throws IOException {
        try {
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            // A temporary file is readable by its owner only, from its first moment.
            Path draft = Files.createTempFile(folder, Secrets.FILE_NAME, ".tmp");
            try {
                Files.writeString(draft, secret, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                publish(draft, file);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + FileErrorMessages.describe(e), e);
        }
    }

    private static void publish(Path draft, Path file) throws IOException {
        try {
            // Unlike a rename, a link never replaces what another process has just put there.
            Files.createLink(file, draft);
        } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
            if (!Files.exists(file)) {
                Files.move(draft, file);
            }
        }
    }
}
