/**
 * Bots: scripted players on real client connections that walk, look around and hunt. They are used for the demo and to
 * generate load.
 */
@NullMarked
package dev.teem.server.tools.bots;

import org.jspecify.annotations.NullMarked;
