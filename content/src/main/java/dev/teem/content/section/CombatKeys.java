package dev.teem.content.section;

import dev.teem.content.CombatSettings;
import dev.teem.content.Effect;
import dev.teem.content.Faction;
import dev.teem.content.format.NumberSchemas;
import dev.teem.content.format.ParsedFields;
import dev.teem.content.format.SchemaKey;
import dev.teem.content.format.ValueSchemas;
import java.util.List;

/** Reads the keys of an archetype that make its {@link CombatSettings}. */
final class CombatKeys {
    private static final int MAX_ASSIST_BLOCKS = 256;

    /** By default a creature reaches this far beyond half of its width. */
    private static final double DEFAULT_REACH_BLOCKS = 1.5;

    private static final SchemaKey<Faction> FACTION = SchemaKey.optional(
            "faction", FactionsSection.REFERENCE, "Its side; by default it has none, and players are its enemies.");
    private static final SchemaKey<Double> ASSIST = SchemaKey.withDefault(
            "assist",
            NumberSchemas.number(0, MAX_ASSIST_BLOCKS),
            "0",
            "Members of its faction within this many blocks join its fights.");
    private static final SchemaKey<Double> REACH = SchemaKey.optional(
            "reach",
            NumberSchemas.REACH,
            "How far it strikes, in blocks; default " + DEFAULT_REACH_BLOCKS + " plus half its width.");
    private static final SchemaKey<Integer> COOLDOWN =
            SchemaKey.withDefault("attack_cooldown", NumberSchemas.time(0), "1s", "The time between attacks.");
    private static final SchemaKey<Effect> ON_HIT =
            SchemaKey.optional("on_hit", EffectsSection.REFERENCE, "An effect that its attacks apply.");
    private static final SchemaKey<Integer> LOOT_LOCK = SchemaKey.withDefault(
            "loot_lock",
            NumberSchemas.time(0),
            "0",
            "How long only players who hurt it, and their pets, may take its drops.");
    private static final SchemaKey<Boolean> EVADES = SchemaKey.withDefault(
            "evades", ValueSchemas.BOOLEAN, "true", "Whether it retreats and heals when it cannot strike back.");

    static final List<SchemaKey<?>> KEYS = List.of(FACTION, ASSIST, REACH, COOLDOWN, ON_HIT, LOOT_LOCK, EVADES);

    private CombatKeys() {}

    /** Reports the keys that would do nothing. */
    static void check(ParsedFields archetype) {
        archetype.check(fields -> {
            if (fields.get(ASSIST) > 0 && fields.find(FACTION) == null) {
                fields.addError(ASSIST, "'assist' does nothing without a 'faction'");
            }
        });
        archetype.check(fields -> {
            if (fields.get(LOOT_LOCK) > 0 && !TraitKeys.hasDrops(fields)) {
                fields.addError(LOOT_LOCK, "'loot_lock' does nothing without 'drops'");
            }
        });
    }

    static CombatSettings read(ParsedFields fields, double width) {
        return new CombatSettings(
                fields.get(FACTION, Faction.NONE),
                fields.get(ASSIST),
                fields.get(REACH, DEFAULT_REACH_BLOCKS + width / 2),
                fields.get(COOLDOWN),
                fields.find(ON_HIT),
                fields.get(LOOT_LOCK),
                fields.get(EVADES));
    }
}
