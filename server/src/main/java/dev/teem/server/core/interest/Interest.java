package dev.teem.server.core.interest;

import dev.teem.content.Box;
import dev.teem.content.Cell;
import dev.teem.server.core.base.BodySize;
import dev.teem.server.core.base.Clock;
import dev.teem.server.core.base.Position;
import dev.teem.server.core.base.Regions;
import dev.teem.server.core.entity.Entity;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Interest management for one space: tracks where its players are, and which regions (cubes of 64 blocks a side) they
 * subscribe to. A subscription is a cube of regions that is centered on its player and moves with them.
 */
public final class Interest {
    public static final int MAX_RADIUS = 3;

    /** No subscribed cell is farther from its player on any axis. */
    private static final int MAX_REACH_BLOCKS = (MAX_RADIUS + 1) * Regions.BLOCKS;

    /**
     * The subscription changes of one tick.
     *
     * @param regions the regions that gained their first subscriber, as keys packed by {@code Regions}
     * @param subscribers the players whose subscription is new or has changed
     */
    public record Delta(LongList regions, Set<Subscriber> subscribers) {}

    private static final Delta EMPTY_DELTA = new Delta(LongList.of(), Set.of());

    private final Long2ObjectOpenHashMap<Subscriber> byId = new Long2ObjectOpenHashMap<>(2);
    private final PlayerGrid grid = new PlayerGrid();
    private final RegionRefCounts regions;
    private final RegionRefCounts groundRegions;

    /** The regions that have gained their first subscriber in this tick, and still have one. */
    private LongSet newlySubscribed = new LongLinkedOpenHashSet(0);

    private Set<Subscriber> rescoped = new LinkedHashSet<>();
    private int subscriptions;

    public Interest(Clock clock) {
        regions = new RegionRefCounts(clock);
        groundRegions = new RegionRefCounts(clock);
    }

    public void add(Entity player, Position feet) {
        var subscriber = new Subscriber(player, feet);
        byId.put(player.id(), subscriber);
        grid.add(subscriber);
    }

    public void remove(Entity player) {
        subscribe(player, 0);
        var subscriber = byId.remove(player.id());
        grid.remove(subscriber);
        rescoped.remove(subscriber);
    }

    /** Sets a player's subscription radius, in regions. A radius of 0 ends the subscription. */
    public void subscribe(Entity player, int radius) {
        var subscriber = byId.get(player.id());
        subscriptions += Integer.signum(radius) - Integer.signum(subscriber.radius);
        subscriber.radius = radius;
        rescope(subscriber);
    }

    public void onPlayerMoved(Entity player, Position feet) {
        var subscriber = byId.get(player.id());
        grid.move(subscriber, feet);
        if (subscriber.radius > 0 && subscriber.center != Regions.of(feet)) {
            rescope(subscriber);
        }
    }

    private void rescope(Subscriber subscriber) {
        var before = subscriber.scope;
        subscriber.center = Regions.of(subscriber.feet);
        var after = subscriber.radius == 0 ? null : Regions.cellsAround(subscriber.center, subscriber.radius);
        if (Objects.equals(before, after)) {
            return;
        }
        subscriber.scope = after;
        forEachOnlyIn(after, before, this::retainRegion);
        forEachOnlyIn(before, after, this::releaseRegion);
        forEachOnlyIn(projectToGround(after), projectToGround(before), groundRegions::add);
        forEachOnlyIn(projectToGround(before), projectToGround(after), groundRegions::remove);
        rescoped.add(subscriber);
    }

    private void retainRegion(long region) {
        if (regions.add(region)) {
            newlySubscribed.add(region);
        }
    }

    private void releaseRegion(long region) {
        regions.remove(region);
        if (!regions.covers(region)) {
            newlySubscribed.remove(region);
        }
    }

    private static void forEachOnlyIn(@Nullable Box cells, @Nullable Box other, LongConsumer visitor) {
        if (cells != null) {
            Regions.forEachTouching(cells, region -> {
                if (other == null || !Regions.touches(other, region)) {
                    visitor.accept(region);
                }
            });
        }
    }

    private static @Nullable Box projectToGround(@Nullable Box cells) {
        return cells == null
                ? null
                : new Box(
                        new Cell(cells.min().x(), 0, cells.min().z()),
                        new Cell(cells.max().x(), 0, cells.max().z()));
    }

