package dev.teem.server.map;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.server.admin.Desk;
import dev.teem.server.admin.Request;
import dev.teem.server.core.World;
import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.space.Space;

/** A request's parameters. One that is missing or out of range is declined by name. */
record Query(Request request) {
    /** What one watch can cover, from the lowest cell to those that stand on the highest. */
    private static final int WIDEST_WINDOW = 28 * Regions.BLOCKS;

    private static final int WINDOW_TOP = 5 * Regions.BLOCKS - 1;

    long number(String name, long least, long most) {
        long value;
        try {
            value = Long.parseLong(request.parameter(name));
        } catch (NumberFormatException e) {
            throw outOfRange(name, least, most);
        }
        if (value < least || value > most) {
            throw outOfRange(name, least, most);
        }
        return value;
    }

    int integer(String name, int least, int most) {
        return (int) number(name, least, most);
    }

    /** The cells in view, at every height. */
    Box window() {
        int x = integer("x", -Cell.MAX_COORDINATE, Cell.MAX_COORDINATE);
        int z = integer("z", -Cell.MAX_COORDINATE, Cell.MAX_COORDINATE);
        int width = integer("width", 1, WIDEST_WINDOW);
        int depth = integer("depth", 1, WIDEST_WINDOW);
        return new Box(new Cell(x, 0, z), new Cell(x + width - 1, WINDOW_TOP, z + depth - 1));
    }

    /** The universe units in view. */
    Footprint footprint() {
        int x = integer("x", 0, Integer.MAX_VALUE - 1);
        int y = integer("z", 0, Integer.MAX_VALUE - 1);
        return new Footprint(
                x, y, integer("width", 1, Integer.MAX_VALUE - x), integer("depth", 1, Integer.MAX_VALUE - y));
    }

    /** For the tick thread. It is the page's watch that loads a space and keeps it so. */
    Space space(World world) {
        var space = world.spaces().find(request.parameter("space"));
        if (space == null) {
            throw new Desk.Declined(Refusal.notFound("No space of that name is loaded."));
        }
        return space;
    }

    static Desk.Declined declined(String message) {
        return new Desk.Declined(Refusal.refused(message));
    }

    private static Desk.Declined outOfRange(String name, long least, long most) {
        return declined("The parameter " + name + " must be a whole number from " + least + " to " + most + ".");
    }
}
