package dev.teem.storage;

import static dev.teem.storage.DataFolders.bytes;
import static dev.teem.storage.DataFolders.contents;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * Builds and verifies a sequence of numbered commits, in which a lost or partial commit can be detected. Run as a
 * program, it commits until it is killed.
 */
final class NumberedCommits {
    private static final int ENTRY_BYTES = 4000;

    private NumberedCommits() {}

    static StoreBatch entry(int number) {
        return new StoreBatch()
                .put(bytes("entry" + number), DataFolders.noise(number, ENTRY_BYTES))
                .put(bytes("last"), bytes(Integer.toString(number)));
    }

    /** Checks that the entries are whole and without gaps, and returns the number of the last. */
    static int verify(KeyValueReader records) {
        byte[] saved = records.get(bytes("last"));
        int last = saved == null ? 0 : Integer.parseInt(new String(saved, StandardCharsets.UTF_8));
        assertThat(contents(records, "entry")).hasSize(last);
        for (int number = 1; number <= last; number++) {
            assertThat(records.get(bytes("entry" + number))).isEqualTo(DataFolders.noise(number, ENTRY_BYTES));
        }
        return last;
    }

    /** Prints "opening", then the number of each commit once it is acknowledged. */
    public static void main(String[] arguments) {
        NativeLibrary.load();
        System.out.println("opening");
        try (Store store = Store.open(Path.of(arguments[0]))) {
            byte[] last = store.get(bytes("last"));
            int number = last == null ? 0 : Integer.parseInt(new String(last, StandardCharsets.UTF_8));
            // A closed pipe means that the test is gone.
            while (!System.out.checkError()) {
                store.commit(entry(++number));
                System.out.println(number);
                Backups.create(store, Path.of(arguments[1]), 2);
            }
        } catch (StorageException e) {
            System.out.println(e.reason());
        }
    }
}
