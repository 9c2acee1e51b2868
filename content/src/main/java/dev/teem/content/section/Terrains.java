package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.Heights;
import dev.teem.content.Range;
import dev.teem.content.Spelling;
import dev.teem.content.TerrainDefinition;
import dev.teem.content.TerrainDefinition.Base;
import dev.teem.content.TerrainDefinition.Biome;
import dev.teem.content.TerrainDefinition.Fill;
import dev.teem.content.TerrainDefinition.Model;
import dev.teem.content.TerrainDefinition.Water;
import dev.teem.content.format.Abandoned;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.ReadBudget;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads the {@code terrain} key of a space in the content YAML: its base, fills, models and biomes. */
final class Terrains {
    /** The y of something that rests on terrain, and so may be one above its highest cell. */
    static final Type<Integer> SURFACE = Numbers.whole(0, TerrainDefinition.MAX_Y + 1);

    private static final Type<Integer> Y = Numbers.whole(0, TerrainDefinition.MAX_Y);
    private static final Type<Cell> CELL = Types.cell(Numbers.COORDINATE, Y);

    private static final Key<Block> BLOCK = Key.required("block", Blocks.REFERENCE, "The block to fill with.");
    private static final Key<Integer> LEVEL =
            Key.required("level", SURFACE, "Water fills the open cells below this y.");

    private static final Key<Integer> HEIGHT =
            Key.withDefault("height", SURFACE, "64", "The ground is solid below this y.");
    private static final Key<Integer> AMPLITUDE =
            Key.withDefault("amplitude", Y, "20", "How far the surface rises and falls from its height.");
    private static final Key<Integer> SCALE = Key.withDefault(
            "scale", Numbers.whole(1, Cell.MAX_COORDINATE), "96", "About how wide a hill is, in blocks.");
    private static final Key<Block> GROUND = Key.required("ground", Blocks.REFERENCE, "The block at the surface.");
    private static final Key<Block> ROCK =
            Key.optional("rock", Blocks.REFERENCE, "The block under the surface; default the ground.");
    private static final Key<Water> WATER = Key.optional(
            "water",
            new Form<>(fields -> new Water(fields.get(BLOCK), fields.get(LEVEL)), BLOCK, LEVEL),
            "Lakes and seas.");
    private static final Key<String> BASE_BIOME =
            Key.withDefault("biome", Types.NAME, TerrainDefinition.DEFAULT_BIOME, "The biome outside every biome box.");

    private static final Key<String> FILE = Key.required("file", Types.text(1024), "A path from the world's folder.");
    private static final Key<List<Integer>> IMAGE_AT = Key.withDefault(
            "at",
            Types.tuple(List.of("x", "z"), List.of(Numbers.COORDINATE, Numbers.COORDINATE)),
            "[0, 0]",
            "The x and z of the top left pixel.");
    private static final Key<Range> IMAGE_HEIGHT =
            Key.required("height", Numbers.range(Y), "The surface under a black pixel and under a white one.");

    private static final List<Key<Base>> BASES = List.of(
            Key.optional("flat", new Form<Base>(Terrains::flat, HEIGHT, GROUND, BASE_BIOME), "Level ground."),
            Key.optional(
                    "hills",
                    new Form<Base>(Terrains::hills, HEIGHT, AMPLITUDE, SCALE, GROUND, ROCK, WATER, BASE_BIOME),
                    "Hills from the seed."),
            Key.optional(
                    "heightmap",
                    new Form<Base>(Terrains::heightmap, FILE, IMAGE_AT, IMAGE_HEIGHT, GROUND, ROCK, WATER, BASE_BIOME),
                    "A surface from a PNG image."),
            Key.optional(
                    "host",
                    new Form<Base>(fields -> new TerrainDefinition.Host(fields.get(BASE_BIOME)), BASE_BIOME),
                    "Columns that a host is asked for."));

    private static final Key<Cell> FROM = Key.required("from", CELL, "One corner, included.");
    private static final Key<Cell> TO = Key.required("to", CELL, "The opposite corner, included.");
    private static final Key<String> BIOME = Key.required("biome", Types.NAME, "Any name.");
    private static final Key<Cell> MODEL_AT = Key.required("at", CELL, "The model's lowest corner.");
    private static final Key<Block> MODEL_BLOCK =
            Key.optional("block", Blocks.REFERENCE, "The block for every voxel that `blocks` does not map.");
    private static final Key<Map<String, Block>> MODEL_BLOCKS = Key.withDefault(
            "blocks",
            Types.dictionary(Blocks.REFERENCE),
            "{}",
            "Blocks by color index (.vox) or by block name (.schem).");

