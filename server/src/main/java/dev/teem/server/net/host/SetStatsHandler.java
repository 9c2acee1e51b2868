package dev.teem.server.net.host;

import static dev.teem.server.net.validation.FieldChecks.count;
import static dev.teem.server.net.validation.FieldChecks.first;
import static dev.teem.server.net.validation.FieldChecks.name;

import dev.teem.protocol.v1.Failure;
import dev.teem.protocol.v1.SetStats;
import dev.teem.protocol.v1.Stats;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.host.SetStatsCommand;
import dev.teem.server.core.entity.StatOverrides;
import dev.teem.server.net.validation.Failures;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks a {@code SetStats} message, with which a host (the studio's game logic) overrides what a player or a creature
 * can do, such as its speed or damage, and translates it to {@link SetStatsCommand}.
 */
record SetStatsHandler(SetStats setStats) implements HostCommandHandler {
    @Override
    public @Nullable Failure check() {
        if (!setStats.hasStats() && setStats.getClearCount() == 0) {
            return Failures.missing("stats");
        }
        Stats stats = setStats.getStats();
        return first(
                checkClear(),
                finiteNonNegative("speed", stats.getSpeed()),
                finiteNonNegative("reach", stats.getReach()),
                count("max_health", stats.getMaxHealth()),
                count("damage", stats.getDamage()),
                count("armor", stats.getArmor()),
                count("attack_cooldown_ticks", stats.getAttackCooldownTicks()));
    }

    @Override
    public Command toCommand() {
        return new SetStatsCommand(
                setStats.getId(), overrides(setStats.getStats()), Set.copyOf(setStats.getClearList()));
    }

    private @Nullable Failure checkClear() {
        for (String stat : setStats.getClearList()) {
            if (!StatOverrides.NAMES.contains(stat)) {
                return first(
                        name("a name in clear", stat),
                        Failures.malformed("clear names `" + stat + "`, which is not one of "
                                + String.join(", ", StatOverrides.NAMES)));
            }
        }
        return null;
    }

    /** Checks a speed or a reach. The tick checks the upper limits later. */
    private static @Nullable Failure finiteNonNegative(String field, float blocks) {
        return Float.isFinite(blocks) && blocks >= 0 ? null : Failures.limit(field + " must be finite, and 0 or more");
    }

    private static StatOverrides overrides(Stats stats) {
        return new StatOverrides(
                stats.hasSpeed() ? stats.getSpeed() : null,
                stats.hasMaxHealth() ? stats.getMaxHealth() : null,
                stats.hasDamage() ? stats.getDamage() : null,
                stats.hasArmor() ? stats.getArmor() : null,
                stats.hasReach() ? stats.getReach() : null,
                stats.hasAttackCooldownTicks() ? stats.getAttackCooldownTicks() : null,
                stats.hasFly() ? stats.getFly() : null);
    }
}
