package dev.teem.content.folder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.teem.content.ContentError;
import dev.teem.content.format.ErrorCollector;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiskFolderTest {
    @Test
    void aFolderWithTooManyEntriesIsRefused(@TempDir Path root) throws Exception {
        Files.writeString(root.resolve("a.yaml"), "");
        Files.writeString(Files.createDirectory(root.resolve("more")).resolve("b.yaml"), "");
        var errors = new ErrorCollector();

        assertThat(new DiskFolder(root, 3).yamlFiles(errors)).containsExactly("a.yaml", "more/b.yaml");
        assertThat(new DiskFolder(root, 2).yamlFiles(errors)).isEmpty();
        assertThat(errors.sorted())
                .map(ContentError::message)
                .containsExactly("holds more than the limit of 2 files and folders");
    }
}
