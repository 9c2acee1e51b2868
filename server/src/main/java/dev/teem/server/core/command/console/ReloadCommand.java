package dev.teem.server.core.command.console;

import dev.teem.content.Content;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.command.Command;
import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.space.InstanceNamesLoad;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * A command that replaces all of the world's content while the server runs. If any change cannot be applied, nothing
 * changes.
 */
public record ReloadCommand(Content content) implements Command {
    @Override
    public boolean prepare(CommandContext context) {
        boolean ready = true;
        for (String name : newSpaces(context)) {
            // Every node of a cluster runs a reload, and only one could load a space. They all read its name instead.
            ready &= context.isOnNode() ? context.request(namesFrom(name, context)) : context.spaces.requestLoad(name);
        }
        return ready;
    }

    private static InstanceNamesLoad namesFrom(String name, CommandContext context) {
        return context.spaces.names().loadFor(name, "", context.now() - context.blockedTicks());
    }

    private static boolean isNameTaken(String name, CommandContext context) {
        return context.spaces.isNameTaken(name)
                || (context.isOnNode()
                        && context.loaded(namesFrom(name, context)).contains(name));
    }

    private List<String> newSpaces(CommandContext context) {
        return content.namedSpaces().stream()
                .filter(name -> !context.content().spaces().containsKey(name))
                .toList();
    }

    @Override
    public PendingResult run(CommandContext context) throws RefusalException {
        var unreloadable = unreloadableChanges(context.content(), content);
        if (!unreloadable.isEmpty()) {
            throw new RefusalException(refusalOf(unreloadable));
        }
        for (String name : newSpaces(context)) {
            if (isNameTaken(name, context)) {
                throw new RefusalException("The name " + name + " belongs to a space that was made from a template.");
            }
        }
        context.beginSavedChange();
        context.worldServices.contentHolder().replace(content);
        context.worldServices.clock().setDayTicks(content.world().dayLengthTicks());
        context.spaces.onContentReloaded(context.players.buriedPlayers()::onLevelReplaced);
        return Result.DONE;
    }

    public static Refusal refusalOf(List<String> unreloadable) {
        return Refusal.refused("These cannot change while the server runs: " + String.join(", ", unreloadable) + ".");
    }

    /** Describes each difference between two versions of the content that a reload cannot apply. */
    public static List<String> unreloadableChanges(Content before, Content after) {
        var changes = new ArrayList<String>();
        if (before.world().seed() != after.world().seed()) {
            changes.add("the seed");
        }
        if (before.world().tickRate() != after.world().tickRate()) {
            changes.add("the tick rate");
        }
        if (!Objects.equals(before.universe(), after.universe())) {
            changes.add("the universe");
        }
        before.spaces().forEach((name, space) -> {
            var next = after.spaces().get(name);
            if (next == null) {
                changes.add("the terrain of " + name + " (the space is gone)");
            } else if (next.template() != space.template()) {
                changes.add("whether " + name + " is a template");
            } else if (!next.terrain().fingerprint().equals(space.terrain().fingerprint())) {
                changes.add("the terrain of " + name);
            }
        });
        before.blocks().forEach((name, block) -> {
            var next = after.blocks().get(name);
            if (next == null || !next.withReloadableKeysOf(block).equals(block)) {
                changes.add("the terrain's block " + name);
            }
        });
        return changes;
    }
}
