package dev.teem.server.core.command.host;

import dev.teem.content.VariantTraits;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.cluster.BatchTarget;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.CommandCosts;
import dev.teem.server.core.command.HostMemoryLimiter;
import dev.teem.server.core.command.Input;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.entity.Bytes;
import dev.teem.server.core.entity.Entity;
import dev.teem.server.core.entity.EntityKind;
import dev.teem.server.core.player.OnlinePlayer;
import dev.teem.server.core.space.Space;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A command from a host (the studio's game logic) that sets the fields of an entity that clients see. Either all
 * changes apply or none does. A null leaves its field unchanged, and an empty attribute value removes that attribute.
 * Setting health to 0 kills the entity.
 *
 * @param owner the player whose pet the creature becomes, or 0 for none
 * @param carrying must be null; a command that sets it is refused
 * @param count the number of items in a drop
 * @param attributes the game's own data, by key
 */
public record SetStateCommand(
        long id,
        @Nullable Integer health,
        @Nullable String activity,
        @Nullable String name,
        @Nullable Long owner,
        @Nullable Long carrying,
        @Nullable Integer count,
        Map<String, Bytes> attributes)
        implements Command {
    /** The limit on all of an entity's attributes together, as {@link #attributeBytes} counts them. */
    public static final int MAX_ATTRIBUTE_BYTES = VariantTraits.MAX_ATTRIBUTE_BYTES;

    /** Returns the size of one attribute. An empty value removes the attribute, so it counts as nothing. */
    public static long attributeBytes(String key, int valueBytes) {
        return valueBytes == 0 ? 0 : (long) key.getBytes(StandardCharsets.UTF_8).length + valueBytes;
    }

    @Override
    public boolean prepare(CommandContext context) {
        return context.targets().requestEntity(id)
                && (owner == null || !context.isOnNode() || context.targets().requestSecondEntity(owner));
    }

    @Override
    public long heapBytes() {
        return Input.PLAIN_HEAP_BYTES + HostMemoryLimiter.bytesOf("", "", attributes);
    }

    @Override
    public @Nullable BatchTarget target() {
        return BatchTarget.ofId(id);
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var entity = context.targets().requireEntity(id);
        var space = context.spaces.of(entity);
        context.charge(attributes.size() + entity.attributes().size());
        var merged = mergedAttributes(entity);
        var petOwner = validate(context, entity, space);
        long bytes = HostMemoryLimiter.bytesOf(
                name != null ? name : entity.name(), activity != null ? activity : entity.activity(), merged);
        context.reserveMemory(bytes - HostMemoryLimiter.bytesOf(entity.name(), entity.activity(), entity.attributes()));
        context.charge(bytes / CommandCosts.BYTES_PER_STEP);
        if (entity.isSaved()
                || Integer.valueOf(0).equals(health)
                || (petOwner != null && entity.policy().canDespawn())) {
            context.beginSavedChange();
            context.addUnsavedBytes(bytes);
        }
        var entities = space.systems().entities();
        if (owner != null && owner != entity.owner()) {
            context.players
                    .avatars()
                    .setOwner(entity, petOwner, context.players.playerCache().find(entity.owner()));
        }
        entities.setActivity(entity, activity != null ? activity : entity.activity());
        entities.setName(entity, name != null ? name : entity.name());
        entities.setCount(entity, count != null ? count : entity.count());
        if (!attributes.isEmpty()) {
            entities.setAttributes(entity, merged, attributes.keySet());
        }
        if (health != null && health == 0) {
            space.lifecycle().onHit(space.systems().combat().applyTrueDamage(entity, entity.health(), 0));
        } else if (health != null) {
            space.systems().healthSystem().heal(entity, Integer.toUnsignedLong(health) - entity.health());
            space.systems().behaviorSystem().wakeNow(entity);
        }
        return Result.DONE;
    }

    /**
     * Refuses the command if it is not valid for this entity. Returns the new owner, or null if the entity gets none.
     */
    private @Nullable OnlinePlayer validate(CommandContext context, Entity entity, Space space)
            throws RefusalException {
        if (entity.kind() != EntityKind.DROP) {
            context.targets().requireLiving(id);
        } else if (health != null || owner != null) {
            throw new RefusalException("The " + entity + " is a drop, which cannot have "
                    + (health != null ? "`health`." : "an `owner`."));
        }
        if (owner != null && entity.isPlayer()) {
            throw new RefusalException("The " + entity + " cannot have an `owner`: only a creature can.");
        }
        if (carrying != null) {
            throw new RefusalException(
                    new Refusal(Refusal.Code.UNSUPPORTED, "`carrying` cannot be set: only pets pick things up."));
        } else if (count != null && (entity.kind() != EntityKind.DROP || count <= 0)) {
            throw new RefusalException("`count` is for drops, from 1 to " + Integer.MAX_VALUE + ".");
        } else if (health != null && health == 0) {
            context.targets().requireInWorld(entity);
        }
        if (owner == null
                || owner == context.targets().requireLivingCreature(id).owner()) {
            return null;
        } else if (owner == 0) {
            context.requireRoom(space);
            return null;
        }
        return context.targets().requirePetOwnerIn(space, owner);
    }

    private SortedMap<String, Bytes> mergedAttributes(Entity entity) throws RefusalException {
        var merged = new TreeMap<>(entity.attributes());
        merged.putAll(attributes);
        merged.values().removeIf(value -> value.size() == 0);
        long bytes = merged.entrySet().stream()
                .mapToLong(
                        entry -> attributeBytes(entry.getKey(), entry.getValue().size()))
                .sum();
        if (bytes > MAX_ATTRIBUTE_BYTES) {
            throw new RefusalException(Refusal.limit("An entity's attributes hold at most "
                    + (MAX_ATTRIBUTE_BYTES >> 10) + " KiB; these would be " + bytes + " bytes."));
        }
        return merged;
    }
}
