/** Stats and health: attacks, damage, death, corpses and loot. */
@NullMarked
package dev.teem.server.core.combat;

import org.jspecify.annotations.NullMarked;
