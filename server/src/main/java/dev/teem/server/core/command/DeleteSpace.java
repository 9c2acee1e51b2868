package dev.teem.server.core.command;

/** A host command that deletes a space made by {@link CreateSpace}, with everything in it. */
public record DeleteSpace(String name) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needSpace(name);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var space = errand.space(name);
        var made = space.made();
        if (made == null || made.owner() != 0) {
            throw new Refused("Only a space that CreateSpace made can be deleted.");
        } else if (space.parts().interest().hasPlayers()) {
            throw new Refused("A player is in " + name + ".");
        }
        errand.willSave();
        errand.charge(Costs.ofSpace(space));
        errand.spaces.delete(space);
        return Result.DONE;
    }
}