    /** Returns the subscription changes since the last call. Call it once per tick, after the players' moves. */
    public Delta update() {
        regions.expire();
        groundRegions.expire();
        if (rescoped.isEmpty() && newlySubscribed.isEmpty()) {
            return EMPTY_DELTA;
        }
        var news = new Delta(new LongArrayList(newlySubscribed), rescoped);
        newlySubscribed = new LongLinkedOpenHashSet(0);
        rescoped = new LinkedHashSet<>();
        return news;
    }

    public @Nullable Subscriber find(long player) {
        return byId.get(player);
    }

    /** Every player in the space, subscribed or not, in order of arrival. */
    public List<Subscriber> players() {
        return Collections.unmodifiableList(grid.all());
    }

    public boolean hasPlayers() {
        return !byId.isEmpty();
    }

    public boolean hasSubscribers() {
        return subscriptions > 0;
    }

    public boolean isSubscribed(long region) {
        return regions.covers(region);
    }

    /** Whether a region has had a subscriber in the last 10 s. */
    public boolean wasSubscribedRecently(long region) {
        return regions.coveredRecently(region);
    }

    /**
     * Returns whether any region in a vertical stack has had a subscriber in the last 10 s. {@code region} is the key
     * of the stack's region at y 0.
     */
    public boolean wasGroundSubscribedRecently(long region) {
        return groundRegions.coveredRecently(region);
    }

    public boolean isIdle() {
        return byId.isEmpty() && regions.isEmpty();
    }

    public boolean anyWithin(Position point, double blocks) {
        return grid.anyAround(point, blocks, player -> player.feet.isWithin(blocks, point));
    }

    /** Returns the players within a distance in blocks, nearest first, then by id. */
    public List<Subscriber> within(Position point, double blocks) {
        var found = around(point, blocks, player -> player.feet.isWithin(blocks, point));
        found.sort(Comparator.<Subscriber>comparingDouble(player -> player.feet.distanceSquared(point))
                .thenComparingLong(Subscriber::id));
        return found;
    }

    /** Returns the distance in blocks to the nearest player, or infinity if there is none. */
    public double distanceToNearest(Position point) {
        var candidates = around(point, MAX_REACH_BLOCKS, player -> player.feet.isWithin(MAX_REACH_BLOCKS, point));
        double nearest = Double.POSITIVE_INFINITY;
        for (var player : candidates.isEmpty() ? grid.all() : candidates) {
            nearest = Math.min(nearest, player.feet.distanceSquared(point));
        }
        return StrictMath.sqrt(nearest);
    }

    /** Returns the players whose bodies overlap a box. */
    public List<Subscriber> bodiesIn(Box cells) {
        double blocks = Math.max(cells.sizeX(), cells.sizeZ()) / 2.0 + 2;
        return around(
                middleOf(cells),
                blocks,
                player -> BodySize.PLAYER.cellsAt(player.feet).intersects(cells));
    }

    /** Returns the players whose subscriptions overlap a box. */
    public List<Subscriber> touching(Box cells) {
        return around(middleOf(cells), reachOf(cells), player -> player.touches(cells));
    }

    /**
     * Returns whether any player's subscription overlaps a box. Most often such a player stands near the box's middle,
     * so that is checked first.
     */
    public boolean isTouched(Box cells) {
        Predicate<Subscriber> touches = player -> player.touches(cells);
        var middle = middleOf(cells);
        return grid.anyAround(middle, 0, touches) || grid.anyAround(middle, reachOf(cells), touches);
    }

    private static Position middleOf(Box cells) {
        return Position.floorOf(cells.min().plus(cells.sizeX() / 2, 0, cells.sizeZ() / 2));
    }

    /** Returns how far from the middle of a box a player can be if their subscription overlaps it. */
    private static double reachOf(Box cells) {
        return Math.max(cells.sizeX(), cells.sizeZ()) / 2.0 + 1 + MAX_REACH_BLOCKS;
    }

    private List<Subscriber> around(Position point, double blocks, Predicate<Subscriber> wanted) {
        var found = new ArrayList<Subscriber>();
        grid.anyAround(point, blocks, player -> {
            if (wanted.test(player)) {
                found.add(player);
            }
            return false;
        });
        return found;
    }
}
