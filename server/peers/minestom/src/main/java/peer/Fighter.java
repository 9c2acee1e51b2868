package peer;

import java.time.Duration;
import java.util.List;
import net.minestom.server.coordinate.Point;
import net.minestom.server.entity.Entity;
import net.minestom.server.entity.EntityCreature;
import net.minestom.server.entity.EntityType;
import net.minestom.server.entity.ai.GoalSelector;
import net.minestom.server.entity.ai.goal.MeleeAttackGoal;
import net.minestom.server.entity.ai.goal.RangedAttackGoal;
import net.minestom.server.entity.attribute.Attribute;
import net.minestom.server.entity.damage.Damage;
import net.minestom.server.utils.time.Cooldown;

/** A soldier or an archer, driven by Minestom's attack goals and navigator. It runs no physics. */
final class Fighter extends EntityCreature {
    /** Teem's fighters have 28, but its battle has 31 hits for each death. */
    static final int HEALTH = 31;

    /** Teem's is a second, but its fighters also lose time in taking places round a target. This gives as many hits. */
    private static final Duration ATTACK_COOLDOWN = Duration.ofMillis(1100);

    private static final double SOLDIER_REACH = 1.8;
    private static final int ARCHER_REACH = 15;
    /** The attack goals search for a new path every 250 ms while the target moves. This makes it once a second. */
    private static final long EXTRA_PATH_DELAY_MILLIS = 750;

    private final int plot;
    private final int faction;
    private final Cooldown pathCooldown;

    Fighter(Field field, int plot, int faction, boolean archer) {
        super(archer ? EntityType.SKELETON : EntityType.ZOMBIE);
        this.plot = plot;
        this.faction = faction;
        onGround = true;
        setHasPhysics(false);
        getAttribute(Attribute.MAX_HEALTH).setBaseValue(HEALTH);
        heal();
        getNavigator().setNodeGenerator(() -> new FlatNodeGenerator(field));
        getNavigator().setNodeFollower(() -> new FlatNodeFollower(this));

        GoalSelector attack;
        if (archer) {
            var ranged = new RangedAttackGoal(this, ATTACK_COOLDOWN, ARCHER_REACH, ARCHER_REACH, true, 1, 0);
            // As in Teem, a shot with a clear line lands at once, and no arrow flies.
            ranged.setProjectileGenerator((_, _, _, _) -> attack(getTarget()));
            pathCooldown = ranged.getCooldown();
            attack = ranged;
            // A group of its own lets the archer shoot meanwhile.
            addAIGroup(List.of(new BackOffGoal(this, field)), List.of());
        } else {
            var melee = new MeleeAttackGoal(this, SOLDIER_REACH, ATTACK_COOLDOWN);
            pathCooldown = melee.getCooldown();
            attack = melee;
        }
        addAIGroup(List.of(attack, new StrollGoal(this, field)), List.of(new EnemySelector(this)));
    }

    int plot() {
        return plot;
    }

    int faction() {
        return faction;
    }

    boolean isEnemy(Entity entity) {
        return entity instanceof Fighter other && other.faction != faction && !other.isDead();
    }

    @Override
    public void update(long time) {
        if (isDead()) {
            return;
        }
        Point goal = getNavigator().getGoalPosition();
        super.update(time);
        if (getNavigator().getGoalPosition() != goal) {
            pathCooldown.refreshLastUpdate(time + EXTRA_PATH_DELAY_MILLIS);
        }
    }

    @Override
    public void attack(Entity target, boolean swingHand) {
        ((Fighter) target).damage(Damage.fromEntity(this, 1));
    }

    /** Turning to face a target would send two packets in each tick in which either moves. */
    @Override
    public void lookAt(Entity target) {}

    /** The navigator makes every move, and the ground is flat, so there is no need for gravity or collisions. */
    @Override
    protected void movementTick() {}
}
