/** Stats and health: attacks, damage, death, corpses and what the dead leave behind. */
@NullMarked
package dev.teem.server.core.combat;

import org.jspecify.annotations.NullMarked;
