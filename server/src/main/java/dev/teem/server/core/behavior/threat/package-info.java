/** Threat, the score by which a creature picks which of its attackers to fight, and calls for help to its faction. */
@NullMarked
package dev.teem.server.core.behavior.threat;

import org.jspecify.annotations.NullMarked;
