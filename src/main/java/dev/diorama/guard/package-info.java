/** Refusals, stated limits and the check that work fits in memory. */
@NullMarked
package dev.diorama.guard;

import org.jspecify.annotations.NullMarked;
