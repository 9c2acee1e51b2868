/**
 * The benchmark. A {@link dev.teem.server.bench.Workload} writes a content folder, has it served by a process of its own,
 * plays on it with real clients, and reports what that cost and whether the work was done.
 */
@NullMarked
package dev.teem.server.bench;

import org.jspecify.annotations.NullMarked;
