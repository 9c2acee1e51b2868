package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.format.Fields;
import dev.teem.content.format.Form;
import dev.teem.content.format.Json;
import dev.teem.content.format.Key;
import dev.teem.content.format.Numbers;
import dev.teem.content.format.Type;
import dev.teem.content.format.Types;
import dev.teem.content.format.Value;
import java.util.HashSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code blocks} section of the content YAML, which defines the materials of terrain. */
final class Blocks {
    static final Type<Block> REFERENCE = Types.reference("block", Block.class);

    /** Low enough that a block's index, counting air, fits a short. */
    private static final int MAX_BLOCKS = 32_000;

    private static final Pattern HEX_COLOR = Pattern.compile("^#?([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$");
    private static final int GRAY = 0x8a8a8a;
    private static final int BLUE = 0x3f76c4;
    private static final int YELLOW = 0xffcc55;

    private static final Key<Boolean> SOLID =
            Key.withDefault("solid", Types.FLAG, "true", "Whether it stops bodies and can be stood on.");
    private static final Key<Boolean> OPAQUE =
            Key.withDefault("opaque", Types.FLAG, "true", "Whether it blocks sight.");
    private static final Key<Boolean> LIQUID =
            Key.withDefault("liquid", Types.FLAG, "false", "Nothing spawns in a liquid.");
    private static final Key<Boolean> CLIMBABLE =
            Key.withDefault("climbable", Types.FLAG, "false", "Whether players can hold on to it.");
    private static final Key<Integer> LIGHT =
            Key.withDefault("light", Numbers.whole(0, 15), "0", "The light that it gives off.");
    private static final Key<Integer> COLOR = Key.optional(
                    "color",
                    Type.of(Json.object("type", "string", "pattern", HEX_COLOR.pattern()), Blocks::color),
                    "Its color on the map, in quotes: \"#6aa84f\".")
            .refusingBlank();

    static final Section<Block> SECTION = new Section<>(
            "blocks",
            "block",
            Block.class,
            new Form<>(Blocks::block, SOLID, OPAQUE, LIQUID, CLIMBABLE, LIGHT, COLOR),
            "The kinds of voxel. Air is built in.");

    private Blocks() {}

    static void declareWithAir(Value section) {
        var names = new HashSet<>(section.entries().keySet());
        if (names.size() > MAX_BLOCKS) {
            section.fault("there are more than " + MAX_BLOCKS + " blocks");
        }
        names.add(Block.AIR.name());
        section.scope().declare(SECTION.noun(), names);
        section.scope().define(Block.class, Block.AIR.name(), Block.AIR);
    }

    private static Block block(Fields fields) {
        if (fields.name().equals(Block.AIR.name())) {
            fields.fault("'air' is built in and cannot be defined");
        }
        int usualColor = fields.get(LIQUID) ? BLUE : fields.get(LIGHT) > 0 ? YELLOW : GRAY;
        return new Block(
                fields.name(),
                fields.get(SOLID),
                fields.get(OPAQUE),
                fields.get(LIQUID),
                fields.get(CLIMBABLE),
                fields.get(LIGHT),
                fields.get(COLOR, usualColor));
    }

    private static int color(Value value) {
        String expected = "a color in quotes, such as \"#6aa84f\"";
        Matcher color = HEX_COLOR.matcher(value.text(expected));
        if (!color.matches()) {
            throw value.mustBe(expected);
        }
        String digits = color.group(1);
        return Integer.parseInt(digits.length() == 3 ? digits.replaceAll("\\w", "$0$0") : digits, 16);
    }
}
