/** Where the players of a space are, and which regions they subscribe to. */
@NullMarked
package dev.teem.server.core.interest;

import org.jspecify.annotations.NullMarked;
