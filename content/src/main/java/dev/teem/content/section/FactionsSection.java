package dev.teem.content.section;

import dev.teem.content.Faction;
import dev.teem.content.format.ObjectSchema;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.SkipValueException;
import dev.teem.content.format.ValueSchema;
import dev.teem.content.format.ValueSchemas;
import dev.teem.content.format.YamlValue;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the {@code factions} section of the content YAML, and resolves the relations between the factions. */
final class FactionsSection {
    static final ValueSchema<Faction> REFERENCE = ValueSchemas.reference("faction", Faction.class);

    private static final int MAX_FACTIONS = 1024;

    private static final ValueSchema<Set<String>> NAMES =
            ValueSchemas.list(ValueSchemas.nameOf("faction")).map(TreeSet::new);
    private static final SchemaKey<Set<String>> HOSTILE =
            SchemaKey.withDefault("hostile", NAMES, "[]", "The factions that it attacks on sight. This works one way.");
    private static final SchemaKey<Set<String>> FRIENDLY =
            SchemaKey.withDefault("friendly", NAMES, "[]", "The factions that it cannot hurt or be hurt by.");

    static final Section<ParsedFields> SECTION = new Section<>(
            "factions",
            "faction",
            ParsedFields.class,
            new ObjectSchema<>(FactionsSection::checkName, HOSTILE, FRIENDLY),
            "The sides in fights. The faction players is built in.");

    private FactionsSection() {}

    private static ParsedFields checkName(ParsedFields fields) {
        if (fields.name().equals(Faction.PLAYERS)) {
            fields.addError("the faction 'players' is built in and cannot be defined");
            throw new SkipValueException();
        }
        return fields;
    }

    /** Reads the section and returns every faction, including the built-in one. */
    static SortedMap<String, Faction> read(YamlValue section) {
        SECTION.checkSize(section, MAX_FACTIONS);
        SECTION.declareWith(section, Set.of(Faction.PLAYERS));
        SortedMap<String, ParsedFields> written = SECTION.read(section);
        var relations = new Relations();
        written.values().forEach(fields -> fields.check(relations::addFriends));
        written.values().forEach(fields -> fields.check(relations::addEnemies));

        var factions = new TreeMap<String, Faction>();
        Stream.concat(written.keySet().stream(), Stream.of(Faction.PLAYERS))
                .forEach(name -> factions.put(name, relations.factionNamed(name)));
        factions.forEach((name, faction) -> section.context().define(Faction.class, name, faction));
        return factions;
    }

    /** Collects each faction's relations from both sides. */
    private static final class Relations {
        private final Map<String, Set<String>> enemies = new HashMap<>();
        private final Map<String, Set<String>> predators = new HashMap<>();
        private final Map<String, Set<String>> friends = new HashMap<>();

        void addFriends(ParsedFields faction) {
            for (String friend : faction.get(FRIENDLY)) {
                setOf(friends, faction.name()).add(friend);
                setOf(friends, friend).add(faction.name());
            }
        }

        /** Call this after all friends have been added, since it reports an enemy that is also a friend. */
        void addEnemies(ParsedFields faction) {
            String name = faction.name();
            for (String enemy : faction.get(HOSTILE)) {
                if (enemy.equals(name)) {
                    faction.addError(
                            HOSTILE,
                            "'" + name + "' cannot be hostile to itself: the members of one faction are friendly");
                } else if (setOf(friends, name).contains(enemy)) {
                    faction.addError(
                            HOSTILE,
                            "'" + name + "' is both hostile and friendly to '" + enemy
                                    + "'; 'friendly' works both ways");
                }
                setOf(enemies, name).add(enemy);
                setOf(predators, enemy).add(name);
            }
        }

        Faction factionNamed(String name) {
            setOf(friends, name).add(name);
            return new Faction(name, setOf(enemies, name), setOf(predators, name), setOf(friends, name));
        }

        private static Set<String> setOf(Map<String, Set<String>> relation, String name) {
            return relation.computeIfAbsent(name, key -> new HashSet<>());
        }
    }
}
