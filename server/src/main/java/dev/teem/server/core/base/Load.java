package dev.teem.server.core.base;

/** Something that the core needs from the disk or a worker. The answer comes back as an input of a later tick. */
public interface Load {}
