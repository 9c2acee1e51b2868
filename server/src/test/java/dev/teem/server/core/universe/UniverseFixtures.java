package dev.teem.server.core.universe;

import dev.teem.content.UniverseDefinition;
import dev.teem.content.UniverseDefinition.Footprint;
import dev.teem.content.UniverseDefinition.Galaxy;
import dev.teem.content.UniverseDefinition.Layout;
import dev.teem.content.UniverseDefinition.Listed;
import dev.teem.content.UniverseDefinition.Ring;
import dev.teem.content.UniverseDefinition.Sector;
import dev.teem.content.UniverseDefinition.Tiled;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Builds fixed and random universe definitions for tests. */
final class UniverseFixtures {
    private static final double[] FILLS = {0, 0.1, 0.3, 0.6, 1, 1};
    private static final String[] DENSITIES = {"0.001", "0.02", "0.1", "0.25", "1", "3.7"};

    private UniverseFixtures() {}

    /** One galaxy that fills a square universe, in sectors of 50 by 40. */
    static UniverseDefinition tiled(int side, int systemSize, double fill, String density) {
        var galaxy = new Galaxy("core", new Footprint(0, 0, side, side), new Tiled(50, 40, systemSize, fill));
        return of(side, density, galaxy);
    }

    static UniverseDefinition of(int side, String density, Galaxy... galaxies) {
        return new UniverseDefinition(side, side, new Ring(3, new BigDecimal(density), 8), 4, 0, List.of(galaxies));
    }

    /** A tiled galaxy over the center, and a listed one beside it. */
    static UniverseDefinition twoGalaxies() {
        var near = new Sector("near", new Footprint(2600, 1900, 120, 200), 4, 1);
        var deep = new Sector("deep", new Footprint(2730, 1940, 170, 460), 2, 0.3);
        return of(
                4000,
                "0.1",
                new Galaxy("core", new Footprint(1500, 1600, 1000, 800), new Tiled(50, 40, 1, 0.5)),
                new Galaxy("rim", new Footprint(2600, 1900, 300, 500), new Listed(List.of(deep, near))));
    }

    static UniverseDefinition random(Random random) {
        var all = new Footprint(0, 0, 1 + random.nextInt(32), 1 + random.nextInt(32));
        var galaxies = new ArrayList<Galaxy>();
        for (var footprint : scatter(all, random)) {
            galaxies.add(new Galaxy("g" + galaxies.size(), footprint, layout(footprint, random)));
        }
        var density = new BigDecimal(DENSITIES[random.nextInt(DENSITIES.length)]);
        var ring = new Ring(1 + random.nextInt(random.nextBoolean() ? 3 : 20), density, random.nextInt(4));
        return new UniverseDefinition(all.width(), all.height(), ring, 1 + random.nextInt(3), 0, galaxies);
    }

    private static Layout layout(Footprint galaxy, Random random) {
        if (random.nextBoolean()) {
            return new Tiled(1 + random.nextInt(12), 1 + random.nextInt(12), 1 + random.nextInt(4), fill(random));
        }
        var sectors = new ArrayList<Sector>();
        for (var footprint : scatter(galaxy, random)) {
            sectors.add(new Sector("s" + sectors.size(), footprint, 1 + random.nextInt(5), fill(random)));
        }
        return new Listed(sectors);
    }

    private static double fill(Random random) {
        return FILLS[random.nextInt(FILLS.length)];
    }

    private static List<Footprint> scatter(Footprint parent, Random random) {
        var placed = new ArrayList<Footprint>();
        for (int attempt = 0; attempt < 10; attempt++) {
            int width = 1 + random.nextInt(parent.width());
            int height = 1 + random.nextInt(parent.height());
            int x = parent.x() + random.nextInt(parent.width() - width + 1);
            int y = parent.y() + random.nextInt(parent.height() - height + 1);
            var footprint = new Footprint(x, y, width, height);
            if (placed.stream().noneMatch(footprint::overlaps)) {
                placed.add(footprint);
            }
        }
        return placed;
    }
}
