package dev.teem.storage;

import static dev.teem.storage.DataFolders.fingerprint;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ProcessTest {
    @TempDir
    Path root;

    private Path data;
    private Path backups;
    private Path temp;
    private final List<Process> started = new ArrayList<>();

    @BeforeEach
    void nameFolders() throws IOException {
        data = root.resolve("data");
        backups = root.resolve("backups");
        temp = Files.createDirectory(root.resolve("temp"));
    }

    @AfterEach
    void endProcesses() throws InterruptedException {
        for (Process process : started) {
            process.destroyForcibly().waitFor();
        }
    }

    private Process startLedger(String... options) throws IOException {
        var command = new ArrayList<String>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + temp));
        command.addAll(List.of(options));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), NumberedCommits.class.getName()));
        command.addAll(List.of(data.toString(), backups.toString()));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        started.add(process);
        assertThat(process.inputReader().readLine()).isEqualTo("opening");
        return process;
    }

    private long libraryCopies() throws IOException {
        return fingerprint(temp).keySet().stream()
                .filter(file -> file.toString().contains("rocksdbjni"))
                .count();
    }

    @Test
    void aFolderOpenInAnotherProcessIsRefused() throws IOException {
        assertThat(startLedger().inputReader().readLine()).isEqualTo("1");

        assertThatThrownBy(() -> Store.open(data)).hasMessageContaining("is in use");
        assertThatThrownBy(() -> Backups.createOffline(data, root.resolve("other"), 1))
                .hasMessageContaining("is in use");
    }

    @Test
    void aRefusalInThisProcessDoesNotLetAnotherIn() throws IOException {
        try (Store store = Store.open(data)) {
            assertThatThrownBy(() -> Store.open(data)).hasMessageContaining("is in use");
            var before = fingerprint(data);

            assertThat(startLedger().inputReader().readLine()).isEqualTo("IN_USE");

            assertThat(fingerprint(data)).isEqualTo(before);
            store.commit(NumberedCommits.entry(1));
        }
    }

    @Test
    void anUnpackedLibraryIsUsedWhereItLies() throws IOException {
        Path folder = NativeLibrary.unpack(root.resolve("native")).getParent();

        for (String property : List.of("teem.native.dir", "java.library.path")) {
            startLedger("-D" + property + "=" + folder).destroyForcibly();
        }

        assertThat(temp).isEmptyDirectory();
    }

    @Test
    void killsLoseNoAcknowledgedCommitAndLeaveNothingToTidy() throws Exception {
        killRepeatedly(6);
    }

    @Test
    @Tag("long")
    @Timeout(1200)
    void twoHundredKillsLoseNothing() throws Exception {
        killRepeatedly(200);
    }

    /** Half of the kills aim at the first boot or at recovery, and half at commits and backups. */
    private void killRepeatedly(int kills) throws Exception {
        var random = new Random(1);
        int acknowledged = 0;
        for (int kill = 0; kill < kills; kill++) {
            if (kill % 6 == 0) {
                DurableFiles.deleteTree(data);
                acknowledged = 0;
            }
            Process ledger = startLedger();
            BufferedReader output = ledger.inputReader();
            for (int line = 0; line < kill % 2 * 2; line++) {
                acknowledged = Integer.parseInt(output.readLine());
            }
            Thread.sleep(random.nextInt(150));
            ledger.toHandle().destroyForcibly(); // Unlike the Process's own method, this leaves its output readable.
            ledger.waitFor();
            acknowledged = output.lines().mapToInt(Integer::parseInt).max().orElse(acknowledged);

            try (Store store = Store.open(data)) {
                int saved = NumberedCommits.verify(store);
                assertThat(saved).isBetween(acknowledged, acknowledged + 1);
                acknowledged = saved;
            }
            auditBackups();
        }
        assertThat(Backups.list(backups)).isNotEmpty();
        assertThat(libraryCopies()).isEqualTo(1);
    }

    private void auditBackups() throws IOException {
        Path restored = root.resolve("restored");
        for (Path backup : Backups.list(backups)) {
            Backups.restore(backup, restored);
            try (Store store = Store.open(restored)) {
                assertThat(NumberedCommits.verify(store)).isPositive();
            }
            DurableFiles.deleteTree(restored);
        }
    }
}
