/** Checks the form and the limits of messages on the network threads, before they reach the tick. */
@NullMarked
package dev.teem.server.net.validation;

import org.jspecify.annotations.NullMarked;
