package dev.teem.content.terrainfile;

import dev.teem.content.Cell;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.format.ReadBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A parsed voxel model file, either MagicaVoxel or Sponge. Its coordinates have y up and the lowest corner at the
 * origin.
 */
public interface ModelFile {
    int MAX_MATERIALS = 65_536;
    int MAX_WIDTH = 4096;

    /**
     * A color or block state that voxels in the file have. The content's block mapping may refer to it by any of
     * {@code names}, which lists the most exact first.
     */
    record Material(int number, List<String> names, boolean isAir) {}

    interface Visitor {
        void visit(int x, int y, int z, int material) throws IOException;
    }

    Cell size();

    /** Returns the materials that the voxels use. Their numbers are below {@link #MAX_MATERIALS}. */
    List<Material> materials();

    /** Visits every voxel. If a cell is visited twice, the later material wins. */
    void forEachVoxel(Visitor visitor) throws IOException;

    /** Returns what {@link #forEachVoxel} costs, in the units of {@link ReadBudget#chargeWork}. */
    long iterationCost();

    /** Refuses a name that no material in a file of this format could have. */
    void checkMaterialName(String name) throws IOException;

    /** Returns the same file as Teem's release 1 read it, or null if this release reads it no differently. */
    default @Nullable ModelFile asReadByRelease1() throws IOException {
        return null;
    }

    /**
     * Parses a model file, detecting its format from the first bytes. The path is used only to name an unsupported
     * format in the error.
     */
    static ModelFile read(String path, byte[] bytes, ReadBudget budget) throws IOException {
        int magic = bytes.length < 4 ? 0 : ByteBuffer.wrap(bytes).getInt();
        if (magic == VoxFile.MAGIC) {
            return VoxFile.read(bytes, budget);
        }
        if (Short.reverseBytes((short) (magic >> 16)) == (short) GZIPInputStream.GZIP_MAGIC) {
            return SchematicFile.read(bytes, budget);
        }
        throw UnsupportedFormats.refusal(path, "is neither a MagicaVoxel .vox file nor a Sponge .schem file");
    }

    static Cell checkedSize(long x, long y, long z) throws IOException {
        int maxHeight = TerrainDefinition.MAX_Y + 1;
        if (x < 1 || y < 1 || z < 1 || x > MAX_WIDTH || y > maxHeight || z > MAX_WIDTH) {
            throw new IOException("measures " + x + " x " + y + " x " + z + "; a model is from 1 to " + MAX_WIDTH
                    + " wide and at most " + maxHeight + " high");
        }
        return new Cell((int) x, (int) y, (int) z);
    }
}
