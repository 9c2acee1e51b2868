package dev.teem.server.bench;

import dev.teem.client.Point;

/** The height of the land, for clients that are sent no terrain. */
interface Ground {
    int LEVEL = 64;
    Ground FLAT = (x, z) -> LEVEL;
    /** A little over half of a player's body. */
    double HALF_WIDTH = 0.32;

    int heightAt(int x, int z);

    /** Where a player's feet are, standing here. */
    default Point standAt(double x, double z) {
        int height = 0;
        for (int cellX = (int) Math.floor(x - HALF_WIDTH); cellX <= x + HALF_WIDTH; cellX++) {
            for (int cellZ = (int) Math.floor(z - HALF_WIDTH); cellZ <= z + HALF_WIDTH; cellZ++) {
                height = Math.max(height, heightAt(cellX, cellZ));
            }
        }
        return new Point(x, height, z);
    }
}
