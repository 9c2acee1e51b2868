package dev.teem.content.condition;

import dev.teem.content.Archetype;
import dev.teem.content.Block;
import dev.teem.content.Cell;
import java.util.function.Predicate;

/**
 * The world as seen from one cell, from which atoms measure their facts. Ask only about cells close by: the server loads
 * the terrain of each, and passes over a cell until it has.
 */
public interface Vicinity {
    /** Where the creature's feet would be. */
    Cell cell();

    Block blockAt(Cell cell);

    String biomeAt(Cell cell);

    /** From 0 to 15. */
    int lightAt(Cell cell);

    boolean isUnderSky(Cell cell);

    boolean isNight();

    /** Blocks to the nearest player in the space; infinite when there is none. */
    double playerDistance();

    /** The living and the queued creatures of some archetypes within so many blocks. */
    int countCreatures(double within, Predicate<Archetype> counts);
}
