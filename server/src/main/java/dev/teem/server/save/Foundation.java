package dev.teem.server.save;

import dev.teem.content.Content;
import dev.teem.content.SpaceDefinition;
import dev.teem.content.TerrainDefinition;
import dev.teem.server.core.base.Saved;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * What the other records were saved under, and would mean something else without.
 *
 * @param runs how many times the folder has been started
 * @param universe a fingerprint, or "" in a world without one
 * @param spaces every space and template that the content has ever named, since their records are kept too
 */
record Foundation(long runs, long seed, int tickRate, String universe, SortedMap<String, Ground> spaces)
        implements Saved {
    /** The base terrain that a space was saved on. */
    record Ground(String fingerprint, boolean template) {
        /** Starts every fingerprint that was saved after release 1, which misread some .vox files. */
        private static final String AFTER_RELEASE_1 = "2:";

        static Ground of(SpaceDefinition space) {
            return new Ground(AFTER_RELEASE_1 + space.terrain().fingerprint(), space.template());
        }

        /** A fingerprint of release 1 also matches the unchanged content whose reading has since been corrected. */
        boolean matches(TerrainDefinition terrain) {
            if (fingerprint.startsWith(AFTER_RELEASE_1)) {
                return fingerprint.equals(AFTER_RELEASE_1 + terrain.fingerprint());
            }
            return fingerprint.equals(terrain.fingerprint()) || fingerprint.equals(terrain.release1Fingerprint());
        }
    }

    /** That of a folder that has never been started. */
    static Foundation of(Content content) {
        return new Foundation(0, 0, 0, "", new TreeMap<>()).under(content);
    }

    Foundation under(Content content) {
        var grounds = new TreeMap<>(spaces);
        content.spaces().forEach((name, space) -> grounds.put(name, Ground.of(space)));
        return new Foundation(runs, content.world().seed(), content.world().tickRate(), universeOf(content), grounds);
    }

    Foundation startedAgain() {
        return new Foundation(runs + 1, seed, tickRate, universe, spaces);
    }

    private static String universeOf(Content content) {
        return content.universe() == null ? "" : content.universe().fingerprint();
    }

    /** Names what the content has otherwise. A space that is new to it, or gone from it, is no difference. */
    List<String> differences(Content content) {
        var differences = new ArrayList<String>();
        if (seed != content.world().seed()) {
            differences.add(
                    "the seed (saved " + seed + ", now " + content.world().seed() + ")");
        }
        if (tickRate != content.world().tickRate()) {
            differences.add("the tick rate (saved " + tickRate + ", now "
                    + content.world().tickRate() + ")");
        }
        content.spaces().forEach((name, space) -> {
            var ground = spaces.get(name);
            if (ground != null && !ground.matches(space.terrain())) {
                differences.add("the base terrain of " + name);
            }
        });
        if (!universe.equals(universeOf(content))) {
            differences.add("the universe");
        }
        return differences;
    }
}
