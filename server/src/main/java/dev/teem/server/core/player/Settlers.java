package dev.teem.server.core.player;

import static java.util.Objects.requireNonNull;

import dev.teem.content.SpaceDefinition;
import dev.teem.content.Species;
import dev.teem.server.core.base.Dice;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.universe.OrbitalSystem;
import dev.teem.server.core.universe.Search;
import dev.teem.server.core.universe.Site;
import dev.teem.server.core.universe.Universe;
import org.jspecify.annotations.Nullable;

/** Finds newcomers a system on the spawn ring, one search at a time, and records holdings. */
public final class Settlers {
    private final Commons commons;
    private final Spaces spaces;
    private final Universe universe;

    /** If its newcomer leaves, the next one takes it over. */
    private @Nullable Search search;

    Settlers(Commons commons, Spaces spaces, Universe universe) {
        this.commons = commons;
        this.spaces = spaces;
        this.universe = universe;
    }

    public Universe universe() {
        return universe;
    }

    /** The species that a newcomer asks for; "" is the default. */
    @Nullable
    Species speciesOf(String name) {
        var content = commons.rulebook().content();
        return name.isEmpty() ? content.defaultSpecies() : content.species().get(name);
    }

    Refusal unknownSpecies(String name) {
        String known = String.join(", ", commons.rulebook().content().species().keySet());
        return Refusal.notFound("There is no species named " + name + ". The species are: " + known + ".");
    }

    /** Goes on with the search, within the budget, and gives it once it is done. */
    @Nullable
    Search advance() {
        var running = search == null ? universe.beginSearch() : search;
        boolean done = running.advance();
        search = done ? null : running;
        return done ? running : null;
    }

    /** The holding, the planet and the player's record all change in one tick, so the disk has all of them or none. */
    void settle(Player player, Species species, Site site) {
        var content = commons.rulebook().content();
        long seed = Dice.hash(content.world().seed(), player.id());
        var template = requireNonNull(content.spaces().get(species.homeworld()));
        var space = spaces.create(SpaceDefinition.nameOfHomeworld(player.id()), template, seed, player.id());
        found(player, site.system());
        player.homeworld = new Homeworld(space.name(), site.system(), site.ring());
        player.protectedUntilTick =
                commons.clock().now() + universe.definition().starterProtectionTicks();
        player.foundedTick = commons.clock().now();
        commons.journal().markChanged(player);
    }

    /** Records a holding in a system that has room. */
    public void found(Player player, OrbitalSystem system) {
        universe.found(system);
        commons.journal().put(new SavedHolding(commons.ids().next(), player.id(), system.id()));
    }
}
