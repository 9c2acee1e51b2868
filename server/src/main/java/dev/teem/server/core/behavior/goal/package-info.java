/**
 * The goals from which content builds behaviors. To add a goal, write one class with its {@code GoalType} and register
 * it in {@link dev.teem.server.core.behavior.goal.Goals}. The content reader, its checks and the JSON Schema follow.
 */
@NullMarked
package dev.teem.server.core.behavior.goal;

import org.jspecify.annotations.NullMarked;
