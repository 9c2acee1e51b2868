package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.folder.DiskFolder;
import dev.teem.content.folder.MemoryFolder;
import dev.teem.content.section.WorldFormat;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Reads a world's files into {@link Content}, or reports every fault in them. Any thread may use it. */
public final class ContentReader {
    /** For those who run no creatures: it lets an archetype name any behavior. */
    public static final ContentReader ANY_BEHAVIOR = new ContentReader();

    private final @Nullable Set<String> behaviors;

    private ContentReader() {
        this.behaviors = null;
    }

    /** Archetypes may name just these behaviors. */
    public ContentReader(Set<String> behaviors) {
        this.behaviors = Set.copyOf(behaviors);
    }

    public Content read(Path folder) throws ContentException {
        return WorldFormat.read(new DiskFolder(folder), behaviors);
    }

    /** Reads files that are held in memory, by their paths within the folder with {@code /} between names. */
    public Content read(Map<String, byte[]> files) throws ContentException {
        return WorldFormat.read(new MemoryFolder(files), behaviors);
    }

    /** Reads a world of one file, called {@code world.yaml}. */
    public Content readYaml(String yaml) throws ContentException {
        return read(Map.of("world.yaml", yaml.getBytes(UTF_8)));
    }

    /** Reads one of {@link BundledWorlds#NAMES}. */
    public Content readBundled(String name) throws ContentException {
        return read(BundledWorlds.files(name));
    }

    /**
     * A folder's YAML files and the terrain files that they name: all that {@link #read(Map)} needs to give the same
     * content, or the same faults, later or elsewhere.
     *
     * @throws ContentException only if the folder or one of those files cannot be read
     */
    public static SortedMap<String, byte[]> filesOf(Path folder) throws ContentException {
        var disk = new DiskFolder(folder);
        try {
            WorldFormat.read(disk, null);
        } catch (ContentException e) {
            if (!disk.allReadable()) {
                throw e;
            }
        }
        return disk.filesRead();
    }
}
