package dev.teem.server.core.base;

/**
 * A request from the tick for data that another thread must read from disk or generate. The data comes back as an input
 * of a later tick.
 */
public interface LoadRequest {}
