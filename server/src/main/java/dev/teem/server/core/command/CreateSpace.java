package dev.teem.server.core.command;

import dev.teem.content.SpaceDefinition;
import java.util.regex.Pattern;

/** A host command that creates a saved space from a template. */
public record CreateSpace(String name, String template, long seed) implements Command {
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_-]{1,64}");

    @Override
    public boolean prepare(Errand errand) {
        return errand.needSpace(name);
    }

    @Override
    public Verdict run(Errand errand) throws Refused {
        var definition = errand.content().spaces().get(template);
        if (!NAME.matcher(name).matches()) {
            throw new Refused("A space's name is 1 to 64 ASCII letters, digits, - and _.");
        } else if (SpaceDefinition.isOfHomeworld(name)) {
            throw new Refused("Names like " + name + " are kept for homeworlds.");
        } else if (definition == null || !definition.template()) {
            throw Refused.notFound("There is no template named " + template + ".");
        } else if (errand.spaces.isTaken(name)) {
            throw new Refused("There already is a space named " + name + ".");
        }
        errand.requireLookedUp(name);
        errand.context.memory().requireRoom(HostMemory.SPACE_BYTES);
        errand.needIds();
        errand.willSave();
        var space = errand.spaces.create(name, definition, seed, 0);
        errand.madeSpaces.add(space);
        errand.context.memory().add(HostMemory.bytesOf(space));
        errand.charge(Costs.ofSpace(space));
        return Result.DONE;
    }
}
