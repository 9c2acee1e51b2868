package dev.teem.server.core.base;

/**
 * An immutable record that is saved to disk. Each system defines its own record types, and the {@code save} package
 * gives each type its key and its encoding.
 */
public interface SavedRecord {}
