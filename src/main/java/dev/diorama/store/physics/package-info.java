/** Which scenes have bodies to step, and which instance steps each. */
@NullMarked
package dev.diorama.store.physics;

import org.jspecify.annotations.NullMarked;
