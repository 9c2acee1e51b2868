/**
 * The {@code teem bench} command. A {@link dev.teem.server.tools.bench.Workload} writes a content folder, starts a server on
 * it in a separate process, and plays on it with real clients. It then reports what that cost and whether the intended
 * work was done.
 */
@NullMarked
package dev.teem.server.tools.bench;

import org.jspecify.annotations.NullMarked;
