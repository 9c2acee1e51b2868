package dev.teem.server.core.base;

import dev.teem.content.Content;
import dev.teem.content.PlayerSettings;

/**
 * Holds the current content, the definitions read from the world's YAML and terrain files. A reload replaces all of it
 * at once, at the start of a tick.
 */
public final class ContentHolder {
    private Content content;
    private int revision;

    public ContentHolder(Content content) {
        this.content = content;
    }

    public Content content() {
        return content;
    }

    public PlayerSettings players() {
        return content.world().players();
    }

    /** Returns a number that increases with each reload. */
    public int revision() {
        return revision;
    }

    public void replace(Content content) {
        revision++;
        this.content = content;
    }
}
