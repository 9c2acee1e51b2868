/**
 * What a goal is written against: the {@link dev.teem.server.core.behavior.agent.Goal} interface, the
 * {@link dev.teem.server.core.behavior.agent.Agent} through which a goal senses and acts, and helpers that goals share.
 */
@NullMarked
package dev.teem.server.core.behavior.agent;

import org.jspecify.annotations.NullMarked;
