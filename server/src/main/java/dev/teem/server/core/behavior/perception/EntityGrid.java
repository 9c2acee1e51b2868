package dev.teem.server.core.behavior.perception;

import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A spatial index of entities that are looked for together, such as the members of one faction. The ground is divided
 * into squares of 8 blocks, and those into tiles of 8 by 8 squares. A search visits only the occupied squares of the
 * tiles in its range, so empty ground costs next to nothing. Height is not indexed.
 */
final class EntityGrid {
    /** How far a member may be from the position that it was filed under, horizontally. */
    static final int DRIFT_BLOCKS = 2;

    private static final int SQUARE_SHIFT = 11;
    private static final int TILE_SHIFT = 3;
    private static final int TILE_SIDE = 1 << TILE_SHIFT;
    private static final long ONE_IN_EACH_ROW = 0x0101010101010101L;

    /** An entity's entry in its group. */
    static final class Member {
        final Entity entity;
        final EntityGrid group;
        /** The tick on which a walking member is filed again, or -1. Timers for other ticks are stale. */
        long refileTick = -1;

        private @Nullable Tile tile;
        private int square;
        // The members of one square form a linked list.
        private @Nullable Member previous;
        private @Nullable Member next;

        Member(Entity entity, EntityGrid group) {
            this.entity = entity;
            this.group = group;
        }
    }

    private static final class Tile {
        final int x;
        final int z;
        final @Nullable Member[] firstInSquare = new Member[TILE_SIDE * TILE_SIDE];
        /** One bit for each square that has a member. */
        long occupied;

        Tile(int x, int z) {
            this.x = x;
            this.z = z;
        }
    }

    /** The creatures that looked for a member while there was none. They are woken when the first one appears. */
    final Set<Entity> waiting = new LinkedHashSet<>();

    private final Long2ObjectOpenHashMap<Tile> tiles = new Long2ObjectOpenHashMap<>(2);

    boolean isEmpty() {
        return tiles.isEmpty();
    }

    /** Adds a member at a position, or moves it there. */
    void file(Member member, Position at) {
        int x = at.x() >> SQUARE_SHIFT;
        int z = at.z() >> SQUARE_SHIFT;
        int square = (z & (TILE_SIDE - 1)) * TILE_SIDE + (x & (TILE_SIDE - 1));
        var tile = member.tile;
        if (tile != null && member.square == square && tile.x == x >> TILE_SHIFT && tile.z == z >> TILE_SHIFT) {
            return;
        }
        remove(member);
        tile = tiles.computeIfAbsent(
                keyOf(x >> TILE_SHIFT, z >> TILE_SHIFT), (long unused) -> new Tile(x >> TILE_SHIFT, z >> TILE_SHIFT));
        member.tile = tile;
        member.square = square;
        member.next = tile.firstInSquare[square];
        if (member.next != null) {
            member.next.previous = member;
        }
        tile.firstInSquare[square] = member;
        tile.occupied |= 1L << square;
    }

    void remove(Member member) {
        var tile = member.tile;
        if (tile == null) {
            return;
        }
        if (member.next != null) {
            member.next.previous = member.previous;
        }
        if (member.previous != null) {
            member.previous.next = member.next;
        } else {
            tile.firstInSquare[member.square] = member.next;
        }
        if (tile.firstInSquare[member.square] == null) {
            tile.occupied &= ~(1L << member.square);
        }
        if (tile.occupied == 0) {
            tiles.remove(keyOf(tile.x, tile.z));
        }
        member.tile = null;
        member.previous = null;
        member.next = null;
    }

    /**
     * Visits every member within a horizontal distance of a point, and some that are a little farther. Returns how many
     * tiles and members it looked at.
     */
    int forEachAround(Position point, double blocks, Consumer<Entity> visitor) {
        int range = Position.units(blocks + DRIFT_BLOCKS);
        var squares = new Squares(
                (point.x() - range) >> SQUARE_SHIFT,
                (point.x() + range) >> SQUARE_SHIFT,
                (point.z() - range) >> SQUARE_SHIFT,
                (point.z() + range) >> SQUARE_SHIFT);
        int steps = 0;
        if (squares.countTiles() > tiles.size()) {
            for (var tile : tiles.values()) {
                steps += 1 + visit(tile, squares, visitor);
            }
            return steps;
        }
        for (int x = squares.minX >> TILE_SHIFT; x <= squares.maxX >> TILE_SHIFT; x++) {
            for (int z = squares.minZ >> TILE_SHIFT; z <= squares.maxZ >> TILE_SHIFT; z++) {
                var tile = tiles.get(keyOf(x, z));
                steps += 1 + (tile == null ? 0 : visit(tile, squares, visitor));
            }
        }
        return steps;
    }

    private static int visit(Tile tile, Squares squares, Consumer<Entity> visitor) {
        int visited = 0;
        for (long left = tile.occupied & squares.bitsIn(tile); left != 0; left &= left - 1) {
            var member = tile.firstInSquare[Long.numberOfTrailingZeros(left)];
            for (; member != null; member = member.next) {
                visitor.accept(member.entity);
                visited++;
            }
        }
        return visited;
    }

    private static long keyOf(int tileX, int tileZ) {
        return Regions.key(tileX, 0, tileZ);
    }

    /** A rectangle of squares, with both ends included. */
    private record Squares(int minX, int maxX, int minZ, int maxZ) {
        long countTiles() {
            return ((maxX >> TILE_SHIFT) - (minX >> TILE_SHIFT) + 1L)
                    * ((maxZ >> TILE_SHIFT) - (minZ >> TILE_SHIFT) + 1L);
        }

        /** Returns the bits of a tile's squares that lie in this rectangle. */
        long bitsIn(Tile tile) {
            int firstColumn = Math.max(0, minX - tile.x * TILE_SIDE);
            int lastColumn = Math.min(TILE_SIDE - 1, maxX - tile.x * TILE_SIDE);
            int firstRow = Math.max(0, minZ - tile.z * TILE_SIDE);
            int lastRow = Math.min(TILE_SIDE - 1, maxZ - tile.z * TILE_SIDE);
            if (firstColumn > lastColumn || firstRow > lastRow) {
                return 0;
            }
            return (bits(firstColumn, lastColumn) * ONE_IN_EACH_ROW)
                    & bits(firstRow * TILE_SIDE, (lastRow + 1) * TILE_SIDE - 1);
        }

        private static long bits(int first, int last) {
            return (-1L << first) & (-1L >>> (Long.SIZE - 1 - last));
        }
    }
}
