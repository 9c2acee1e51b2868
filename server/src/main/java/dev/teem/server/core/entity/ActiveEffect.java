package dev.teem.server.core.entity;

/**
 * The progress of one timed effect, such as poison, on one entity. What the effect does is in the content, under the
 * name by which the entity lists it. The times are counted from {@code countedTick}, so an effect stands still while
 * its entity is in no loaded space, and goes on with {@link #resumedAt}.
 *
 * @param source the id of the entity that is credited with the effect's damage, or 0 for none
 * @param countedTick the tick on which the two counts below were true
 * @param ticksLeft the time until the effect ends
 * @param ticksSinceDose the time since the effect last dealt its periodic damage, or since it began
 */
public record ActiveEffect(long source, long countedTick, int ticksLeft, int ticksSinceDose) {
    public long endTick() {
        return countedTick + ticksLeft;
    }

    /** Returns this effect after it has run until {@code tick}, or until its end if that comes first. */
    public ActiveEffect countedTo(long tick) {
        int elapsed = (int) Math.min(ticksLeft, tick - countedTick);
        int sinceDose = (int) Math.min(Integer.MAX_VALUE, (long) ticksSinceDose + elapsed);
        return new ActiveEffect(source, tick, ticksLeft - elapsed, sinceDose);
    }

    /** Returns this effect as if no time had passed between its last count and {@code tick}. */
    public ActiveEffect resumedAt(long tick) {
        return new ActiveEffect(source, tick, ticksLeft, ticksSinceDose);
    }

    public ActiveEffect withTicksSinceDose(int ticks) {
        return new ActiveEffect(source, countedTick, ticksLeft, ticks);
    }
}
