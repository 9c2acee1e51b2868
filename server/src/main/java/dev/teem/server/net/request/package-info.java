/** Checks a client's whole request, and translates it to an input of the tick. */
@NullMarked
package dev.teem.server.net.request;

import org.jspecify.annotations.NullMarked;
