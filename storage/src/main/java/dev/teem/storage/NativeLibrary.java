package dev.teem.storage;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/**
 * Loads RocksDB's native library: from the folder that the system property {@code teem.native.dir} names, or from {@code
 * java.library.path}, or else from one copy for each user and build in the temp folder. RocksDB's own loader would
 * unpack a new copy at each start and leave it behind when killed.
 */
public final class NativeLibrary {
    private static final String RESOURCE = Environment.getJniLibraryFileName("rocksdb");

    /** The name that {@link RocksDB#loadLibrary(List)} looks for, which is not the name in the jar. */
    private static final String FILE = Environment.getJniLibraryFileName("rocksdbjni");

    private static boolean loaded;

    private NativeLibrary() {}

    /**
     * Loads the library if it is not loaded yet. Opening a store does this too, but calling it early on another thread
     * shortens startup.
     */
    public static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            Optional<Path> folder = installed();
            if (folder.isEmpty()) {
                folder = cached();
            }
            if (folder.isPresent()) {
                RocksDB.loadLibrary(List.of(folder.get().toAbsolutePath().toString()));
            } else {
                RocksDB.loadLibrary();
            }
            loaded = true;
        } catch (IOException | UnsatisfiedLinkError e) {
            throw new StorageException(
                    StorageException.Reason.UNAVAILABLE,
                    "cannot load RocksDB's native library (" + e
                            + "); set -Djava.io.tmpdir to a folder that is writable and not mounted noexec",
                    e);
        }
    }

    /** Unpacks this platform's library into a folder, for {@code teem.native.dir} to name later. Returns the file. */
    public static synchronized Path unpack(Path folder) throws IOException {
        Files.createDirectories(folder);
        Path library = folder.resolve(FILE);
        Path unfinished = folder.resolve("unfinished.tmp");
        try (var turn = FileChannel.open(
                        folder.resolve("unpack.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                InputStream packed = resource().openStream()) {
            turn.lock();
            Files.copy(packed, unfinished, StandardCopyOption.REPLACE_EXISTING);
            Files.move(unfinished, library, StandardCopyOption.ATOMIC_MOVE);
        }
        return library;
    }

    private static Optional<Path> installed() {
        String folders = System.getProperty("teem.native.dir", "")
                + File.pathSeparator
                + System.getProperty("java.library.path", "");
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(folders)
                .filter(folder -> !folder.isEmpty())
                .map(Path::of)
                .filter(folder -> Files.isRegularFile(folder.resolve(FILE)))
                .findFirst();
    }

    /**
     * Returns the folder of this user's copy in the temp folder, unpacking it if necessary. Returns empty if no copy
     * can be kept safely.
     */
    private static Optional<Path> cached() throws IOException {
        if (!(resource().openConnection() instanceof JarURLConnection jar)) {
            return Optional.empty();
        }
        String user = System.getProperty("user.name", "").replaceAll("\\W", "_");
        Path home = Path.of(System.getProperty("java.io.tmpdir"), "teem-native-" + user);
        if (!makePrivate(home)) {
            return Optional.empty();
        }
        long checksum = jar.getJarEntry().getCrc();
        Path folder = home.resolve(Long.toHexString(checksum));
        Path library = folder.resolve(FILE);
        if (!Files.isRegularFile(library) || checksumOf(library) != checksum) {
            unpack(folder);
        }
        return Optional.of(folder);
    }

    /**
     * Creates the folder if necessary, and returns whether only this user can access it. The temp folder is shared, and
     * code must not be loaded from where another user could have put it.
     */
    private static boolean makePrivate(Path folder) throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder); // On Windows each user has a temp folder of their own.
            return true;
        }
        Set<PosixFilePermission> ownerOnly = PosixFilePermissions.fromString("rwx------");
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(ownerOnly));
        }
        Path ours = Files.createTempFile("teem-owner", null); // In a container the user may have no name to look up.
        try {
            return Files.getOwner(folder, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(ours))
                    && Files.getPosixFilePermissions(folder, LinkOption.NOFOLLOW_LINKS)
                            .equals(ownerOnly);
        } finally {
            Files.delete(ours);
        }
    }

    private static long checksumOf(Path file) throws IOException {
        var crc = new CRC32();
        byte[] buffer = new byte[64 * 1024];
        try (InputStream in = Files.newInputStream(file)) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                crc.update(buffer, 0, count);
            }
        }
        return crc.getValue();
    }

    private static URL resource() throws IOException {
        URL resource = RocksDB.class.getResource("/" + RESOURCE);
        if (resource == null) {
            throw new IOException("this build has no " + RESOURCE);
        }
        return resource;
    }
}
