/** The subcommands that run the tools: {@code bench}, {@code bots}, {@code simulate} and {@code demo}. */
@NullMarked
package dev.teem.server.tools.cli;

import org.jspecify.annotations.NullMarked;
