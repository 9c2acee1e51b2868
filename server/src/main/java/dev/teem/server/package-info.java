/** The program's entry point. It is the only code that knows both the server and the tools. */
@NullMarked
package dev.teem.server;

import org.jspecify.annotations.NullMarked;
