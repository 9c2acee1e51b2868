/**
 * The live map, a web page on the admin port, and the {@code GET /map/...} routes that give it the data that the game
 * protocol does not carry. The routes are not a public API. Nothing here runs until a page makes a request. The tick
 * thread then copies the requested data, and a worker thread turns it into text, JSON or a terrain tile. The page's
 * sources are in {@code server/map}.
 */
@NullMarked
package dev.teem.server.map;

import org.jspecify.annotations.NullMarked;
