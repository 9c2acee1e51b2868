package dev.teem.server.runtime;

import static java.util.Objects.requireNonNull;

import dev.teem.protocol.v1.Welcome;
import dev.teem.server.auth.Authenticator;
import dev.teem.server.auth.Role;
import dev.teem.server.auth.Secrets;
import dev.teem.server.core.World;
import dev.teem.server.replication.Replication;
import dev.teem.server.save.WorldPersistence;
import dev.teem.storage.v1.WorldRecord;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/**
 * Loads the code that serves players and hosts before a node takes part in its cluster. In a rolling restart, a node is
 * given busy spaces and many clients within its first seconds, and they would all wait while it loads that code.
 */
final class NodeWarmUp {
    private static final String CLASS_SUFFIX = ".class";

    private NodeWarmUp() {}

    static void run(Secrets secrets) throws IOException {
        new Authenticator(secrets, null, false)
                .verify(secrets.sign("warm-up", Role.OBSERVER, Duration.ofSeconds(10)))
                .join();
        for (Class<?> member :
                List.of(Welcome.class, WorldRecord.class, World.class, Replication.class, WorldPersistence.class)) {
            loadPackageOf(member);
        }
    }

    /** Loads and verifies the classes of a package and its subpackages. It runs none of their code. */
    private static void loadPackageOf(Class<?> member) throws IOException {
        String folder = member.getPackageName().replace('.', '/') + "/";
        try {
            Path source = Path.of(requireNonNull(member.getProtectionDomain().getCodeSource())
                    .getLocation()
                    .toURI());
            for (String file : filesUnder(source, folder)) {
                if (file.endsWith(CLASS_SUFFIX)) {
                    String name = file.substring(0, file.length() - CLASS_SUFFIX.length());
                    // The JVM verifies a class before it lists its constructors.
                    var unused = Class.forName(name.replace('/', '.'), false, member.getClassLoader())
                            .getDeclaredConstructors();
                }
            }
        } catch (URISyntaxException | ClassNotFoundException e) {
            throw new IOException("cannot read Teem's own classes: " + e.getMessage(), e);
        }
    }

    /** Lists files by their paths within a jar or a folder of classes. */
    private static List<String> filesUnder(Path source, String folder) throws IOException {
        if (Files.isDirectory(source)) {
            try (var files = Files.walk(source.resolve(folder))) {
                return files.map(file -> source.relativize(file).toString().replace(File.separatorChar, '/'))
                        .toList();
            }
        }
        try (var jar = new JarFile(source.toFile())) {
            return jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(folder))
                    .toList();
        }
    }
}
