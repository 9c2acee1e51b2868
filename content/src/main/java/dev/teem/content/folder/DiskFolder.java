package dev.teem.content.folder;

import dev.teem.content.format.ErrorCollector;
import dev.teem.content.format.SourceLocation;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * A world's content folder on disk. It caches the files that it reads, so each reading of the content needs a new
 * instance. Symbolic links are followed and names that start with a dot are skipped, so each file of a Kubernetes
 * ConfigMap mount is read once.
 */
public final class DiskFolder implements Folder {
    /** The most files and folders below the root, apart from those whose names start with a dot. */
    public static final int MAX_ENTRIES = 100_000;

    private static final int READ_BYTES = 1 << 16;

    private final Path root;
    private final int maxEntries;
    private final SortedMap<String, byte[]> filesRead = new TreeMap<>();
    private int entriesSeen;

    public DiskFolder(Path root) {
        this(root, MAX_ENTRIES);
    }

    DiskFolder(Path root, int maxEntries) {
        this.root = root;
        this.maxEntries = maxEntries;
    }

    @Override
    public List<String> yamlFiles(ErrorCollector errors) {
        var found = new TreeSet<String>();
        if (Files.isDirectory(root)) {
            collect("", new HashSet<>(), found, errors);
        } else {
            reportUnreadable("", Files.exists(root) ? "is a file; a world is a folder" : "no such folder", errors);
        }
        if (entriesSeen > maxEntries) {
            reportUnreadable("", "holds more than the limit of " + maxEntries + " files and folders", errors);
            return List.of();
        }
        return List.copyOf(found);
    }

    private void collect(String path, Set<Path> seen, Set<String> found, ErrorCollector errors) {
        Path entry = root.resolve(path);
        try {
            if (Files.isDirectory(entry)) {
                if (seen.add(entry.toRealPath())) {
                    for (String name : namesIn(entry)) {
                        collect(path.isEmpty() ? name : path + "/" + name, seen, found, errors);
                    }
                }
            } else if (Folder.isYaml(path) && seen.add(entry.toRealPath())) {
                found.add(path);
            }
        } catch (IOException e) {
            reportUnreadable(path, cause(e), errors);
        }
    }

    private List<String> namesIn(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            List<String> names = entries.map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .limit(Math.max(0, maxEntries + 1 - entriesSeen))
                    .sorted()
                    .toList();
            entriesSeen += names.size();
            return names;
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private void reportUnreadable(String path, String cause, ErrorCollector errors) {
        errors.addUnreadable(SourceLocation.startOf(displayPath(path)), cause);
    }

    @Override
    public byte[] bytes(String path, int maxBytes, LongConsumer beforeReading) throws IOException {
        byte[] bytes = filesRead.get(path);
        if (bytes == null) {
            bytes = readBounded(path, maxBytes, beforeReading);
            filesRead.put(path, bytes);
        }
        return bytes;
    }

    private byte[] readBounded(String path, int maxBytes, LongConsumer beforeReading) throws IOException {
        Path file = resolve(path);
        // Opening a pipe would wait for ever.
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new IOException("is not a regular file");
        }
        long size;
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            size = channel.size();
            if (size <= maxBytes) {
                beforeReading.accept(size);
                return readFully(channel, (int) size);
            }
        } catch (IOException e) {
            throw new IOException(cause(e), e);
        }
        throw Folder.tooLarge(maxBytes);
    }

    /** Reads in pieces, because the JDK copies each read through a native buffer of the same size. */
    private static byte[] readFully(SeekableByteChannel channel, int size) throws IOException {
        InputStream in = Channels.newInputStream(channel);
        byte[] bytes = new byte[size];
        for (int offset = 0; offset < size; offset += READ_BYTES) {
            int length = Math.min(READ_BYTES, size - offset);
            if (in.readNBytes(bytes, offset, length) < length) {
                throw new IOException("it became shorter while it was read");
            }
        }
        return bytes;
    }

    @Override
    public void requireInside(String path) throws IOException {
        Path file = resolve(path);
        if (Files.exists(file) && !file.toRealPath().startsWith(root.toRealPath())) {
            throw new IOException("is a link that leads outside the content folder; copy the file into the folder");
        }
    }

    private Path resolve(String path) throws IOException {
        try {
            return root.resolve(path);
        } catch (InvalidPathException e) {
            throw new IOException("is not a valid path", e);
        }
    }

    private static String cause(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "does not exist";
        }
        return "cannot be read: " + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage());
    }

    @Override
    public String displayPath(String path) {
        String shown = root.resolve(path).toString();
        return shown.isEmpty() ? "." : shown;
    }

    public SortedMap<String, byte[]> filesRead() {
        return Collections.unmodifiableSortedMap(filesRead);
    }
}
