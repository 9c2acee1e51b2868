package dev.teem.server.core.base;

/**
 * Something that happened in the world and is reported to the hosts (the studio's game logic) that listen for it.
 * Events are output only: the simulation never reads them.
 */
public interface Event {}
