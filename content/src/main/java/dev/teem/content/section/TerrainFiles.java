package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.content.Heightmap;
import dev.teem.content.Range;
import dev.teem.content.TerrainDefinition.Model;
import dev.teem.content.TerrainDefinition.ModelDigest;
import dev.teem.content.Voxels;
import dev.teem.content.folder.Folder;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.terrainfile.ModelFile;
import dev.teem.content.terrainfile.PngHeightmap;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loads and caches the heightmaps and voxel models for one reading of a world's content. A file is decoded once for
 * each height range or block mapping, however often it is placed. All files share one memory limit.
 */
final class TerrainFiles {
    private static final long MAX_BYTES = 128L << 20;
    private static final String OVER_LIMIT_MESSAGE =
            "takes the world's decoded terrain files past the limit of 128 MiB";
    private static final long WORK_PER_DECODING = 100_000;
    private static final long WORK_PER_FILE_BYTE = 4;
    private static final long BYTES_PER_FAILURE = 4096;

    private record ModelUse(String path, BlockMapping mapping) {}

    private record ImageUse(String path, Range height) {}

    private interface Decoder<T> {
        T decode(byte[] file) throws IOException;
    }

    private final Folder folder;
    private final ReadBudget budget;
    private final Map<ModelUse, Model> models = new HashMap<>();
    private final Map<ImageUse, Heightmap> images = new HashMap<>();
    private final Map<Object, IOException> failures = new HashMap<>();
    private final Set<String> pathsRead = new HashSet<>();
    private long bytes;

    private TerrainFiles(Folder folder, ReadBudget budget) {
        this.folder = folder;
        this.budget = budget;
    }

    static void register(Folder folder, ParseContext context, ReadBudget budget) {
        context.define(TerrainFiles.class, "", new TerrainFiles(folder, budget));
    }

    /** Returns the instance for this reading. Throws {@link SkipValueException} once the read budget is used up. */
    static TerrainFiles of(ParseContext context) {
        if (context.errors().isStopped()) {
            throw new SkipValueException();
        }
        return context.definition(TerrainFiles.class, "");
    }

    /** Returns the decoded heightmap. An exception's message is worded to follow the file's name. */
    Heightmap heights(String path, Range height) throws IOException {
        var use = new ImageUse(normalizePath(path), height);
        Heightmap heights = images.get(use);
        if (heights == null) {
            heights = load(use, use.path(), file -> {
                Heightmap decoded = PngHeightmap.read(path, file, height, budget);
                checkRoom(decoded.bytes());
                return decoded;
            });
            reserveDecoded(heights.bytes());
            images.put(use, heights);
        }
        return heights;
    }

    /** Returns the decoded model, placed at the origin. An exception's message is worded to follow the file's name. */
    Model model(String path, BlockMapping mapping) throws IOException {
        var use = new ModelUse(normalizePath(path), mapping);
        Model model = models.get(use);
        if (model == null) {
            model = load(use, use.path(), file -> read(ModelFile.read(path, file, budget), mapping));
            reserveDecoded(model.voxels().bytes());
            models.put(use, model);
        }
        return model;
    }

    /**
     * Decodes a file and then releases the memory that the decoder reserved. A file that has failed with the same
     * options is not decoded again.
     */
    private <T> T load(Object use, String path, Decoder<T> decoder) throws IOException {
        IOException earlier = failures.get(use);
        if (earlier != null) {
            throw new IOException(earlier.getMessage(), earlier);
        }
        try {
            byte[] file = folder.bytes(path);
            if (pathsRead.add(path)) {
                budget.reserve(file.length); // The folder keeps what it has read.
            }
            budget.chargeWork(WORK_PER_DECODING + WORK_PER_FILE_BYTE * file.length);
            long reservedBefore = budget.reservedBytes();
            try {
                return decoder.decode(file);
            } finally {
                budget.release(budget.reservedBytes() - reservedBefore);
            }
        } catch (IOException e) {
            budget.reserve(BYTES_PER_FAILURE);
            failures.put(use, e);
            throw e;
        }
    }

    private void reserveDecoded(long decodedBytes) {
        budget.reserve(decodedBytes);
        bytes += decodedBytes;
    }

    /**
     * Decodes a model. Also decodes it as Teem's release 1 did if that differs, since the worlds saved by release 1
     * hold the fingerprint of that version.
     */
    private Model read(ModelFile file, BlockMapping mapping) throws IOException {
        ModelFile old = mappedByRelease1(file, mapping);
        if (old == null) {
            return decode(file, mapping);
        }
        if (!mapping.covers(file)) {
            // The mapping was written for the colors as they are stored. Refusing it would keep its world from
            // starting.
            return decode(old, mapping);
        }
        ModelDigest release1 = decode(old, mapping).digest();
        Model model = decode(file, mapping);
        return new Model(model.at(), model.voxels(), model.palette(), release1);
    }

    /**
     * Returns the file as release 1 read it. Returns null if that is no different, or if release 1 refused the file
     * with this mapping.
     */
    private static @Nullable ModelFile mappedByRelease1(ModelFile file, BlockMapping mapping) {
        try {
            ModelFile old = file.asReadByRelease1();
            return old != null && mapping.covers(old) ? old : null;
        } catch (IOException refused) {
            return null;
        }
    }

    private Model decode(ModelFile file, BlockMapping mapping) throws IOException {
        Map<Integer, Block> blocks = mapping.blocksFor(file);
        // Sort by name, so that the fingerprint does not depend on how the file numbers its materials.
        List<Block> palette = blocks.values().stream()
                .distinct()
                .sorted(Comparator.comparing(Block::name))
                .toList();
        if (palette.size() > 255) {
            throw new IOException("is mapped to more than 255 different blocks");
        }
        int[] values = new int[ModelFile.MAX_MATERIALS];
        blocks.forEach((material, block) -> values[material] = palette.indexOf(block) + 1);
        budget.chargeWork(file.iterationCost());
        var voxels =
                new Voxels.Builder(file.size().x(), file.size().y(), file.size().z());
        file.forEachVoxel((x, y, z, material) -> {
            if (values[material] != 0) {
                voxels.set(x, y, z, values[material]);
                checkRoom(voxels.bytes());
            }
        });
        checkRoom(voxels.bytes());
        budget.chargeWork(voxels.bytes());
        return new Model(Cell.ORIGIN, voxels.build(), palette);
    }

    private void checkRoom(long more) throws IOException {
        if (bytes + more > MAX_BYTES) {
            throw new IOException(OVER_LIMIT_MESSAGE);
        }
        budget.requireRoom(more);
    }

    private static String normalizePath(String path) {
        return path.replace('\\', '/').replaceFirst("^(\\./)+", "");
    }
}
