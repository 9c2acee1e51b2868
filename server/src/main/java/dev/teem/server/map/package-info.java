/**
 * The live map on the admin port: its page, and the {@code GET /map/...} routes that tell it what the protocol does not.
 * They are no public API. Nothing here runs until a page asks; the tick thread then copies what is asked for,
 * and a worker puts it into words, JSON or a tile. The page's sources are in {@code server/map}.
 */
@NullMarked
package dev.teem.server.map;

import org.jspecify.annotations.NullMarked;
