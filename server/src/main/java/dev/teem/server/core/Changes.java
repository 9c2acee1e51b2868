package dev.teem.server.core;

import dev.teem.server.core.base.Load;
import dev.teem.server.core.command.Answer;
import dev.teem.server.core.player.Notice;
import dev.teem.server.core.space.Announcement;
import dev.teem.server.core.space.SpaceChanges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one tick gives the edges.
 *
 * @param spaces one for each space that was awake
 * @param loads to be answered from what the disk holds once this tick's checkpoint, and all before it, are written
 * @param checkpoint null on the ticks between two
 */
public record Changes(
        long tick,
        List<SpaceChanges> spaces,
        List<Notice> notices,
        List<Answer> answers,
        List<Announcement> events,
        List<Load> loads,
        @Nullable Checkpoint checkpoint) {}
