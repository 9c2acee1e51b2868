package dev.teem.server.core;

import dev.teem.server.core.base.LoadRequest;
import dev.teem.server.core.command.CommandResponse;
import dev.teem.server.core.ownership.OutgoingMessage;
import dev.teem.server.core.player.SessionEvent;
import dev.teem.server.core.space.SpaceChanges;
import dev.teem.server.core.space.SpaceEvent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one tick produces, for the code outside the tick to send to clients, save or load.
 *
 * @param spaces the changes of each space that was awake or being restored
 * @param sessionEvents what must be told to single players' connections, such as a welcome
 * @param responses the answers to players' requests and to batches of commands
 * @param spaceEvents the events for hosts (the studio's game logic)
 * @param loads reads to answer from what the disk will hold once this tick's checkpoint, and all earlier ones, are
 *     written
 * @param messages what the other nodes of a cluster are to be told
 * @param checkpoint all records that have changed, to be saved together, or null if this tick saves nothing
 */
public record TickOutput(
        long tick,
        List<SpaceChanges> spaces,
        List<SessionEvent> sessionEvents,
        List<CommandResponse> responses,
        List<SpaceEvent> spaceEvents,
        List<LoadRequest> loads,
        List<OutgoingMessage> messages,
        @Nullable Checkpoint checkpoint) {}
