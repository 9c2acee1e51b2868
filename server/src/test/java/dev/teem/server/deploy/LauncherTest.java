package dev.teem.server.deploy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher, in a small checkout whose "Maven" only copies a jar. The jar stage of .ci/full uses the real one. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    static Path prebuilt;

    @TempDir
    Path home;

    private Path checkout;
    private Path source;
    private Path jar;
    private Path bin;

    /** The program in the jar. */
    public static final class Echo {
        private Echo() {}

        public static void main(String[] args) {
            System.out.println(List.of(args) + " " + System.getProperty("flavor", "plain") + " in "
                    + Path.of("").toAbsolutePath().getFileName());
            System.exit(args.length);
        }
    }

    @BeforeAll
    static void packEcho() throws URISyntaxException {
        String classes = Path.of(Echo.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        String file = Echo.class.getName().replace('.', '/') + ".class";
        String[] args = {"cfe", prebuilt + "/echo.jar", Echo.class.getName(), "-C", classes, file};
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, args))
                .isZero();
    }

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = home.resolve("a checkout");
        source = Files.createDirectories(checkout.resolve("server/src/main")).resolve("Source.java");
        jar = checkout.resolve("server/target/teem.jar");
        for (Path file : List.of(source, checkout.resolve("pom.xml"), checkout.resolve("server/pom.xml"))) {
            Files.createFile(file);
        }
        Files.copy(Path.of("../teem"), checkout.resolve("teem"), StandardCopyOption.COPY_ATTRIBUTES);
        for (String options : List.of("jvm.options", "serial-gc.options")) {
            Files.copy(Path.of(options), checkout.resolve("server").resolve(options));
        }
        bin = Files.createDirectory(home.resolve("bin"));
        mavenThatFirst("true");
    }

    @Test
    void buildsOnceAndPassesOnArgumentsOptionsAndTheExitCode() throws IOException {
        ProcessBuilder launcher = launcher("two words", "*");
        launcher.environment().put("TEEM_JAVA_OPTS", "-Xss1m -Dflavor=mint");

        ProcessResult first = ProcessResult.run(launcher);
        ProcessResult second = ProcessResult.run(launcher);

        assertThat(first.err()).startsWith("teem: building");
        assertThat(first.out()).isEqualTo(second.out());
        assertThat(second).isEqualTo(new ProcessResult(2, "[two words, *] mint in bin\n", ""));
        assertThat(builds()).isOne();
    }

    @Test
    void worksThroughAChainOfRelativeLinks() throws IOException {
        Files.createSymbolicLink(home.resolve("link"), Path.of("a checkout/teem"));
        Files.createSymbolicLink(bin.resolve("teem"), Path.of("../link"));

        assertThat(ProcessResult.run(launcher().command(bin + "/teem")).out()).isEqualTo("[] plain in bin\n");
    }

    @Test
    void aDeletedSourceRebuildsWithoutWritingToTheJarInUse() throws IOException {
        Files.createDirectories(jar.getParent());
        Files.writeString(jar, "the old build");
        Files.setLastModifiedTime(jar, FileTime.from(Instant.now().minusSeconds(5)));
        for (Path kept : List.of(checkout.resolve("pom.xml"), checkout.resolve("server/pom.xml"))) {
            Files.setLastModifiedTime(kept, FileTime.fromMillis(0));
        }
        Files.delete(source);

        try (InputStream inUse = Files.newInputStream(jar)) {
            assertThat(ProcessResult.run(launcher()).status()).isZero();
            assertThat(inUse).hasContent("the old build");
        }
    }

    @Test
    void aSourceSavedDuringTheBuildIsBuiltNextTime() throws IOException {
        mavenThatFirst("sleep 0.1; touch server/src/main/Source.java; sleep 0.1");
        ProcessResult.run(launcher());
        mavenThatFirst("true");
        ProcessResult.run(launcher());

        assertThat(builds()).isEqualTo(2);
    }

    @Test
    void itBuildsWhereLinksCannotBeMade() throws IOException {
        script("ln", "echo 'ln: failed to create symbolic link' >&2; exit 1"); // As in Git Bash.

        assertThat(ProcessResult.run(launcher()).out()).isEqualTo("[] plain in bin\n");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void twoAtOnceShareOneBuildEvenAfterAKilledOne(boolean wroteItsId) throws IOException, InterruptedException {
        Process killed = new ProcessBuilder("true").start();
        killed.waitFor();
        Files.createDirectories(jar.getParent());
        Files.writeString(jar.resolveSibling("build.pid"), wroteItsId ? killed.pid() + "\n" : "");
        mavenThatFirst("sleep 0.3");

        var first = ProcessResult.start(launcher());
        var second = ProcessResult.start(launcher());

        assertThat(List.of(first.join(), second.join()))
                .extracting(ProcessResult::out)
                .containsOnly("[] plain in bin\n");
        assertThat(builds()).isOne();
        try (Stream<Path> left = Files.list(jar.getParent())) {
            assertThat(left).containsExactlyInAnyOrder(jar, jar.resolveSibling("build.log"));
        }
    }

    @Test
    void aFailedBuildShowsItsErrorsAndRunsNothing() throws IOException {
        mavenThatFirst("echo '[INFO] chatter'; echo '[ERROR] Source.java: no such symbol'; exit 1");

        ProcessResult ran = ProcessResult.run(launcher());

        assertThat(ran.status()).isOne();
        assertThat(ran.out()).isEmpty();
        assertThat(ran.err()).contains("no such symbol", "build.log").doesNotContain("chatter");
    }

    @Test
    void aMissingOrOldJavaGetsOneLine() throws IOException {
        ProcessBuilder launcher = launcher();
        launcher.environment().put("JAVA_HOME", home.toString());
        assertThat(ProcessResult.run(launcher).err()).hasLineCount(1).contains("Java 17 or later", "does not run");

        script("java", "echo 'openjdk full version \"1.8.0_402-b06\"' >&2");
        assertThat(ProcessResult.run(launcher).err()).hasLineCount(1).contains("Java 17 or later", "is 1.8.0_402");
    }

    @Test
    void aMissingMavenGetsOneLine() throws IOException {
        Files.delete(bin.resolve("mvn"));
        Files.createSymbolicLink(bin.resolve("dirname"), Path.of("/usr/bin/dirname"));
        ProcessBuilder launcher = launcher();
        launcher.environment().put("PATH", bin.toString());

        ProcessResult ran = ProcessResult.run(launcher);

        assertThat(ran.status()).isOne();
        assertThat(ran.err()).hasLineCount(1).contains("Maven is needed");
    }

    private ProcessBuilder launcher(String... args) {
        var launcher = new ProcessBuilder(checkout + "/teem").directory(bin.toFile());
        launcher.command().addAll(List.of(args));
        launcher.environment().clear();
        launcher.environment().put("PATH", bin + ":" + System.getenv("PATH"));
        launcher.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return launcher;
    }

    private void mavenThatFirst(String commands) throws IOException {
        script("mvn", """
                echo built >>../builds
                %s
                for arg; do
                  case $arg in -Dteem.jar=*) cp '%s/echo.jar' "${arg#*=}" ;; esac
                done
                """.formatted(commands, prebuilt));
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.writeString(bin.resolve(name), "#!/bin/sh\n" + body);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    private int builds() throws IOException {
        return Files.readAllLines(home.resolve("builds")).size();
    }
}
