package dev.teem.server.core.base;

import dev.teem.content.Content;
import dev.teem.content.PlayerSettings;

/** The content in force. A reload replaces it whole, at the start of a tick. */
public final class Rulebook {
    private Content content;

    public Rulebook(Content content) {
        this.content = content;
    }

    public Content content() {
        return content;
    }

    public PlayerSettings players() {
        return content.world().players();
    }

    public void replace(Content content) {
        this.content = content;
    }
}
