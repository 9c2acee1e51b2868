package dev.teem.content.terrainfile;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.NameSuggester;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.terrainfile.VoxScene.Instance;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A voxel model read from a MagicaVoxel (.vox) file. The format is right-handed with z up, so the model is rotated
 * about x rather than mirrored: its z becomes y, and its y runs against z. Materials are the color indexes that the
 * editor shows. Only the first frame of an animation is read.
 */
final class VoxFile implements ModelFile {
    static final int MAGIC = 0x564F5820; // "VOX "

    private static final long MAX_PLACED_VOXELS = 1L << 27;
    private static final int BYTES_PER_CHUNK = 384;
    private static final int WORK_PER_VOXEL = 4;
    private static final int COLORS = 256;
    private static final int[] STORED_COLORS = IntStream.range(0, COLORS).toArray();

    /** One model: four bytes for each voxel, x, y, z and color. */
    private record Shape(Cell size, ByteBuffer voxels) {}

    private final List<Shape> shapes;
    private final List<Instance> instances;
    private final int[] shownColors;
    private final @Nullable List<Instance> release1Instances;
    private final Box bounds;
    private final Cell size;

    /**
     * Assembles the file from its parsed chunks.
     *
     * @param shownColors for each color that voxels store, the index that the editor shows
     * @param release1Instances the instances that Teem's release 1 placed, or null if it read this file as this
     *     release does
     */
    private VoxFile(
            List<Shape> shapes, List<Instance> instances, int[] shownColors, @Nullable List<Instance> release1Instances)
            throws IOException {
        this.shownColors = shownColors;
        this.release1Instances = release1Instances;
        this.shapes = shapes;
        this.instances = instances;
        bounds = instances.stream()
                .map(this::boxOf)
                .reduce(Box::union)
                .orElseThrow(() -> new IOException("has no visible model"));
        size = ModelFile.checkedSize(bounds.sizeX(), bounds.sizeZ(), bounds.sizeY());
        if (placedVoxels() > MAX_PLACED_VOXELS) {
            throw new IOException("places more than " + MAX_PLACED_VOXELS + " voxels");
        }
    }

    static VoxFile read(byte[] bytes, ReadBudget budget) throws IOException {
        try {
            ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            nextSlice(file, 8); // Skip the magic and the version. The chunks themselves show what the file holds.
            if (!chunkId(file).equals("MAIN")) {
                throw new IOException("is damaged: it has no MAIN chunk");
            }
            int contentBytes = file.getInt();
            int childBytes = file.getInt();
            nextSlice(file, contentBytes);
            return readChunks(nextSlice(file, childBytes), budget);
        } catch (BufferUnderflowException e) {
            throw new IOException("is truncated", e);
        }
    }

    private static VoxFile readChunks(ByteBuffer chunks, ReadBudget budget) throws IOException {
        var shapes = new ArrayList<Shape>();
        var scene = new VoxScene(budget);
        Cell size = null;
        boolean animated = false;
        int[] shownColors = STORED_COLORS;
        while (chunks.hasRemaining()) {
            String id = chunkId(chunks);
            int contentBytes = chunks.getInt();
            int childBytes = chunks.getInt();
            ByteBuffer content = nextSlice(chunks, contentBytes);
            nextSlice(chunks, childBytes);
            budget.reserve(BYTES_PER_CHUNK);
            switch (id) {
                case "SIZE" -> size = new Cell(content.getInt(), content.getInt(), content.getInt());
                case "XYZI" -> shapes.add(shape(size, content));
                case "PACK" -> animated = true;
                case "IMAP" -> shownColors = shownColors(content);
                case "TDCZ" ->
                    throw new IOException(
                            "is a compressed Teardown .vox file; convert it to a plain MagicaVoxel .vox file");
                default -> scene.add(id, content);
            }
        }
        List<Cell> sizes = shapes.stream().map(Shape::size).toList();
        List<Instance> shown = scene.firstFrame(sizes, animated);
        List<Instance> stored = scene.isFirstFrameAsStored(animated) ? shown : scene.asStored(sizes);
        boolean corrected = !shown.equals(stored) || !Arrays.equals(shownColors, STORED_COLORS);
        return new VoxFile(shapes, shown, shownColors, corrected ? stored : null);
    }

