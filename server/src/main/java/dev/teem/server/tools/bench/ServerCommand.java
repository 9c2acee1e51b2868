package dev.teem.server.tools.bench;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The command that starts the server under test, up to the server's own arguments.
 *
 * @param program the JVM's arguments that name the jar, or the class path and the main class
 * @param isThisBuild whether the server runs the same code as the benchmark's driver
 */
public record ServerCommand(Path java, List<String> jvmOptions, List<String> program, boolean isThisBuild) {
    private static final String MAIN_CLASS = "dev.teem.server.Teem";
    private static final String OPTIONS_FILE = "jvm.options";
    /** A checkout has this file beside the other from version 0.2 on. The image has none. */
    private static final String COLLECTOR_OPTIONS_FILE = "serial-gc.options";
    /** JVM options that are not passed on, because two processes cannot share an agent's port or output file. */
    private static final Pattern NOT_INHERITED = Pattern.compile("-(javaagent|agent|XX:StartFlightRecording).*");

    /**
     * Returns the command for a jar and a JDK.
     *
     * @param jar a jar of any release, which runs with its own options, or null for this build with this JVM's options
     * @param jdk the home folder of a JDK, or null for that of this JVM
     * @throws IllegalArgumentException if the jar, its options or the JDK are not there
     */
    public static ServerCommand of(@Nullable Path jar, @Nullable Path jdk, List<String> moreJvmOptions) {
        Path java = javaOf(jdk == null ? Path.of(System.getProperty("java.home")) : jdk);
        if (jar != null && !Files.isRegularFile(jar)) {
            throw new IllegalArgumentException("there is no jar at " + jar);
        }
        var options = new ArrayList<>(jar == null ? inheritedOptions() : optionsOf(jar));
        options.addAll(moreJvmOptions);
        return new ServerCommand(
                java, options, jar == null ? thisProgram() : List.of("-jar", jar.toString()), jar == null);
    }

    /** Returns the whole command, with one more option for the JVM. */
    List<String> with(String jvmOption, List<String> arguments) {
        return Stream.of(List.of(java.toString()), jvmOptions, List.of(jvmOption), program, arguments)
                .flatMap(List::stream)
                .toList();
    }

    private static Path javaOf(Path jdk) {
        return Stream.of("java", "java.exe")
                .map(jdk.resolve("bin")::resolve)
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(jdk + " is not the home of a JDK: it has no bin/java"));
    }

    /** The options are beside the jar in the image, and one folder above it in a checkout. */
    private static List<String> optionsOf(Path jar) {
        Path common = Stream.of(OPTIONS_FILE, "../" + OPTIONS_FILE)
                .map(jar.toAbsolutePath()::resolveSibling)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the " + OPTIONS_FILE + " of its release must be beside " + jar + ", or one folder above it"));
        return Stream.of(common, common.resolveSibling(COLLECTOR_OPTIONS_FILE))
                .filter(Files::isRegularFile)
                .map(file -> "@" + file)
                .toList();
    }

    private static List<String> inheritedOptions() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(NOT_INHERITED.asMatchPredicate().negate())
                .toList();
    }

    private static List<String> thisProgram() {
        String classPath = System.getProperty("java.class.path");
        boolean packaged = ServerCommand.class.getPackage().getImplementationVersion() != null;
        return packaged && Files.isRegularFile(Path.of(classPath))
                ? List.of("-jar", classPath)
                : List.of("-cp", classPath, MAIN_CLASS);
    }
}
