package dev.teem.content;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * A side in fights, with its relations to the other factions resolved. Each question about two factions is one hash
 * lookup. Relations are held by name, so factions from before and after a reload can be compared. The sets iterate in
 * the order of the names.
 *
 * @param enemies the factions that this faction lists as hostile
 * @param predators the named factions that list this faction as hostile
 * @param friends this faction, the factions that it lists as friendly, and those that list it as friendly
 */
public record Faction(String name, Set<String> enemies, Set<String> predators, Set<String> friends) {
    /** The name of the built-in faction of players and their pets. */
    public static final String PLAYERS = "players";

    /** The faction of an archetype that names none. Its enemies are the players, and it is not even its own friend. */
    public static final Faction NONE = new Faction("", Set.of(PLAYERS), Set.of(), Set.of());

    public Faction {
        enemies = inOrder(enemies);
        predators = inOrder(predators);
        friends = inOrder(friends);
    }

    /** Returns whether this faction's creatures attack the other faction on sight. */
    public boolean hasEnemy(Faction other) {
        return enemies.contains(other.name);
    }

    /** Returns whether the other faction's creatures attack this faction on sight. */
    public boolean hasPredator(Faction other) {
        return other.hasEnemy(this);
    }

    /** Returns whether attacks between the two factions do not land. The answer is the same both ways. */
    public boolean hasFriend(Faction other) {
        return friends.contains(other.name);
    }

    private static Set<String> inOrder(Set<String> names) {
        return Collections.unmodifiableSet(new LinkedHashSet<>(new TreeSet<>(names)));
    }
}
