package dev.teem.server.core.entity;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stats that a host (the studio's game logic) has set on one entity. A null field follows the content, through
 * reloads and restarts. The units are those of {@link Stats}.
 */
public record StatOverrides(
        @Nullable Float speed,
        @Nullable Integer maxHealth,
        @Nullable Integer damage,
        @Nullable Integer armor,
        @Nullable Float reach,
        @Nullable Integer attackCooldownTicks,
        @Nullable Boolean fly) {
    public static final StatOverrides NONE = new StatOverrides(null, null, null, null, null, null, null);

    /** The names by which hosts know the stats, in the order of this record's components. */
    public static final List<String> NAMES =
            List.of("speed", "max_health", "damage", "armor", "reach", "attack_cooldown_ticks", "fly");

    /** Returns these overrides without those that have one of the given {@link #NAMES}. */
    public StatOverrides without(Set<String> names) {
        return new StatOverrides(
                names.contains("speed") ? null : speed,
                names.contains("max_health") ? null : maxHealth,
                names.contains("damage") ? null : damage,
                names.contains("armor") ? null : armor,
                names.contains("reach") ? null : reach,
                names.contains("attack_cooldown_ticks") ? null : attackCooldownTicks,
                names.contains("fly") ? null : fly);
    }

    public Stats applyTo(Stats base) {
        if (equals(NONE)) {
            return base;
        }
        return new Stats(
                requireNonNullElse(speed, base.speed()),
                requireNonNullElse(maxHealth, base.maxHealth()),
                requireNonNullElse(damage, base.damage()),
                requireNonNullElse(armor, base.armor()),
                requireNonNullElse(reach, base.reach()),
                requireNonNullElse(attackCooldownTicks, base.attackCooldownTicks()),
                requireNonNullElse(fly, base.fly()));
    }

    public StatOverrides applyTo(StatOverrides older) {
        return new StatOverrides(
                speed != null ? speed : older.speed,
                maxHealth != null ? maxHealth : older.maxHealth,
                damage != null ? damage : older.damage,
                armor != null ? armor : older.armor,
                reach != null ? reach : older.reach,
                attackCooldownTicks != null ? attackCooldownTicks : older.attackCooldownTicks,
                fly != null ? fly : older.fly);
    }
}
