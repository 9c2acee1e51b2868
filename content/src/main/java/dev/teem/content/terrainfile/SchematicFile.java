package dev.teem.content.terrainfile;

import dev.teem.content.Cell;
import dev.teem.content.Spelling;
import dev.teem.content.format.ReadBudget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A Sponge schematic of version 1, 2 or 3. Materials are block states; its offset, entities and biomes are ignored. */
final class SchematicFile implements ModelFile {
    private static final Set<String> WANTED = Set.of(
            "Schematic",
            "Version",
            "Width",
            "Height",
            "Length",
            "Blocks",
            "Palette",
            "BlockData",
            "Data",
            "Regions",
            "size",
            "blocks");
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
        new TreeMap<>(palette).forEach((state, number) -> {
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
        Nbt.Compound root = Nbt.read(bytes, WANTED, budget);
        Nbt.Compound schematic = root.compounds().getOrDefault("Schematic", root);
        if (schematic.arrays().containsKey("Blocks")) {
            throw new IOException("is an MCEdit .schematic file; save it as a Sponge .schem file");
        }
        if (root.names().contains("Regions")) {
            throw new IOException("is a Litematica .litematic file; convert it to a Sponge .schem file");
        }
        if (root.names().containsAll(Set.of("size", "blocks"))) {
            throw new IOException("is a Minecraft structure .nbt file; convert it to a Sponge .schem file");
        }
        // Some writers of version 1 leave the tag out.
        int version = schematic.numbers().getOrDefault("Version", 1);
        if (version < 1 || version > 3) {
            throw new IOException("is a Sponge schematic of version " + version + "; versions 1 to 3 are supported");
        }
        Map<String, Integer> numbers = schematic.numbers();
        Cell size = ModelFile.checkedSize(field(numbers, "Width"), field(numbers, "Height"), field(numbers, "Length"));
        Nbt.Compound blocks = version < 3 ? schematic : field(schematic.compounds(), "Blocks");
        if (blocks.arrays().containsKey("BlockData") && !blocks.compounds().containsKey("Palette")) {
            throw new IOException("has no Palette to name its blocks; save it again as a Sponge .schem file with one");
        }
        return new SchematicFile(
                size,
                field(blocks.compounds(), "Palette").numbers(),
                field(blocks.arrays(), version < 3 ? "BlockData" : "Data"));
    }

    private static <T> T field(Map<String, T> fields, String name) throws IOException {
        T value = fields.get(name);
        if (value == null) {
            throw new IOException("is not a Sponge schematic of blocks: it has no " + name);
        }
        return value;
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
    public long visitingWork() {
        return varints.length;
    }

    @Override
    public void checkMaterialName(String name) throws IOException {
        if (name.matches("[0-9]*")) {
            throw new IOException(
                    "is a schematic, whose 'blocks' are names such as oak_log, not " + Spelling.quote(name));
        }
    }
}
