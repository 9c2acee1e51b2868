package dev.teem.server.core.behavior.goal;

import dev.teem.content.GoalType;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.SeededRandom;
import dev.teem.server.core.behavior.agent.Agent;
import dev.teem.server.core.behavior.agent.Goal;

/** The {@code wander} goal: rests and walks, swims or flies toward a random nearby point, in turn. It always has something to do. */
final class WanderGoal implements Goal {
    static final GoalType TYPE = GoalType.of("wander", "Rests and walks to random places nearby, in turn.")
            .asAlwaysActive();

    private static final int MAX_DESTINATION_TRIES = 4;
    private static final double MAX_RETRY_SECONDS = 2;

    private boolean restIsDue = true;
    private long restEndTick;
    private int failures;

    /** How many walks the creature has started or failed to start. */
    private int walkAttempts;

    @Override
    public boolean canRun(Agent agent) {
        return true;
    }

    @Override
    public void run(Agent agent) {
        if (agent.isWalking() || agent.self.archetype().roam() == 0) {
            return;
        }
        var random = agent.randomFor("wander");
        if (restIsDue) {
            restIsDue = false;
            restEndTick = agent.now() + random.roll(agent.self.archetype().restTicks());
        }
        if (agent.now() >= restEndTick) {
            walkAttempts++;
            restIsDue = tryStartWalk(agent, random);
            failures = restIsDue ? 0 : Math.min(failures + 1, 16);
            restEndTick = Math.min(agent.now() + (1L << failures) / 2, agent.tickAfter(MAX_RETRY_SECONDS));
        }
        if (!restIsDue) {
            agent.wakeAt(restEndTick);
        }
    }

    int walkAttempts() {
        return walkAttempts;
    }

    private static boolean tryStartWalk(Agent agent, SeededRandom random) {
        var feet = agent.feet();
        var home = agent.self.home();
        int roam = Position.units(agent.self.archetype().roam());
        if (home != null && !home.allows(feet)) {
            return agent.context
                    .navigator()
                    .stroll(agent.self, toward(feet, Position.floorOf(home.cell()), roam), random);
        }
        for (int i = 0; i < MAX_DESTINATION_TRIES; i++) {
            var destination = randomPointWithin(
                    feet, home == null ? roam : (int) Math.min(roam, 2L * home.leash() * Position.BLOCK), random);
            if ((home == null || home.allows(destination))
                    && agent.context.population().despawns().isSafeDestination(agent.self, destination)
                    && agent.context.navigator().stroll(agent.self, destination, random)) {
                return true;
            }
        }
        return false;
    }

    /** Returns a uniformly random point within a horizontal radius, given in position units. */
    private static Position randomPointWithin(Position middle, int radius, SeededRandom random) {
        while (true) {
            long dx = random.nextIntBetween(-radius, radius);
            long dz = random.nextIntBetween(-radius, radius);
            if (dx * dx + dz * dz <= (long) radius * radius) {
                return middle.plus((int) dx, 0, (int) dz);
            }
        }
    }

    private static Position toward(Position from, Position to, int most) {
        double share = Math.min(1, most / (from.groundDistance(to) * Position.BLOCK));
        return from.plus((int) (share * ((double) to.x() - from.x())), 0, (int) (share * ((double) to.z() - from.z())));
    }

    @Override
    public String describe(Agent agent) {
        return agent.isWalking() ? "moving to " + agent.self.destination().cell() : "resting";
    }
}
