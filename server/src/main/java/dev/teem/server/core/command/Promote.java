package dev.teem.server.core.command;

/** Makes a creature persistent, cuts its link and frees its place. One that is persistent already stays as it is. */
public record Promote(long id) implements Command {
    @Override
    public Verdict run(Errand errand) throws Refused {
        var creature = errand.livingCreature(id);
        errand.willSave();
        if (!creature.isSaved()) {
            errand.partsOf(creature).population().promote(creature);
        }
        return Result.DONE;
    }
}
