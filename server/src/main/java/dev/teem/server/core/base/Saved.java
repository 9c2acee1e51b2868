package dev.teem.server.core.base;

/** An immutable record for the disk. Each part defines its own; the edge that saves them gives each kind its key. */
public interface Saved {}
