/** The operator's console: its commands, and their answers as text or JSON. */
@NullMarked
package dev.teem.server.admin.console;

import org.jspecify.annotations.NullMarked;
