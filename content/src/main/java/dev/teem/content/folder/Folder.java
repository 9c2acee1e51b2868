package dev.teem.content.folder;

import dev.teem.content.format.Faults;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The files of one world, by their paths within it, with {@code /} between names. */
public interface Folder {
    int MAX_FILE_BYTES = 16 << 20;
    String TOO_LARGE = "is larger than the limit of 16 MiB a file";

    /** The paths of its YAML files, sorted, each file once. */
    List<String> yamlFiles(Faults faults);

    /** Fails with a message that reads on from the file's name, such as "does not exist". */
    byte[] bytes(String path) throws IOException;

    /** How faults name a file. The empty path is the folder itself. */
    String shownAs(String path);

    static boolean isYaml(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(".yaml") || lower.endsWith(".yml");
    }
}
