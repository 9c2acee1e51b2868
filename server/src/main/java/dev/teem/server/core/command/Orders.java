package dev.teem.server.core.command;

import dev.teem.server.core.base.Refusal;
import dev.teem.server.core.entity.Departure;
import dev.teem.server.core.population.SavedSpawner;
import dev.teem.server.core.population.Spawner;
import dev.teem.server.core.space.Space;
import dev.teem.server.core.space.Spaces;

/** The commands that only the operator's console can send. */
public final class Orders {
    private Orders() {}

    /** Loads the space with this name, if there is one, so that the console can inspect it. */
    public record LoadSpace(String space) implements Command {
        @Override
        public boolean prepare(Errand errand) {
            return errand.needSpace(space);
        }

        @Override
        public Verdict run(Errand errand) throws Refused {
            errand.space(space);
            return Result.DONE;
        }
    }

    /** Forces a checkpoint. The response is sent once this tick is on disk. */
    public record Save() implements Command {
        @Override
        public Verdict run(Errand errand) throws Refused {
            errand.willSave();
            return Result.DONE;
        }
    }

    /** Disconnects a player. */
    public record Kick(long player) implements Command {
        @Override
        public Verdict run(Errand errand) throws Refused {
            errand.players
                    .joins()
                    .dismiss(errand.online(player), Refusal.refused("An operator has kicked this player."));
            return Result.DONE;
        }
    }

    /** Sets the world's switch {@code ambient_spawning}. */
    public record SwitchAmbientSpawning(boolean on) implements Command {
        @Override
        public Verdict run(Errand errand) throws Refused {
            errand.willSave();
            errand.commons.ecology().setAmbientSpawning(on);
            return Result.DONE;
        }
    }

    /** Enables, disables, fills, clears or deletes the spawner with the given key. */
    public record Tend(String key, Verb verb) implements Command {
        /** What can be done to a spawner. */
        public enum Verb {
            ENABLE,
            DISABLE,
            FILL,
            CLEAR,
            DELETE
        }

        @Override
        public boolean prepare(Errand errand) {
            String space = Spaces.spaceOfKey(key);
            return space.isEmpty() || errand.needSpace(space);
        }

        @Override
        public Verdict run(Errand errand) throws Refused {
            for (var space : errand.spaces.withKey(key)) {
                var spawner = space.parts().population().spawners().find(Spaces.nameOfKey(key));
                if (spawner != null) {
                    errand.willSave();
                    tend(errand.spaces.wake(space), spawner);
                    return Result.DONE;
                }
            }
            errand.requireLookedUp(Spaces.spaceOfKey(key));
            throw Refused.notFound("There is no spawner " + key + ".");
        }

        private void tend(Space space, Spawner spawner) {
            var spawners = space.parts().population().spawners();
            switch (verb) {
                case ENABLE -> spawners.rule(spawner, SavedSpawner.Ruling.ENABLED);
                case DISABLE ->
                    spawners.rule(spawner, spawner.isDeleted() ? spawner.ruling() : SavedSpawner.Ruling.DISABLED);
                case DELETE -> spawners.rule(spawner, SavedSpawner.Ruling.DELETED);
                case FILL -> spawners.fill(spawner);
                case CLEAR ->
                    spawner.creatures().forEach(creature -> space.lifecycle().remove(creature, Departure.REMOVED));
            }
        }
    }
}
