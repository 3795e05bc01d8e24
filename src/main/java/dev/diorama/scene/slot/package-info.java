/** Sets and permutations of slots, and the threads that share a pass over them. */
@NullMarked
package dev.diorama.scene.slot;

import org.jspecify.annotations.NullMarked;
