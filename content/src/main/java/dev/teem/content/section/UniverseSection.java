package dev.teem.content.section;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Galaxy;
import dev.teem.content.UniverseDefinition.Layout;
import dev.teem.content.UniverseDefinition.Listed;
import dev.teem.content.UniverseDefinition.Ring;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.content.UniverseDefinition.Tiled;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Reads the {@code universe} section of the content YAML, which defines the 2D map on which homeworlds are placed. It
 * never iterates over the sectors of a tiled galaxy, which may be millions.
 */
final class UniverseSection {
    /** Low enough that the length of the largest spawn ring fits an int. */
    private static final int MAX_UNITS = 100_000_000;

    private static final ValueSchema<Integer> POSITION = NumberSchemas.integer(0, MAX_UNITS);
    private static final ValueSchema<Integer> LENGTH = NumberSchemas.integer(1, MAX_UNITS);

    private static final SchemaKey<List<Integer>> AT = SchemaKey.required(
            "at",
            ValueSchemas.tuple(List.of("x", "y"), List.of(POSITION, POSITION)),
            "The lowest corner, relative to the parent.");
    private static final SchemaKey<List<Integer>> SIZE = SchemaKey.required(
            "size",
            ValueSchemas.tuple(List.of("width", "height"), List.of(LENGTH, LENGTH)),
            "Width and height, in universe units.");
    private static final SchemaKey<Integer> SYSTEM_SIZE = SchemaKey.withDefault(
            "system_size", LENGTH, "1", "The side of a system's cell; one that does not fit whole holds none.");
    private static final SchemaKey<Double> FILL =
            SchemaKey.withDefault("fill", NumberSchemas.FRACTION, "1", "The share of cells that hold a system.");

    private static final SchemaKey<Layout> TILE = SchemaKey.optional(
            "tile",
            new ObjectSchema<Layout>(UniverseSection::tiled, SIZE, SYSTEM_SIZE, FILL),
            "Equal sectors all over; the last row and column are cut short.");
    private static final SchemaKey<Map<String, ParsedFields>> SECTORS = SchemaKey.optional(
            "sectors",
            ValueSchemas.definitions(new ObjectSchema<>(fields -> fields, AT, SIZE, SYSTEM_SIZE, FILL)),
            "Sectors one by one, which may not overlap.");

    private static final SchemaKey<Integer> INITIAL_RADIUS =
            SchemaKey.withDefault("initial_radius", LENGTH, "3", "The radius before any holding.");
    private static final SchemaKey<BigDecimal> DENSITY = SchemaKey.withDefault(
            "density",
            NumberSchemas.decimal(1e-9, 1e9),
            "0.1",
            "Holdings per unit cell; the lower, the faster the ring grows.");
    private static final SchemaKey<Integer> MAX_EXPANSIONS = SchemaKey.withDefault(
            "max_expansions", NumberSchemas.COUNT, "8", "How many more rings to try before sharing a system.");

    private static final SchemaKey<Ring> RING = SchemaKey.withDefault(
            "ring",
            new ObjectSchema<>(UniverseSection::ring, INITIAL_RADIUS, DENSITY, MAX_EXPANSIONS),
            "{}",
            "The square ring on which new players are placed.");
    private static final SchemaKey<Integer> HOLDINGS = SchemaKey.withDefault(
            "holdings_per_system", NumberSchemas.POSITIVE, "4", "The most holdings in one system.");
    private static final SchemaKey<Integer> PROTECTION = SchemaKey.withDefault(
            "starter_protection", NumberSchemas.time(0), "24h", "How long a new homeworld is closed to others.");
    private static final SchemaKey<Map<String, ParsedFields>> GALAXIES = SchemaKey.required(
            "galaxies",
            ValueSchemas.definitions(new ObjectSchema<>(fields -> fields, AT, SIZE, TILE, SECTORS)),
            "Galaxies, which may not overlap.");

    static final SchemaKey<UniverseDefinition> KEY = SchemaKey.optional(
            "universe",
            new ObjectSchema<>(UniverseSection::universe, SIZE, RING, HOLDINGS, PROTECTION, GALAXIES),
            "Gives every new player a homeworld.");

