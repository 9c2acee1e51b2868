package dev.teem.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.teem.content.folder.DiskFolder;
import dev.teem.content.folder.Folder;
import dev.teem.content.folder.MemoryFolder;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.mesh.TriangleMesh;
import dev.teem.content.section.WorldFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;

/**
 * Reads a world's YAML and terrain files into {@link Content}, or reports every error in them. Reading may use only a
 * share of the heap, and content that needs more is refused. Any thread may use a reader.
 */
public final class ContentReader {
    private static final int START_HEAP_PERCENT = 65;
    private static final int RELOAD_HEAP_PERCENT = 50;

    /** Content together with the files that it was read from, by their paths within the folder. */
    public record Snapshot(Content content, SortedMap<String, byte[]> files) {}

    private final GoalCatalog goals;
    private final long maxBytes;
    private final List<TriangleMesh> meshesInForce;

    private ContentReader(GoalCatalog goals, long maxBytes) {
        this(goals, maxBytes, List.of());
    }

    private ContentReader(GoalCatalog goals, long maxBytes, List<TriangleMesh> meshesInForce) {
        this.meshesInForce = meshesInForce;
        this.goals = goals;
        this.maxBytes = maxBytes;
    }

    /** Creates a reader that lets content use these goals and built-in behaviors. */
    public ContentReader(GoalCatalog goals) {
        this(goals, shareOfHeap(START_HEAP_PERCENT));
    }

    private static long shareOfHeap(int percent) {
        return Runtime.getRuntime().maxMemory() / 100 * percent;
    }

    /** Returns a reader that refuses content which would take more memory than this to read. */
    ContentReader withMemoryLimit(long bytes) {
        return new ContentReader(goals, bytes);
    }

    /**
     * Returns a reader for a reload. Its memory limit is lower, since the running world and its content stay in the
     * heap.
     */
    public ContentReader forReloadOf(Content inForce) {
        long share = maxBytes / START_HEAP_PERCENT * RELOAD_HEAP_PERCENT;
        return new ContentReader(goals, share - inForce.decodedTerrainBytes(), inForce.meshes());
    }

    public Content read(Path folder) throws ContentException {
        return readSnapshot(folder).content();
    }

    /** Reads each file once, so that the content and the files agree even while someone is saving them. */
    public Snapshot readSnapshot(Path folder) throws ContentException {
        var disk = new DiskFolder(folder);
        return new Snapshot(read(disk), disk.filesRead());
    }

    private Content read(Folder folder) throws ContentException {
        return WorldFormat.read(folder, goals, new ReadBudget(maxBytes), meshesInForce);
    }

    /** Reads files that are held in memory, by their paths within the folder with {@code /} between names. */
    public Content read(Map<String, byte[]> files) throws ContentException {
        return read(new MemoryFolder(files));
    }

    /** Reads a world of one file, called {@code world.yaml}. */
    public Content readYaml(String yaml) throws ContentException {
        return read(Map.of("world.yaml", yaml.getBytes(UTF_8)));
    }

    /** Reads one of {@link BundledWorlds#NAMES}. */
    public Content readBundled(String name) throws ContentException {
        return read(BundledWorlds.files(name));
    }
}
