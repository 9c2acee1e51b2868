package dev.teem.server.core.player;

/**
 * A player's identity: the subject of their token, or the name that they gave as a guest. A guest and a token's subject
 * with the same name are different accounts.
 */
public record Account(String subject, boolean guest) {}
