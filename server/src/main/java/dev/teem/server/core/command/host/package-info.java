/** The commands that hosts send in batches. Each is one record that checks the world and changes it. */
@NullMarked
package dev.teem.server.core.command.host;

import org.jspecify.annotations.NullMarked;
