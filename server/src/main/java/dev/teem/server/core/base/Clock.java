package dev.teem.server.core.base;

/** The world's time, in ticks. It stands still while the server is down. */
public final class Clock {
    /** A tick that is long past, and safe to subtract from. */
    public static final long LONG_AGO = Long.MIN_VALUE / 4;

    private final int tickRate;
    private long dayTicks;
    private long now;
    private long stamps;

    public Clock(int tickRate, long dayTicks, long now) {
        this.tickRate = tickRate;
        this.dayTicks = dayTicks;
        this.now = now;
    }

    public void advance() {
        now++;
    }

    /** Tells moments apart within a tick too: no two calls since the server started give one number. */
    public long stamp() {
        return ++stamps;
    }

    public long now() {
        return now;
    }

    public int tickRate() {
        return tickRate;
    }

    /** The ticks in so many seconds, at least one. */
    public int seconds(double seconds) {
        return (int) Math.max(1, Math.round(seconds * tickRate));
    }

    public boolean hasPassed(long tick, double seconds) {
        return now - tick >= seconds(seconds);
    }

    /** The first tick after this one that is {@code offset} into a period. */
    public long nextBeat(long period, long offset) {
        return now + 1 + Math.floorMod(offset - now - 1, period);
    }

    public long dayTicks() {
        return dayTicks;
    }

    public void setDayTicks(long dayTicks) {
        this.dayTicks = dayTicks;
    }

    public boolean isNight() {
        return daylightFrom(now) != now;
    }

    /** The given tick if it falls in the day, or else the dawn after it. Tick 0 is noon; the middle half is night. */
    public long daylightFrom(long tick) {
        if (dayTicks == 0) {
            return tick;
        }
        long intoDay = tick % dayTicks;
        boolean night = 4 * intoDay >= dayTicks && 4 * intoDay < 3 * dayTicks;
        return night ? tick - intoDay + (3 * dayTicks + 3) / 4 : tick;
    }
}
