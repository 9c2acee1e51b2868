package dev.teem.server.cluster.faults;

/** What {@link FaultInjector} can do to a cluster. A cut either resets connections or leaves them silent. */
enum Fault {
    /** SIGKILL. The node starts again once the others have taken over. */
    KILL,
    /** SIGKILL, and a new start at the same address at once. */
    KILL_AND_RESTART,
    /** SIGSTOP until the others have taken over, and then SIGCONT. */
    FREEZE,
    /** SIGSTOP for too short a time to be evicted. */
    PAUSE,
    /** A node reaches the database, but no other node. */
    CUT_FROM_NODES,
    /** Two nodes do not reach each other, but both reach the third. */
    CUT_ONE_LINK,
    /** A node reaches the other nodes, but not the database. */
    CUT_FROM_DATABASE,
    /**
     * A node reaches only its clients, from the middle of a payment's commit on. That commit arrives after the others
     * have taken over, and have paid the same player.
     */
    ISOLATE,
    /** SIGTERM. */
    DRAIN,
    /** The database crashes, and starts again at once. */
    RESTART_DATABASE,
    /** The database crashes, and is away for longer than a silent node is tolerated. */
    DATABASE_OUTAGE,
    /** A node is killed while the database is away, and starts again as soon as the database is back. */
    KILL_WITHOUT_DATABASE
}
