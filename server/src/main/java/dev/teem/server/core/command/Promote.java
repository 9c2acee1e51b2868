package dev.teem.server.core.command;

/**
 * A host command that makes a creature persistent. The creature no longer counts against its spawner or any cap. A
 * creature that is already persistent is unchanged.
 */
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
