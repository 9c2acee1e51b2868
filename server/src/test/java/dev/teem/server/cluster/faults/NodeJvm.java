package dev.teem.server.cluster.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.server.Teem;
import dev.teem.server.cli.TeemProcess;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;

/**
 * Starts the JVMs of a test's nodes. Most of a start goes into loading classes, so a test that starts many nodes can put
 * the classes that its first node has used into a class-data archive.
 */
final class NodeJvm implements AutoCloseable {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private final Path folder;
    private final Path loadedClasses;
    private final List<String> options = TeemProcess.shippedJvmOptions("-Xmx256m", "-XX:TieredStopAtLevel=1");

    private String classPath = System.getProperty("java.class.path");
    private boolean hasStarted;
    private TeemProcess archiver;

    NodeJvm(Path folder) {
        this.folder = folder;
        loadedClasses = folder.resolve("loaded-classes");
        if (Runtime.version().feature() >= 24) {
            options.add("--sun-misc-unsafe-memory-access=allow");
        }
    }

    /** Runs a {@code teem} command, which resolves names by a hosts file. */
    TeemProcess start(Path hostsFile, String... arguments) {
        var command = new ArrayList<>(List.of(JAVA, "-Djdk.net.hosts.file=" + hostsFile));
        command.addAll(options);
        if (!hasStarted) {
            hasStarted = true;
            command.add("-XX:DumpLoadedClassList=" + loadedClasses);
        }
        if (archiver != null && !archiver.isAlive()) {
            assertThat(archiver.exitCode()).as(archiver::output).isZero();
            command.add(archiveOption());
        }
        command.addAll(List.of("-cp", classPath, Teem.class.getName()));
        command.addAll(List.of(arguments));
        return TeemProcess.launch(command, TeemProcess.ENVIRONMENT);
    }

    /** Starts to archive the classes that the first node has loaded so far. Nodes use the archive once it is whole. */
    void archiveClasses() throws IOException {
        var jars = new ArrayList<String>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            jars.add(Files.isDirectory(Path.of(entry)) ? pack(entry, folder.resolve(jars.size() + ".jar")) : entry);
        }
        classPath = String.join(File.pathSeparator, jars);

        String listed = Files.readString(loadedClasses);
        Path wholeLines =
                Files.writeString(folder.resolve("classes"), listed.substring(0, listed.lastIndexOf('\n') + 1));
        var command = new ArrayList<>(List.of(JAVA, "-Xshare:dump", "-XX:SharedClassListFile=" + wholeLines));
        command.addAll(options);
        command.addAll(List.of(archiveOption(), "-cp", classPath));
        archiver = TeemProcess.launch(command, Map.of());
    }

    private String archiveOption() {
        return "-XX:SharedArchiveFile=" + folder.resolve("classes.jsa");
    }

    @Override
    public void close() {
        if (archiver != null) {
            archiver.kill();
        }
    }

    /** The JVM archives only classes that come from jars. */
    private static String pack(String classes, Path jar) {
        var tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "c0Mf", jar.toString(), "-C", classes, "."))
                .isZero();
        return jar.toString();
    }
}
