package dev.teem.content.folder;

import dev.teem.content.format.ErrorCollector;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The content files of one world, on disk or in memory. Paths are relative to the folder, with {@code /} between names.
 */
public interface Folder {
    int MAX_FILE_BYTES = 16 << 20;
    String TOO_LARGE = "is larger than the limit of 16 MiB a file";

    /** Returns the sorted paths of the YAML files, with each file listed once. */
    List<String> yamlFiles(ErrorCollector errors);

    /** Reads a file. An exception's message is worded to follow the file's name, such as "does not exist". */
    byte[] bytes(String path) throws IOException;

    /** Returns the path as error messages show it. The empty path is the folder itself. */
    String displayPath(String path);

    static boolean isYaml(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(".yaml") || lower.endsWith(".yml");
    }
}
