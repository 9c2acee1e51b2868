package dev.teem.server.core.command;

/** One command of a host or an operator. */
public interface Command {
    /** Asks for the spaces, players and terrain that it needs, and says whether they are there. Its batch waits for that. */
    default boolean prepare(Errand errand) {
        return true;
    }

    /** Runs the command, and charges the errand for any work beyond {@link Costs#COMMAND}. */
    Verdict run(Errand errand) throws Refused;

    /** Estimates the memory that it holds while it waits. */
    default long heapBytes() {
        return Input.PLAIN_HEAP_BYTES;
    }

    /** A command whose result an edge has settled: one that failed its checks, or that concerns only the connection. */
    record Settled(Result result) implements Command {
        @Override
        public Verdict run(Errand errand) {
            return result;
        }
    }
}
