package dev.teem.server.core.command;

import dev.teem.server.core.base.Budget;
import dev.teem.server.core.player.Players;
import dev.teem.server.core.space.Commons;
import dev.teem.server.core.space.Spaces;

/** The long-lived systems that all host commands and player actions share. */
record CommandContext(
        Commons commons,
        Spaces spaces,
        Players players,
        Watches watches,
        Budget budget,
        HostMemory memory,
        StagedFills fills,
        SteeredSpaces steered) {}
