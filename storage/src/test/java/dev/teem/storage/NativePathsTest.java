package dev.teem.storage;

import static dev.teem.storage.DataFolders.bytes;
import static dev.teem.storage.DataFolders.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

@EnabledIfSystemProperty(named = "sun.jnu.encoding", matches = "UTF-8", disabledReason = "paths need a UTF-8 locale")
class NativePathsTest {
    @TempDir
    Path root;

    @Test
    void aPathWithAnEmojiIsRefusedByNameBeforeAnythingIsWritten() throws IOException {
        Path data = root.resolve("data");
        Path emoji = Files.createDirectory(root.resolve("my 🌍"));
        Store.open(data).close();
        Path backup = Backups.createOffline(data, root.resolve("backups"), 1).file();
        Files.copy(backup, emoji.resolve(backup.getFileName()));
        var before = DataFolders.fingerprint(root);

        for (Runnable attempt : List.<Runnable>of(
                () -> Store.open(emoji.resolve("new")).close(),
                () -> Backups.createOffline(emoji, root.resolve("new"), 1),
                () -> Backups.createOffline(data, emoji.resolve("new"), 1),
                () -> Backups.restore(emoji, root.resolve("new")),
                () -> Backups.restore(backup, emoji.resolve("new")))) {
            assertThatThrownBy(attempt::run)
                    .isInstanceOf(StorageException.class)
                    .hasMessageContainingAll(emoji.toString(), "emoji", "such as 🌍", "symbolic link");
        }

        assertThat(DataFolders.fingerprint(root)).isEqualTo(before);
    }

    @Test
    void aLinkWithOtherLettersLeadsToSuchAFolder() throws IOException {
        Path link = Files.createSymbolicLink(root.resolve("Zoë 世界"), Files.createDirectory(root.resolve("🌍")));
        try (Store store = Store.open(link.resolve("data"))) {
            store.commit(new StoreBatch().put(bytes("pet"), bytes("rex")));
            Backups.create(store, link.resolve("backups"), 1);
        }

        Backups.restore(link.resolve("backups"), link.resolve("restored"));

        try (Store store = Store.open(link.resolve("restored"))) {
            assertThat(contents(store, "")).containsEntry("pet", "rex");
        }
    }
}
