package dev.teem.content;

import dev.teem.content.condition.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the keys of valid content that have no effect. A world that has them still starts, so they are not faults. */
public final class ContentHints {
    private ContentHints() {}

    /** Returns a sentence, without its full stop, for each such key. */
    public static List<String> of(Content content) {
        var hints = new ArrayList<String>();
        addBlockHints(content, hints);
        for (var effect : content.effects().values()) {
            if (effect.damage() != 0 && effect.lastsTicks() < effect.everyTicks()) {
                hints.add("effect '" + effect.name()
                        + "' ends before its first dose of 'damage', since 'lasts' is shorter than 'every'");
            }
        }
        content.archetypes()
                .values()
                .forEach(archetype -> hiddenVariant(archetype).ifPresent(hints::add));
        for (var spawner : content.spawners().values()) {
            if (spawner.crowdScaling() != null && spawner.respawnDelayTicks().max() == 0) {
                hints.add("spawner '" + spawner.name() + "' has 'crowd_scaling', but no 'respawn_delay' to shorten");
            }
        }
        for (var placement : content.placements().values()) {
            if (placement.spawner().shape() instanceof SpawnerDefinition.AroundPlayers
                    && !placement.at().equals(Cell.ORIGIN)) {
                hints.add("the 'at' of placement '" + placement.name() + "' does nothing, since spawner '"
                        + placement.spawner().name() + "' is around_players");
            }
        }
        if (content.universe() == null && !content.species().isEmpty()) {
            hints.add("'species' does nothing without a 'universe'");
        }
        return hints;
    }

    private static void addBlockHints(Content content, List<String> hints) {
        boolean hasVoxels = content.spaces().values().stream()
                .anyMatch(space -> space.terrain().mesh() == null);
        boolean buildsEverywhere = content.world().players().build();
        if (buildsEverywhere && !hasVoxels) {
            hints.add("'build: true' does nothing, since every space is a mesh");
        }
        boolean builds = (buildsEverywhere && hasVoxels)
                || content.zones().values().stream().anyMatch(zone -> Boolean.TRUE.equals(zone.build()));
        for (var block : content.blocks().values()) {
            if (!block.solid() && !block.walkable()) {
                hints.add("'walkable: false' does nothing on block '" + block.name() + "', which is not solid");
            }
            if (block.item() != null && !builds) {
                hints.add("the 'item' of block '" + block.name() + "' does nothing, since players may build nowhere");
            }
        }
    }

    /** Names the first variant that follows one which is always taken. */
    private static Optional<String> hiddenVariant(Archetype archetype) {
        var variants = archetype.variants();
        for (int i = 0; i + 1 < variants.size(); i++) {
            var variant = variants.get(i);
            if (variant.conditions().equals(Condition.ALWAYS) && variant.chance() == 1) {
                return Optional.of("archetype '%s' never gets to its variant '%s', since '%s' above it is always taken"
                        .formatted(archetype.name(), variants.get(i + 1).name(), variant.name()));
            }
        }
        return Optional.empty();
    }
}
