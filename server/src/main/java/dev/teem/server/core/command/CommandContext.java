package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Spaces;

/** The parts of the world that every command and request works with. */
record CommandContext(
        Commons commons,
        Spaces spaces,
        Players players,
        Watches watches,
        Budget budget,
        HostMemory memory,
        StagedFills fills,
        SteeredSpaces steered) {}
