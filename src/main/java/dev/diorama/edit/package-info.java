/** Atomic commands on a scene. */
@NullMarked
package dev.diorama.edit;

import org.jspecify.annotations.NullMarked;