    private static final Key<List<Fill>> FILLS = Key.withDefault(
            "fills",
            Types.list(new Form<>(fields -> new Fill(fields.get(BLOCK), box(fields)), BLOCK, FROM, TO)),
            "[]",
            "Boxes laid over the base, in order.");
    private static final Key<List<Model>> MODELS = Key.withDefault(
            "models",
            Types.list(new Form<>(Terrains::model, FILE, MODEL_AT, MODEL_BLOCK, MODEL_BLOCKS)),
            "[]",
            "MagicaVoxel and Sponge files laid over the fills, in order.");
    private static final Key<List<Biome>> BIOMES = Key.withDefault(
            "biomes",
            Types.list(new Form<>(fields -> new Biome(fields.get(BIOME), box(fields)), BIOME, FROM, TO)),
            "[]",
            "Boxes with a biome of their own; the last wins.");

    static final Form<TerrainDefinition> FORM = new Form<>(
            Terrains::terrain,
            Stream.<Key<?>>concat(BASES.stream(), Stream.of(FILLS, MODELS, BIOMES))
                    .toList());

    private Terrains() {}

    private static TerrainDefinition terrain(Fields fields) {
        Base base = fields.oneOf(BASES);
        var terrain = new TerrainDefinition(
                base == null ? TerrainDefinition.EMPTY.base() : base,
                fields.get(FILLS),
                fields.get(MODELS),
                fields.get(BIOMES));
        TerrainLimits.check(terrain, fields);
        return terrain;
    }

    private static Box box(Fields fields) {
        return Box.between(fields.get(FROM), fields.get(TO));
    }

    private static Base flat(Fields fields) {
        return new TerrainDefinition.Flat(fields.get(HEIGHT), fields.get(GROUND), fields.get(BASE_BIOME));
    }

    private static Base hills(Fields fields) {
        Block ground = fields.get(GROUND);
        return new TerrainDefinition.Hills(
                fields.get(HEIGHT),
                fields.get(AMPLITUDE),
                fields.get(SCALE),
                ground,
                fields.get(ROCK, ground),
                fields.find(WATER),
                fields.get(BASE_BIOME));
    }

    private static Base heightmap(Fields fields) {
        Heights heights;
        try {
            heights = TerrainFiles.of(fields.scope()).heights(fields.get(FILE), fields.get(IMAGE_HEIGHT));
        } catch (IOException | ReadBudget.Exceeded e) {
            throw refuseFile(fields, e);
        }
        List<Integer> at = fields.get(IMAGE_AT);
        Block ground = fields.get(GROUND);
        return new TerrainDefinition.Heightmap(
                at.get(0),
                at.get(1),
                heights,
                ground,
                fields.get(ROCK, ground),
                fields.find(WATER),
                fields.get(BASE_BIOME));
    }

    private static Model model(Fields fields) {
        Model model;
        try {
            var mapping = new BlockMapping(fields.get(MODEL_BLOCKS), fields.find(MODEL_BLOCK));
            Model shape = TerrainFiles.of(fields.scope()).model(fields.get(FILE), mapping);
            model = new Model(fields.get(MODEL_AT), shape.voxels(), shape.palette(), shape.release1());
        } catch (IOException | ReadBudget.Exceeded e) {
            throw refuseFile(fields, e);
        }
        Cell far = model.box().max();
        if (far.y() > TerrainDefinition.MAX_Y || Math.max(far.x(), far.z()) > Cell.MAX_COORDINATE) {
            fields.fault(
                    MODEL_AT,
                    Spelling.quote(fields.get(FILE)) + " would reach " + far + "; terrain ends at y "
                            + TerrainDefinition.MAX_Y + " and " + Cell.MAX_COORDINATE + " blocks out");
        }
        return model;
    }

    private static Abandoned refuseFile(Fields fields, Exception cause) {
        String message = "'" + fields.get(FILE) + "' " + cause.getMessage();
        if (cause instanceof ReadBudget.Exceeded) {
            fields.scope().faults().addLast(fields.placeOf(FILE), message);
            return new Abandoned();
        }
        return fields.refuse(FILE, message);
    }
}
