package dev.teem.content.condition;

/** What the server measures of the cell in which a creature's feet would be. */
public interface Facts {
    /** The name of the block below the cell. */
    String ground();

    /** From 0 to 15. */
    int light();

    /** Whether the cell is under open sky. */
    boolean sky();

    boolean night();

    String biome();

    /** The cell's y. */
    int height();

    /** Blocks to the nearest player in the space; infinite when there is none. */
    double playerDistance();

    /** Living creatures of that archetype within so many blocks. */
    int countOfArchetype(String archetype, double within);

    /** Living creatures of that category within so many blocks. */
    int countOfCategory(String category, double within);
}