    /**
     * Inverts an IMAP chunk. Reordering the palette in the editor leaves the voxels as they are; instead, entry n of
     * this chunk says which stored color is shown at index n + 1. The editor writes a byte for each entry, and the
     * specification describes an int.
     */
    private static int[] shownColors(ByteBuffer map) {
        int entryBytes = map.limit() >= COLORS * Integer.BYTES ? Integer.BYTES : 1;
        int[] shown = STORED_COLORS.clone();
        for (int index = 1; index < COLORS && index * entryBytes <= map.limit(); index++) {
            shown[map.get((index - 1) * entryBytes) & 0xFF] = index;
        }
        shown[0] = 0; // Color 0 is always empty.
        return shown;
    }

    @Override
    public @Nullable ModelFile asReadByRelease1() throws IOException {
        return release1Instances == null ? null : new VoxFile(shapes, release1Instances, STORED_COLORS, null);
    }

    private static Shape shape(@Nullable Cell size, ByteBuffer content) throws IOException {
        if (size == null) {
            throw new IOException("is damaged: voxels come before their SIZE chunk");
        }
        ModelFile.checkedSize(size.x(), size.z(), size.y());
        ByteBuffer voxels = nextSlice(content, 4L * content.getInt());
        for (int i = 0; i < voxels.limit(); i += 4) {
            Cell voxel = voxelAt(voxels, i);
            if (voxel.x() >= size.x() || voxel.y() >= size.y() || voxel.z() >= size.z()) {
                throw new IOException("is damaged: the voxel " + voxel + " is outside its model of " + size);
            }
        }
        return new Shape(size, voxels);
    }

    private static Cell voxelAt(ByteBuffer voxels, int i) {
        return new Cell(voxels.get(i) & 0xFF, voxels.get(i + 1) & 0xFF, voxels.get(i + 2) & 0xFF);
    }

    private static String chunkId(ByteBuffer from) {
        return StandardCharsets.US_ASCII.decode(nextSlice(from, 4)).toString();
    }

    /** Returns the next {@code count} bytes as a slice, without copying them, and advances past them. */
    static ByteBuffer nextSlice(ByteBuffer from, long count) {
        if (count < 0 || count > from.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer taken = from.slice(from.position(), (int) count).order(ByteOrder.LITTLE_ENDIAN);
        from.position(from.position() + (int) count);
        return taken;
    }

    private Box boxOf(Instance instance) {
        Cell extent = shapes.get(instance.model()).size();
        return Box.between(instance.place(Cell.ORIGIN), instance.place(extent.plus(-1, -1, -1)));
    }

    @Override
    public Cell size() {
        return size;
    }

    @Override
    public List<Material> materials() {
        var used = new BitSet();
        instances.stream().mapToInt(Instance::model).distinct().forEach(model -> {
            ByteBuffer voxels = shapes.get(model).voxels();
            for (int i = 3; i < voxels.limit(); i += 4) {
                used.set(shownColors[voxels.get(i) & 0xFF]);
            }
        });
        return used.stream()
                .mapToObj(color -> new Material(color, List.of(Integer.toString(color)), color == 0))
                .toList();
    }

    @Override
    public void forEachVoxel(Visitor visitor) throws IOException {
        for (Instance instance : instances) {
            ByteBuffer voxels = shapes.get(instance.model()).voxels();
            for (int i = 0; i < voxels.limit(); i += 4) {
                Cell at = instance.place(voxelAt(voxels, i));
                visitor.visit(
                        at.x() - bounds.min().x(),
                        at.z() - bounds.min().z(),
                        bounds.max().y() - at.y(),
                        shownColors[voxels.get(i + 3) & 0xFF]);
            }
        }
    }

    @Override
    public long iterationCost() {
        return WORK_PER_VOXEL * placedVoxels();
    }

    private long placedVoxels() {
        return instances.stream()
                .mapToLong(each -> shapes.get(each.model()).voxels().limit() / 4)
                .sum();
    }

    @Override
    public void checkMaterialName(String name) throws IOException {
        if (!name.matches("[1-9][0-9]{0,2}") || Integer.parseInt(name) > 255) {
            throw new IOException(
                    "is a .vox file, whose 'blocks' are color indexes from 1 to 255, not " + NameSuggester.quote(name));
        }
    }
}
