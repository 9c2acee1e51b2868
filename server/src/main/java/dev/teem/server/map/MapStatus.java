package dev.teem.server.map;

import dev.teem.content.Content;
import dev.teem.server.admin.world.WorldHandle.ReloadStatus;

/**
 * The JSON that the live map's page fetches every second. It is made on the tick thread, so an answer also shows that
 * the world is running.
 *
 * @param name the world's name
 * @param universe whether the world has a universe map
 * @param content how often the content has been reloaded, and the faults that have stopped the latest reload
 */
record MapStatus(String name, boolean universe, ReloadStatus content) {
    static MapStatus of(Content content, ReloadStatus reloads) {
        return new MapStatus(content.world().name(), content.universe() != null, reloads);
    }
}
