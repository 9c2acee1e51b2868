/** The thread-safe handle through which the console and the map reach a running world. */
@NullMarked
package dev.teem.server.admin.world;

import org.jspecify.annotations.NullMarked;
