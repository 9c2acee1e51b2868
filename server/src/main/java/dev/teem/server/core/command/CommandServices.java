package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Spaces;
import dev.teem.server.core.space.WorldServices;

/** The long-lived systems that all host commands and player actions share. */
public record CommandServices(
        WorldServices worldServices,
        Spaces spaces,
        Players players,
        ObserverRegistry observers,
        Budget budget,
        HostMemory memory,
        StagedFills fills,
        SteeredSpaces steeredSpaces) {}
