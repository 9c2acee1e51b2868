package dev.teem.content.terrainfile;

import dev.teem.content.Cell;
import dev.teem.content.NameSuggester;
import dev.teem.content.format.ReadBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import net.kyori.adventure.nbt.BinaryTag;
import net.kyori.adventure.nbt.ByteArrayBinaryTag;
import net.kyori.adventure.nbt.CompoundBinaryTag;
import net.kyori.adventure.nbt.IntBinaryTag;
import net.kyori.adventure.nbt.NumberBinaryTag;
import net.kyori.adventure.nbt.ShortBinaryTag;

/**
 * A voxel model read from a Sponge schematic (.schem) of version 1, 2 or 3. Its materials are block states. The
 * schematic's offset, entities and biomes are ignored.
 */
final class SchematicFile implements ModelFile {
    private static final int MAX_PALETTE_CHARACTERS = 8 << 20;
    private static final String NAMESPACE = "minecraft:";
    private static final Set<String> AIRS = Set.of("air", "cave_air", "void_air", "structure_void");

    private final Cell size;
    private final byte[] varints;
    private final List<Material> materials = new ArrayList<>();

    private SchematicFile(Cell size, Map<String, Integer> palette, byte[] varints) throws IOException {
        this.size = size;
        this.varints = varints;
        var unnamed = new BitSet();
        forEachVoxel((x, y, z, material) -> unnamed.set(material));
        palette.forEach((state, number) -> {
            if (number >= 0 && unnamed.get(number)) {
                unnamed.clear(number);
                materials.add(material(number, state));
            }
        });
        if (!unnamed.isEmpty()) {
            throw new IOException("is damaged: block " + unnamed.nextSetBit(0) + " is not in its palette");
        }
    }

    static SchematicFile read(byte[] bytes, ReadBudget budget) throws IOException {
        CompoundBinaryTag root = Nbt.read(bytes, budget);
        CompoundBinaryTag schematic = root.get("Schematic") instanceof CompoundBinaryTag inner ? inner : root;
        if (schematic.get("Blocks") instanceof ByteArrayBinaryTag) {
            throw new IOException("is an MCEdit .schematic file; save it as a Sponge .schem file");
        }
        if (root.get("Regions") != null) {
            throw new IOException("is a Litematica .litematic file; convert it to a Sponge .schem file");
        }
        if (root.get("size") != null && root.get("blocks") != null) {
            throw new IOException("is a Minecraft structure .nbt file; convert it to a Sponge .schem file");
        }
        // Some writers of version 1 leave the tag out.
        int version = schematic.getInt("Version", 1);
        if (version < 1 || version > 3) {
            throw new IOException("is a Sponge schematic of version " + version + "; versions 1 to 3 are supported");
        }
        Cell size =
                ModelFile.checkedSize(side(schematic, "Width"), side(schematic, "Height"), side(schematic, "Length"));
        CompoundBinaryTag blocks = version < 3 ? schematic : field(schematic, "Blocks", CompoundBinaryTag.class);
        ByteArrayBinaryTag varints = field(blocks, version < 3 ? "BlockData" : "Data", ByteArrayBinaryTag.class);
        if (!(blocks.get("Palette") instanceof CompoundBinaryTag palette)) {
            throw new IOException("has no Palette to name its blocks; save it again as a Sponge .schem file with one");
        }
        return new SchematicFile(size, numbersByState(palette), varints.value());
    }

    /** Reads one dimension of the schematic. The specification's shorts are unsigned, and some writers use ints. */
    private static int side(CompoundBinaryTag schematic, String name) throws IOException {
        NumberBinaryTag side = field(schematic, name, NumberBinaryTag.class);
        return side instanceof ShortBinaryTag ? Short.toUnsignedInt(side.shortValue()) : side.intValue();
    }

    private static Map<String, Integer> numbersByState(CompoundBinaryTag palette) throws IOException {
        if (palette.size() > MAX_MATERIALS
                || palette.keySet().stream().mapToLong(String::length).sum() > MAX_PALETTE_CHARACTERS) {
            throw new IOException("has a palette that is too large");
        }
        var numbers = new TreeMap<String, Integer>();
        for (String state : palette.keySet()) {
            if (palette.get(state) instanceof IntBinaryTag number) {
                numbers.put(state, number.value());
            }
        }
        return numbers;
    }

    private static <T extends BinaryTag> T field(CompoundBinaryTag fields, String name, Class<T> kind)
            throws IOException {
        BinaryTag value = fields.get(name);
        if (!kind.isInstance(value)) {
            throw new IOException("is not a Sponge schematic of blocks: it has no " + name);
        }
        return kind.cast(value);
    }

    private static Material material(int number, String state) {
        String shortState = state.startsWith(NAMESPACE) ? state.substring(NAMESPACE.length()) : state;
        String id = shortState.contains("[") ? shortState.substring(0, shortState.indexOf('[')) : shortState;
        return new Material(number, List.of(state, shortState, NAMESPACE + id, id), AIRS.contains(id));
    }

    @Override
    public Cell size() {
        return size;
    }

    @Override
    public List<Material> materials() {
        return materials;
    }

    @Override
    public void forEachVoxel(Visitor visitor) throws IOException {
        ByteBuffer data = ByteBuffer.wrap(varints);
        for (int y = 0; y < size.y(); y++) {
            for (int z = 0; z < size.z(); z++) {
                for (int x = 0; x < size.x(); x++) {
                    visitor.visit(x, y, z, nextMaterial(data));
                }
            }
        }
        if (data.hasRemaining()) {
            throw new IOException("is damaged: it has more blocks than its size holds");
        }
    }

    private static int nextMaterial(ByteBuffer data) throws IOException {
        long number = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            if (!data.hasRemaining()) {
                throw new IOException("is truncated: it has fewer blocks than its size holds");
            }
            byte next = data.get();
            number |= (next & 0x7FL) << shift;
            if (number >= MAX_MATERIALS) {
                break;
            }
            if (next >= 0) {
                return (int) number;
            }
        }
        throw new IOException("is damaged: a block's number is " + MAX_MATERIALS + " or more");
    }

    @Override
    public long iterationCost() {
        return varints.length;
    }

    @Override
    public void checkMaterialName(String name) throws IOException {
        if (name.matches("[0-9]*")) {
            throw new IOException(
                    "is a schematic, whose 'blocks' are names such as oak_log, not " + NameSuggester.quote(name));
        }
    }
}
