package dev.teem.server.core.command.action;

import dev.teem.server.core.command.CommandContext;
import dev.teem.server.core.command.CommandCosts;
import dev.teem.server.core.command.PendingResult;
import dev.teem.server.core.command.PlayerAction;
import dev.teem.server.core.command.RefusalException;
import dev.teem.server.core.command.Result;
import dev.teem.server.core.command.Tamed;
import dev.teem.server.core.player.OnlinePlayer;
import java.util.Map;

/**
 * Makes a creature the player's pet. It costs the player one of the item that tames the creature.
 *
 * @param name the pet's name, or "" to keep the creature's name
 */
public record TameAction(long creature, String name) implements PlayerAction {
    @Override
    public boolean isBudgeted() {
        return true;
    }

    @Override
    public PendingResult run(OnlinePlayer onlinePlayer, CommandContext context) throws RefusalException {
        var animal = context.targets()
                .requireLivingCreature(ActionChecks.requireEntityInReach(onlinePlayer, creature)
                        .id());
        String item = animal.archetype().tameWith();
        if (item == null) {
            throw new RefusalException("The " + animal + " cannot be tamed.");
        } else if (animal.owner() != 0) {
            throw new RefusalException("The " + animal + " has an owner.");
        }
        RefusalException.throwIfPresent(context.players.avatars().checkPetLimit(onlinePlayer));
        context.beginSavedChange();
        context.charge(CommandCosts.ENTITY
                + CommandCosts.ofCopy(onlinePlayer.player().inventory().items()));
        RefusalException.throwIfPresent(onlinePlayer.player().inventory().change(Map.of(item, -1)));
        var systems = onlinePlayer.space().systems();
        systems.population().promote(animal);
        context.players.avatars().setOwner(animal, onlinePlayer, null);
        systems.entities().setName(animal, name.isEmpty() ? animal.name() : name);
        onlinePlayer.space().emitEvent(new Tamed(animal.id(), animal.owner(), animal.name()));
        return Result.DONE;
    }
}
