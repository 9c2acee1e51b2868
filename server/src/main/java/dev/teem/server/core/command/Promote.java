package dev.teem.server.core.command;

/** Makes a creature persistent, cuts its link and frees its place. One that is persistent already stays as it is. */
public record Promote(long id) implements Command {
    @Override
    public boolean prepare(Errand errand) {
        return errand.needEntity(id);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var creature = errand.livingCreature(id);
        errand.willSave();
        if (!creature.isSaved()) {
            errand.takeMemory(creature.tenure().isBanded() ? HostMemory.ENTITY_BYTES : 0);
            errand.partsOf(creature).population().promote(creature);
        }
        return Result.DONE;
    }
}
