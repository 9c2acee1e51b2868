package dev.teem.server.core.base;

import dev.teem.content.Content;
import dev.teem.content.PlayerSettings;

/** The content in force. A reload replaces it whole, at the start of a tick. */
public final class Rulebook {
    private Content content;
    private int revision;

    public Rulebook(Content content) {
        this.content = content;
    }

    public Content content() {
        return content;
    }

    public PlayerSettings players() {
        return content.world().players();
    }

    /** Rises with each reload. */
    public int revision() {
        return revision;
    }

    public void replace(Content content) {
        revision++;
        this.content = content;
    }
}
