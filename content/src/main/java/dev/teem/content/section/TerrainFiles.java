package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.Cell;
import dev.teem.content.Heights;
import dev.teem.content.Range;
import dev.teem.content.TerrainDefinition.Model;
import dev.teem.content.TerrainDefinition.ModelDigest;
import dev.teem.content.Voxels;
import dev.teem.content.folder.Folder;
import dev.teem.content.format.Scope;
import dev.teem.content.terrainfile.ModelFile;
import dev.teem.content.terrainfile.PngHeightmap;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The terrain files of one reading. Each is decoded once however often it is placed, and all share one memory limit. */
final class TerrainFiles {
    private static final long MAX_BYTES = 128L << 20;
    private static final String TOO_MUCH = "takes the world's decoded terrain files past the limit of 128 MiB";

    private record ModelUse(String path, BlockMapping mapping) {}

    private record ImageUse(String path, Range height) {}

    private final Folder folder;
    private final Map<ModelUse, Model> models = new HashMap<>();
    private final Map<ImageUse, Heights> images = new HashMap<>();
    private long bytes;

    private TerrainFiles(Folder folder) {
        this.folder = folder;
    }

    static void open(Folder folder, Scope scope) {
        scope.define(TerrainFiles.class, "", new TerrainFiles(folder));
    }

    static TerrainFiles of(Scope scope) {
        return scope.definition(TerrainFiles.class, "");
    }

    /** Fails with a message that reads on from the file's name. */
    Heights heights(String path, Range height) throws IOException {
        var use = new ImageUse(plain(path), height);
        Heights heights = images.get(use);
        if (heights == null) {
            heights = PngHeightmap.read(path, folder.bytes(use.path()), height);
            long size = (long) heights.width() * heights.depth();
            checkRoom(size);
            bytes += size;
            images.put(use, heights);
        }
        return heights;
    }

    /** The model at the origin. Fails with a message that reads on from the file's name. */
    Model model(String path, BlockMapping mapping) throws IOException {
        var use = new ModelUse(plain(path), mapping);
        Model model = models.get(use);
        if (model == null) {
            model = read(ModelFile.read(path, folder.bytes(use.path())), mapping);
            bytes += model.voxels().bytes();
            models.put(use, model);
        }
        return model;
    }

    /** Also finds what release 1 made of the file, since the worlds that it saved hold the fingerprint of that. */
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

    /** The file as release 1 read it; null if that is no different, or if release 1 refused it with this mapping. */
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
        // By name, so that the fingerprint does not depend on how the file numbers its materials.
        List<Block> palette = blocks.values().stream()
                .distinct()
                .sorted(Comparator.comparing(Block::name))
                .toList();
        if (palette.size() > 255) {
            throw new IOException("is mapped to more than 255 different blocks");
        }
        int[] values = new int[ModelFile.MAX_MATERIALS];
        blocks.forEach((material, block) -> values[material] = palette.indexOf(block) + 1);
        var voxels =
                new Voxels.Builder(file.size().x(), file.size().y(), file.size().z());
        file.forEachVoxel((x, y, z, material) -> {
            if (values[material] != 0) {
                voxels.set(x, y, z, values[material]);
                checkRoom(voxels.bytes());
            }
        });
        checkRoom(voxels.bytes());
        return new Model(Cell.ORIGIN, voxels.build(), palette);
    }

    private void checkRoom(long more) throws IOException {
        if (bytes + more > MAX_BYTES) {
            throw new IOException(TOO_MUCH);
        }
    }

    private static String plain(String path) {
        return path.replace('\\', '/').replaceFirst("^(\\./)+", "");
    }
}
