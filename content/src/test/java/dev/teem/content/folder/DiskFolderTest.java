package dev.teem.content.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.Fault;
import dev.teem.content.format.Faults;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskFolderTest {
    @Test
    void aFolderWithTooManyEntriesIsRefused(@TempDir Path root) throws Exception {
        Files.writeString(root.resolve("a.yaml"), "");
        Files.writeString(Files.createDirectory(root.resolve("more")).resolve("b.yaml"), "");
        var faults = new Faults();

        assertThat(new DiskFolder(root, 3).yamlFiles(faults)).containsExactly("a.yaml", "more/b.yaml");
        assertThat(new DiskFolder(root, 2).yamlFiles(faults)).isEmpty();
        assertThat(faults.sorted())
                .map(Fault::message)
                .containsExactly("holds more than the limit of 2 files and folders");
    }
}
