package dev.teem.server.core.player;

/** Who a player is. A guest is apart from a token's subject of the same name. */
public record Account(String subject, boolean guest) {}