    private UniverseSection() {}

    private static UniverseDefinition universe(ParsedFields fields) {
        List<Integer> size = fields.get(SIZE);
        var whole = new Footprint(0, 0, size.get(0), size.get(1));
        List<Galaxy> galaxies =
                children(fields.get(GALAXIES).values(), whole, "galaxy", "the universe", UniverseSection::galaxy);
        if (galaxies.stream().noneMatch(UniverseSection::canHoldASystem)) {
            fields.addError(
                    "the universe has no system: no sector has both a 'fill' above 0 and room for its 'system_size'");
        }
        return new UniverseDefinition(
                whole.width(),
                whole.height(),
                fields.get(RING),
                fields.get(HOLDINGS),
                fields.get(PROTECTION),
                galaxies);
    }

    private static Galaxy galaxy(ParsedFields fields, Footprint footprint) {
        Layout tile = fields.find(TILE);
        Map<String, ParsedFields> sectors = fields.find(SECTORS);
        if (tile != null && sectors == null) {
            return new Galaxy(fields.name(), footprint, tile);
        }
        if (tile != null || sectors == null) {
            throw fields.refuse(SECTORS, "galaxy '" + fields.name() + "' needs either 'tile' or 'sectors'");
        }
        List<Sector> listed = children(
                sectors.values(), footprint, "sector", "galaxy '" + fields.name() + "'", UniverseSection::sector);
        return new Galaxy(fields.name(), footprint, new Listed(listed));
    }

    /**
     * Builds each galaxy or sector with its absolute footprint, and checks that all lie within the parent and do not
     * overlap.
     */
    private static <T> List<T> children(
            Collection<ParsedFields> written,
            Footprint parent,
            String noun,
            String parentName,
            BiFunction<ParsedFields, Footprint, T> maker) {
        var siblings = new ArrayList<OverlapChecker.Sibling>();
        var children = new ArrayList<T>();
        for (ParsedFields child : written) {
            child.check(fields -> {
                List<Integer> at = fields.get(AT);
                List<Integer> size = fields.get(SIZE);
                var footprint = new Footprint(parent.x() + at.get(0), parent.y() + at.get(1), size.get(0), size.get(1));
                if (!parent.contains(footprint)) {
                    fields.addError(noun + " '" + fields.name() + "' reaches outside " + parentName + ", which is "
                            + parent.width() + " by " + parent.height());
                }
                siblings.add(new OverlapChecker.Sibling(fields, footprint));
                children.add(maker.apply(fields, footprint));
            });
        }
        OverlapChecker.report(siblings, noun);
        if (children.size() < written.size()) {
            throw new SkipValueException();
        }
        return children;
    }

    private static Sector sector(ParsedFields fields, Footprint footprint) {
        return new Sector(fields.name(), footprint, fields.get(SYSTEM_SIZE), fields.get(FILL));
    }

    private static Layout tiled(ParsedFields fields) {
        return new Tiled(fields.get(SIZE).get(0), fields.get(SIZE).get(1), fields.get(SYSTEM_SIZE), fields.get(FILL));
    }

    private static Ring ring(ParsedFields fields) {
        return new Ring(fields.get(INITIAL_RADIUS), fields.get(DENSITY), fields.get(MAX_EXPANSIONS));
    }

    private static boolean canHoldASystem(Galaxy galaxy) {
        if (galaxy.layout() instanceof Tiled tile) {
            int shortestSide = Math.min(shorterSide(galaxy.footprint()), Math.min(tile.width(), tile.height()));
            return tile.fill() > 0 && tile.systemSize() <= shortestSide;
        }
        return ((Listed) galaxy.layout())
                .sectors().stream()
                        .anyMatch(
                                sector -> sector.fill() > 0 && sector.systemSize() <= shorterSide(sector.footprint()));
    }

    private static int shorterSide(Footprint footprint) {
        return Math.min(footprint.width(), footprint.height());
    }
}
