package dev.teem.server.core.combat;

import dev.teem.content.Archetype;
import dev.teem.content.Effect;
import dev.teem.content.MovementSettings;
import dev.teem.content.PlayerSettings;
import dev.teem.server.core.entity.Stats;
import java.util.Map;
import java.util.Set;

/** Works out the stats that the content gives a player or a creature, and what timed effects make of them. */
final class StatFormulas {
    private StatFormulas() {}

    static Stats of(PlayerSettings players) {
        return new Stats(
                (float) players.speed(),
                players.health(),
                players.damage(),
                0,
                (float) players.reach(),
                players.attackCooldownTicks(),
                players.fly());
    }

    static Stats of(Archetype archetype, String variant) {
        var traits = archetype.traitsOf(variant);
        return new Stats(
                (float) traits.speed(),
                traits.health(),
                traits.damage(),
                traits.armor(),
                (float) archetype.combat().reach(),
                archetype.combat().attackCooldownTicks(),
                archetype.movement().mode() == MovementSettings.Mode.FLY);
    }

    /**
     * Applies every named effect's {@code add}, and then every {@code multiply}, so that the order in which they began
     * does not matter. Damage and armor are rounded to the nearest whole number, and no stat falls below 0. A name
     * without a definition is skipped.
     */
    static Stats withEffects(Stats base, Set<String> names, Map<String, Effect> definitions) {
        if (names.isEmpty()) {
            return base;
        }
        var effects = names.stream()
                .filter(definitions::containsKey)
                .map(definitions::get)
                .toList();
        double speed = base.speed();
        double damage = base.damage();
        double armor = base.armor();
        for (var effect : effects) {
            speed += effect.add().speed();
            damage += effect.add().damage();
            armor += effect.add().armor();
        }
        for (var effect : effects) {
            speed *= effect.multiply().speed();
            damage *= effect.multiply().damage();
            armor *= effect.multiply().armor();
        }
        return new Stats(
                (float) Math.max(0, Math.min(Stats.MAX_SPEED, speed)),
                base.maxHealth(),
                toWholeNumber(damage),
                toWholeNumber(armor),
                base.reach(),
                base.attackCooldownTicks(),
                base.fly());
    }

    private static int toWholeNumber(double stat) {
        return (int) Math.max(0, Math.min(Integer.MAX_VALUE, Math.round(stat)));
    }
}
