package dev.teem.content.section;

import dev.teem.content.Block;
import dev.teem.content.MovementSettings;
import dev.teem.content.Range;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ParseContext;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Reads the keys of an archetype that make its {@link MovementSettings}. */
final class MovementKeys {
    private static final int MAX_ALTITUDE = 255;

    private static final SchemaKey<MovementSettings.Mode> MOVES = SchemaKey.withDefault(
            "moves", ValueSchemas.constantOf(MovementSettings.Mode.class), "walk", "How it gets around.");
    private static final SchemaKey<Range> ALTITUDE = SchemaKey.withDefault(
            "altitude",
            NumberSchemas.range(NumberSchemas.integer(0, MAX_ALTITUDE)),
            "{min: 3, max: 12}",
            "How high over the ground a flier spawns and wanders.");
    private static final SchemaKey<Boolean> CLIMBS =
            SchemaKey.withDefault("climbs", ValueSchemas.BOOLEAN, "false", "Whether it uses climbable blocks.");
    private static final SchemaKey<Set<String>> AVOID = SchemaKey.withDefault(
            "avoid",
            ValueSchemas.list(ValueSchemas.nameOf("block")).map(TreeSet::new),
            "[]",
            "Blocks that it never enters or stands on.");

    static final List<SchemaKey<?>> KEYS = List.of(MOVES, ALTITUDE, CLIMBS, AVOID);

    private record SwimmableBlocks(List<String> names) {}

    private MovementKeys() {}

    /** Declares all of the world's blocks. Swimmers are not checked without this, as when a block has an error. */
    static void declareBlocks(ParseContext context, Collection<Block> blocks) {
        context.define(
                SwimmableBlocks.class,
                "",
                new SwimmableBlocks(blocks.stream()
                        .filter(Block::swimmable)
                        .map(Block::name)
                        .toList()));
    }

    /** Reports the keys that would do nothing, and a creature that would have nowhere to be. */
    static void check(ParsedFields archetype) {
        archetype.check(fields -> {
            MovementSettings.Mode mode = fields.get(MOVES);
            if (fields.isWritten(ALTITUDE) && mode != MovementSettings.Mode.FLY) {
                fields.addError(ALTITUDE, "'altitude' does nothing without 'moves: fly'");
            }
            if (fields.get(CLIMBS) && (mode == MovementSettings.Mode.FLY || mode == MovementSettings.Mode.SWIM)) {
                fields.addError(CLIMBS, "'climbs' does nothing without 'moves: walk' or 'moves: amphibious'");
            }
            if (mode == MovementSettings.Mode.SWIM) {
                checkCanSwim(fields);
            } else if (fields.get(AVOID).contains(Block.AIR.name())) {
                fields.addError(AVOID, "only a creature with 'moves: swim' can avoid air");
            }
        });
    }

    private static void checkCanSwim(ParsedFields fields) {
        List<String> swimmable =
                fields.context().definition(SwimmableBlocks.class, "").names();
        if (swimmable.isEmpty()) {
            fields.addError(MOVES, "'" + fields.name() + "' has nothing to swim in: no block has 'swimmable: true'");
        } else if (fields.get(AVOID).containsAll(swimmable)) {
            fields.addError(AVOID, "'" + fields.name() + "' has nothing to swim in: it avoids every swimmable block");
        }
    }

    static MovementSettings read(ParsedFields fields) {
        return new MovementSettings(fields.get(MOVES), fields.get(ALTITUDE), fields.get(CLIMBS), fields.get(AVOID));
    }
}
