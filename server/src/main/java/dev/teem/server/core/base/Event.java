package dev.teem.server.core.base;

/** Something that listening hosts are told. Events only leave the core: no part reads them. */
public interface Event {}
