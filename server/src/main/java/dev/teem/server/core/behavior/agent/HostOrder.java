package dev.teem.server.core.behavior.agent;

/**
 * A goal that a host has given to a creature in place of its own list. The order ends, and the list resumes, when
 * {@link #canRun} returns false or the host cancels it or disconnects.
 */
public abstract class HostOrder implements Goal {
    private final long session;
    private boolean reported;

    protected HostOrder(long session) {
        this.session = session;
    }

    /** Returns the connection that gave the order. */
    public final long session() {
        return session;
    }

    /** Tells the hosts how the order ended, unless they have been told already. */
    public final void report(Agent agent, boolean reached) {
        if (!reported) {
            reported = true;
            agent.context.hostEvents().accept(new MoveOrderEnded(agent.self.id(), reached));
        }
    }

    protected final boolean isReported() {
        return reported;
    }
}
