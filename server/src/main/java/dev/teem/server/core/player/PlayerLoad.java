package dev.teem.server.core.player;

import dev.teem.server.core.base.Load;
import org.jspecify.annotations.Nullable;

/** Asks for a {@link SavedPlayer} by account or, where that is null, by id. */
public record PlayerLoad(@Nullable Account account, long id) implements Load {}
