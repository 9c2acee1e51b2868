package dev.teem.storage;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A manifest whose last record a power cut left partly unwritten. RocksDB refuses such a file, but accepts it without
 * that record. Nothing is lost, because RocksDB deletes the files that a record replaces only after syncing it.
 */
record TornManifest(Path file, long intactBytes) {
    /**
     * Writes the manifest without its torn record into another folder, so that the world can be read without changing
     * its own folder.
     */
    void copyIntactPart(Path folder) throws IOException {
        Files.copy(file.resolveSibling("CURRENT"), folder.resolve("CURRENT"));
        Path copy = folder.resolve(file.getFileName());
        try (var out =
                Files.newOutputStream(copy)) { // Unlike a copied file, it is writable even if the original is not.
            Files.copy(file, out);
        }
        truncate(copy);
    }

    void dropTornRecord() throws IOException {
        truncate(file);
    }

    private void truncate(Path manifest) throws IOException {
        try (var channel = FileChannel.open(manifest, StandardOpenOption.WRITE)) {
            channel.truncate(intactBytes).force(true);
        }
    }
}
