package dev.teem.server.net.validation;

/**
 * The protocol's fixed limits on messages. A limit that the simulation relies on too is declared in the core instead.
 */
public final class ProtocolLimits {
    public static final int MAX_HELLO_MESSAGE_BYTES = 8 << 10;
    public static final int MAX_PLAYER_MESSAGE_BYTES = 64 << 10;
    public static final int MAX_HOST_MESSAGE_BYTES = 4 << 20;

    public static final int MAX_BATCH_COMMANDS = 10_000;
    public static final int MAX_BATCH_VALUES = 250_000;
    public static final int MAX_EDITED_CELLS = 1 << 20;
    public static final int MAX_WATCHED_REGIONS = 4096;
    public static final int MAX_TERRAIN_RADIUS = 12;
    static final int MAX_SIGNAL_BYTES = 4096;

    /** Keys are made of several names, such as {@code <space>/<key>}. */
    static final int MAX_KEY_CHARACTERS = 256;

    private ProtocolLimits() {}
}
